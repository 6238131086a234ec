"""What stands in columns and is no table: contents, lists, charts, justified prose and a page's two columns."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from tools.readers.cell_values import is_value
from tools.readers.pdf.pages import Line, bounds
from tools.readers.pdf.paragraphs.wraps import starts_item
from tools.readers.pdf.tables.cells import CellRow, columns_of, filled
from tools.readers.pdf.tables.columns import count_in_line
from tools.readers.pdf.tables.pieces import Strip

IN_LINE_SHARE = 0.8
FILLED_SHARE = 0.5
LABELLED_SHARE = 0.75  # of the rows of a table with no values
VALUE_SHARE = 0.6
ASCENDING_SHARE = 0.8
FULL_LINE = 0.38  # of the width of a page's text, in one of two columns
FEWEST_FULL_LINES = 4
TIMELINE_LINES = 5

# In characters.
SHORT_CELL = 25
LONGEST_LABEL = 60

# In ems.
WIDEST_SPACE = 4.0
SAME_SPACE = 0.12
HEAD_GAP = 1.5

_PAGE_NUMBER = re.compile(r"(\d{1,4})(?:\s?[-–~]\s?\d{1,4})?\s?(?:[Pp쪽]|페이지)?")
_PAGE_REFERENCE = re.compile(r"\b[Pp]\.?\s?\d{1,4}$")
_PAGE_WORD = re.compile(r"(?i:\bpages?\b)|^(?:쪽수?|면|페\s?이\s?지)$")
_POINT = re.compile(r"[↑↓▲▼]|\(\d{4}[. ].*\)|\(\d+/\d+\)")
_DIAGRAM_SIGN = re.compile(rf"[←→⇒⇨+＋=＝]|{_POINT.pattern}")


def is_table(header: Sequence[CellRow], body: Sequence[CellRow], *, has_marked_header: bool) -> bool:
    """Whether text in columns is a table. With no column of values, it takes more rows or a header that stands out."""
    columns = [filled(column) for column in columns_of(body)]
    rows = [row for row in body if len(filled(row)) > 1]
    if 2 * len(rows) < len(body) or not _line_up_columns(columns) or _is_diagram([*header, *body]):
        return False
    if not (has_marked_header or all(columns[1:])):
        return False
    if _is_contents(header, columns) or _is_list([cell for row in (*header, *body) for cell in filled(row[1:])]):
        return False
    valued = sum(map(_holds_values, columns[1:]))
    if not _labels_columns(header, len(columns), has_marked_header):
        is_dense = sum(map(len, columns[1:])) >= FILLED_SHARE * len(rows) * (len(columns) - 1)
        return is_dense and bool(valued) and len(columns) > 2 and len(rows) > 2 and len(columns[0]) >= len(rows)
    if len(rows) == 1:
        is_plain = all(
            is_value(cell.text) and cell.text.count(" ") < 2 and cell.text[0] not in "+("
            for cell in filled(rows[0][1:])
        )
        return is_plain and valued == len(columns) - 1 > 1 and (has_marked_header or not _holds_values(columns[0]))
    if valued:
        return True
    labelled = sum(bool(row[0].lines) and len(filled(row)) >= FILLED_SHARE * len(row) for row in rows)
    if labelled < max(2, LABELLED_SHARE * len(body)) or any(cell.length > SHORT_CELL for cell in header[-1]):
        return False
    is_terse = len(columns) > 2 and median(cell.length for column in columns for cell in column) <= SHORT_CELL
    return is_terse or (has_marked_header and labelled > 2)


def _line_up_columns(columns: list[CellRow]) -> bool:
    in_line = sum(count_in_line([cell.lines[0] for cell in column]) for column in columns[1:] if column)
    return in_line >= IN_LINE_SHARE * sum(map(len, columns[1:]))


def _holds_values(column: CellRow) -> bool:
    return bool(column) and sum(is_value(cell.text) for cell in column) >= VALUE_SHARE * len(column)


def _labels_columns(header: Sequence[CellRow], width: int, is_marked: bool) -> bool:
    labels = filled(header[-1]) if header else []
    if len(labels) < max(2, width - 1):
        return False
    if is_marked:
        return not any(cell.text.endswith("다.") for cell in labels)
    starts_with_value = labels[0] is header[-1][0] and is_value(labels[0].text)
    return not starts_with_value and all(c.length <= LONGEST_LABEL and not c.text.endswith("다.") for c in labels)


def _is_diagram(rows: Sequence[CellRow]) -> bool:
    """Timelines and formulas: a row of arrows, operators or dates in brackets."""
    return any(
        sum(bool(_DIAGRAM_SIGN.fullmatch(line.text)) for cell in cells for line in cell.lines) > max(1, len(cells) / 2)
        for cells in map(filled, rows)
    )


def is_timeline(strips: Sequence[Strip]) -> bool:
    """Whether these are the few lines of labels under the points of a timeline, each with an arrow or a date."""
    points = (sum(bool(_POINT.fullmatch(piece.text)) for piece in strip) for strip in strips[:2])
    return len(strips) <= TIMELINE_LINES and max(points) >= max(2, *map(len, strips)) - 1 > 1


def _is_list(cells: CellRow) -> bool:
    """Items set side by side to save room."""
    return 2 * sum(starts_item(cell.text) and not is_value(cell.text) for cell in cells) > len(cells)


def _is_contents(header: Sequence[CellRow], columns: list[CellRow]) -> bool:
    """Titles with page numbers that go up, under no label or under one that says so."""
    if 2 * sum(bool(_PAGE_REFERENCE.search(cell.text)) for cell in columns[-1]) > len(columns[-1]):
        return True
    if any(_PAGE_WORD.fullmatch(cell.text) for cell in columns[-1][:1]):
        return True
    labels = [" ".join(cell.text for cell in filled(tiers)) for tiers in columns_of(header)] or [""] * len(columns)
    paged = [
        _ascends(column) and (not label or bool(_PAGE_WORD.search(label) or _PAGE_NUMBER.fullmatch(label)))
        for label, column in zip(labels, columns, strict=True)
    ]
    others = [column for column, is_paged in zip(columns[1:], paged[1:], strict=True) if not is_paged]
    return any(paged) and 2 * sum(paged) <= len(columns) + 1 and not any(map(_holds_values, others))


def _ascends(column: CellRow) -> bool:
    pages = [int(match[1]) for cell in column if (match := _PAGE_NUMBER.fullmatch(cell.text))]
    ascending = sum(page <= after for page, after in pairwise(pages))
    return len(pages) >= max(1, VALUE_SHARE * len(column)) and ascending >= ASCENDING_SHARE * (len(pages) - 1)


def justified_lines(strips: Sequence[Strip]) -> set[int]:
    """The ids of the segments of prose with stretched spaces, which line up with nothing near them."""
    return {
        id(piece)
        for n, strip in enumerate(strips)
        if _is_evenly_spaced(strip) and not any(_line_up(strip, other) for other in strips[max(0, n - 2) : n + 3])
        for piece in strip
    }


def _is_evenly_spaced(strip: Strip) -> bool:
    if len(strip) < 3 or 2 * sum(is_value(piece.text) for piece in strip) >= len(strip):
        return False
    size = strip[0].size
    spaces = [(after.x0 - piece.x1) / size for piece, after in pairwise(strip)]
    return max(spaces) < min(WIDEST_SPACE, min(spaces) + SAME_SPACE)


def _line_up(strip: Strip, other: Strip) -> bool:
    """Whether each inner piece of another line starts, ends or is centred with one of this line's."""
    near = SAME_SPACE * strip[0].size
    return (
        other is not strip
        and len(other) > 1
        and all(
            any(min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.x0 + a.x1 - b.x0 - b.x1) / 2) < near for a in strip)
            for b in other[1:]
        )
        and (len(other) > 2 or abs(other[-1].x1 - strip[-1].x1) > near)
    )


