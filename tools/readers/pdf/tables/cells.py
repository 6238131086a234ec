"""Putting a page's text into the tables and frames that are drawn around it."""

import re
from collections import defaultdict
from dataclasses import replace

from tools.readers.pdf.page.drawings import Drawings, whole_level_rules
from tools.readers.pdf.page.footnotes import mark_footnotes
from tools.readers.pdf.page.reading_order import in_reading_order, join_segments
from tools.readers.pdf.pages import Item, Line, LineGroup, Rect, bounds
from tools.readers.pdf.paragraphs.wraps import starts_item, wraps_into
from tools.readers.pdf.tables.grids import Cell, Grid, find_grids
from tools.readers.pdf.tables.open_tables import implied_rules

LONGEST_CELL = 350  # characters; more is running text that a table only frames
MOST_ITEMS_IN_A_CELL = 4
LONGEST_LABEL = 30
SHORT_LABEL = 12
COLUMN_LINES = 14
COLUMN_BALANCE = 0.06
CELL_PADDING = 1.5  # ems
_VALUE = re.compile(r"(?=.*\d)[\dA-Z .,~∼\-–%()*+†]{1,24}(?:[가-힣]{1,3})?")

Cells = list[list[Line]]


def gather_groups(segments: list[Line], drawings: Drawings) -> list[Item]:
    for segment in segments:
        x, y = (segment.x0 + segment.x1) / 2, segment.middle
        segment.boxed = any(panel.holds(x, y) for panel in drawings.panels)
    mark_footnotes(segments, drawings.level_rules)
    items: list[Item] = list(segments)
    level = whole_level_rules(drawings)
    implied = implied_rules(level, drawings.upright_rules, segments)
    if implied:
        level = [rule for rule in level if any(post.y0 <= rule.y0 <= post.y1 for post in implied)]
        level = sorted({*level, *drawings.level_rules}, key=lambda rule: rule.y0)
    for grid in find_grids(level if implied else drawings.level_rules, drawings.upright_rules + implied):
        held: dict[Cell, list[Item]] = defaultdict(list)
        outside = []
        for item in items:
            if _is_inside(item, grid.area):
                held[grid.cell_at((item.x0 + item.x1) / 2, item.middle)].append(item)
            else:
                outside.append(item)
        if held and not _only_parts_columns(held, grid):
            contents = {cell: _read_cell(cell, inside) for cell, inside in held.items()}
            items = [*outside, LineGroup(*grid.area, _read_grid(grid, contents))]
    return items


def _is_inside(item: Item, area: Rect) -> bool:
    """A box drawn around one number or word is part of its line."""
    roomy = area.height > 1.3 * (item.y1 - item.y0) or area.width > 3 * area.height
    return roomy and area.holds((item.x0 + item.x1) / 2, item.middle) and item.x1 - item.x0 < 1.2 * area.width


def _read_cell(cell: Cell, items: list[Item]) -> list[Line]:
    inset = max(0.0, min(item.x0 for item in items) - cell.area.x0)
    size = next((item.size for item in items if isinstance(item, Line)), 0)
    lines = in_reading_order(items, margin=cell.area.x1 - min(inset, CELL_PADDING * size))
    for line in lines:
        line.boxed, line.footnote = True, False
    return lines


def _read_grid(grid: Grid, contents: dict[Cell, list[Line]]) -> list[Line]:
    columns = sorted({cell.column for cell in contents})
    rows = [_cells_of_row(grid, contents, number, columns) for number in sorted({cell.row for cell in contents})]
    unruled = [_split_at_values(cells) for _, cells in rows]
    # A labelled box has two cells, and a box with a title has its text in the first column.
    frames_text = any(
        _is_running_text(lines) and cell.column and len(contents) != 2 for cell, lines in contents.items()
    ) and not any(unruled)
    lines: list[Line] = []
    for (own, cells), parts in zip(rows, unruled, strict=True):
        if len(columns) == 1:
            lines += _as_running_text(own, tabular=frames_text) if frames_text else own[0]
        elif parts:
            lines += map(_row, parts)
        elif any(map(_is_running_text, own)) or (frames_text and (lines or max(map(_length, own)) > LONGEST_LABEL)):
            lines += _as_running_text(own, tabular=frames_text)
        else:
            lines.append(_row(cells))
    return lines


