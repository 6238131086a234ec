"""Rate and code tables often rule only their header, and list many items and their values in one pair of cells."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tools.readers.pdf.pages import Line
from tools.readers.pdf.paragraphs.wraps import wraps_into
from tools.readers.pdf.tables.cells import CellRow, PrintedCell

SHORT_LABEL = 12  # characters
_VALUE = re.compile(r"(?=.*\d)[\dA-Z .,~∼\-–−%()*+†$€£₩]{1,24}(?:[가-힣]{1,3})?|[-–—]")


def split_at_values(row: CellRow) -> list[CellRow]:
    """Make a row for each item that a ruled row lists. Any other row is returned alone."""
    cells = list(dict.fromkeys(row))
    values = [cell for cell in cells if len(cell.lines) > 1 and all(_VALUE.fullmatch(x.text) for x in cell.lines)]
    if not values or any(line.cells for cell in cells for line in cell.lines):
        return [row]
    marks = max(reversed(values), key=lambda cell: len(cell.lines)).lines
    if any(len(x.text) > 1 and (x.text[-1] in ",~∼-–" or x.text[0] in "(~∼") for x in marks):
        return [row]  # one value that wraps
    if any(line.text[-1] in "억만천" and after.text[-1] == "원" for line, after in pairwise(marks)):
        return [row]  # 1만 5천원
    others = [cell for cell in cells if cell not in values and cell.lines]
    if not others and len(values) < 2:
        return [row]
    longest = max(others, key=lambda cell: cell.length, default=values[0])
    beside = [cell for cell in others if cells.index(cell) < cells.index(values[0])][-1:]
    main = beside[0] if beside and len(beside[0].lines) == len(marks) == len(longest.lines) else longest
    entries = _entries(main.lines, marks)
    if len(entries) < 2:
        return [row]

    nearest = {id(line): _nearest(entries, line) for cell in cells if cell is not main for line in cell.lines}

    def share(cell: PrintedCell, entry: list[Line]) -> PrintedCell:
        is_label = cells.index(cell) < cells.index(main) and (
            cell.length <= SHORT_LABEL or cell.lines[-1].text[0] == "("
        )
        if cell in others and cell is not main and (is_label or len(cell.lines) < len(entries)):
            return cell
        return PrintedCell(
            cell.area, tuple(entry if cell is main else (x for x in cell.lines if nearest[id(x)] is entry))
        )

    shares = [{cell: share(cell, entry) for cell in cells} for entry in entries]
    return [[parts[cell] for cell in row] for parts in shares]


def _entries(lines: Sequence[Line], values: Sequence[Line]) -> list[list[Line]]:
    """The paragraphs of a cell, none of them level with two values."""
    entries: list[list[Line]] = []
    valued = False
    for line in lines:
        level = any(abs(value.middle - line.middle) < line.size / 2 for value in values)
        if not entries or (valued and level) or not wraps_into(entries[-1][-1], line):
            entries.append([])
            valued = False
        entries[-1].append(line)
        valued |= level
    return entries


def _nearest(entries: list[list[Line]], line: Line) -> list[Line]:
    middle = line.middle
    return min(entries, key=lambda entry: max(entry[0].y0 - middle, middle - entry[-1].y1))