def running_heads(strips: Sequence[Strip]) -> set[int]:
    """The ids of the segments at the top and foot of a page that stand apart, or hold its number beside a title."""
    found: list[Line] = []
    for outer, inner in (strips[:2], strips[:-3:-1]):
        gap = max(inner[0].y0 - outer[0].y1, outer[0].y0 - inner[0].y1) / outer[0].size
        is_numbered = outer is strips[0] and len(outer) == 2 and any(piece.text.isdecimal() for piece in outer)
        if len(outer) <= 3 and len(outer) != len(inner) and (gap > HEAD_GAP or is_numbered):
            found += outer
    return set(map(id, found))


def page_halves(segments: Sequence[Line]) -> tuple[list[list[Line]], set[int]]:
    """The segments of each column of a page that has two, and the ids of their full lines of prose."""
    area = bounds(segments)
    middle = (area.x0 + area.x1) / 2
    halves = [
        [s for s in segments if s.x1 < middle + s.size],
        [s for s in segments if s.x0 > middle - s.size < s.x1 - 2 * s.size],
    ]
    full = [[s for s in half if s.x1 - s.x0 > FULL_LINE * area.width] for half in halves]
    if min(map(len, full)) < FEWEST_FULL_LINES:
        return [], set()
    return halves, {id(line) for lines in full for line in lines}