def _cells_of_row(grid: Grid, contents: dict[Cell, list[Line]], row: int, columns: list[int]) -> tuple[Cells, Cells]:
    """The cells that start in this row, and the same with the labels from above, so that it can be read alone."""
    own, labelled = [], []
    for column in columns:
        cell = grid.cells[row][column]
        lines = contents.get(cell, []) if cell.column == column else []
        own.append(lines if cell.row == row else [])
        labelled.append(lines if cell.row == row or _length(lines) <= LONGEST_LABEL else [])
    return own, labelled


def _only_parts_columns(held: dict[Cell, list[Item]], grid: Grid) -> bool:
    """A rule between a page's two columns often touches those of its header and footer."""
    return (
        any(
            len(items) > COLUMN_LINES
            and abs(cell.area.width / grid.area.width - 0.5) < COLUMN_BALANCE
            and len(grid.ys) < 5
            for cell, items in held.items()
        )
        and len(grid.xs) == 3
    )


def _length(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _is_running_text(lines: list[Line]) -> bool:
    return (
        _length(lines) > LONGEST_CELL
        or any(line.cells for line in lines)
        or sum(starts_item(line.text) for line in lines) > MOST_ITEMS_IN_A_CELL
    )


def _as_running_text(cells: Cells, *, tabular: bool) -> list[Line]:
    """Cell after cell. A narrow cell's label becomes one line."""
    lines = []
    for cell in filter(None, cells):
        if _length(cell) <= LONGEST_LABEL and cell is not cells[-1] and not any(line.cells for line in cell):
            label = join_segments(cell)
            cell = [replace(label, margin=2 * label.x1, aside=True)]
        lines += cell
    for line in lines:
        line.tabular |= tabular
    return lines


def _row(cells: Cells) -> Line:
    lines = [line for cell in cells for line in cell]
    area = bounds(lines)
    text = " ".join(line.text for line in lines)
    first = lines[0]
    return Line(
        first.page, text, *area, first.style, len(text), first.order, boxed=True, cells=tuple(map(tuple, cells))
    )


def _split_at_values(cells: Cells) -> list[Cells]:
    """Rate and code tables often rule only their header, and list many items and their values in one pair of cells."""
    values = [
        index for index, cell in enumerate(cells) if len(cell) > 1 and all(_VALUE.fullmatch(x.text) for x in cell)
    ]
    others = [index for index in range(len(cells)) if index not in values]
    if not values or not others or any(line.cells for cell in cells for line in cell):
        return []
    marks = cells[values[-1]]
    if any(line.text[-1] in ",~∼-–" or line.text[0] in "(~∼" for line in marks):
        return []  # one value that wraps
    main = max(others, key=lambda index: _length(cells[index]))
    entries = _entries(cells[main], marks)
    if len(entries) < 2:
        return []

    def share(index: int, entry: list[Line]) -> list[Line]:
        is_label = index < main and _length(cells[index]) <= SHORT_LABEL
        if index not in values and index != main and (is_label or len(cells[index]) < len(entries)):
            return cells[index] if entry is entries[0] or _length(cells[index]) <= LONGEST_LABEL else []
        return [line for line in cells[index] if _nearest(entries, line) is entry]

    return [[entry if index == main else share(index, entry) for index in range(len(cells))] for entry in entries]


def _entries(lines: list[Line], values: list[Line]) -> Cells:
    """The paragraphs of a cell, none of them level with two values."""
    entries: Cells = []
    valued = False
    for line in lines:
        level = any(abs(value.middle - line.middle) < line.size / 2 for value in values)
        if not entries or (valued and level) or not wraps_into(entries[-1][-1], line):
            entries.append([])
            valued = False
        entries[-1].append(line)
        valued |= level
    return entries


def _nearest(entries: Cells, line: Line) -> list[Line]:
    return min(entries, key=lambda entry: max(entry[0].y0 - line.middle, line.middle - entry[-1].y1))
