"""A table as the lines of a page: one for each row, or ordinary text where its cells hold whole clauses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tools.readers.cell_values import is_value
from tools.readers.header_rows import count_header_rows
from tools.readers.pdf.page.reading_order import join_segments
from tools.readers.pdf.pages import Extent, Line, bounds
from tools.readers.pdf.paragraphs.wraps import ends_sentence, starts_item
from tools.readers.pdf.tables.cells import CellRow, PrintedCell, columns_of, compact, extent_of, filled
from tools.readers.pdf.tables.value_lists import SHORT_LABEL, split_at_values

LONGEST_CELL = 350  # characters; more is running text that a table only frames
MOST_ITEMS_IN_A_CELL = 4
LONGEST_HEADER = 80
LONGEST_LABEL = 30


def read_ruled(places: Sequence[CellRow], left: float) -> list[Line]:
    """Read whatever rules enclose: a table, a box of text, or a table of clauses with tables inside them.

    `left` is the edge of the outermost of them.
    """
    ruled = compact(places)
    rows = _with_lists_split(ruled)
    cells = filled(cell for row in rows for cell in row)
    if not rows or len(rows[0]) == 1:
        lines = [line for cell in cells for line in cell.lines]
        may_end_row = len(cells) == 1 < len(set(places[0])) and not _holds_table(cells[0])  # of the page before
        return [replace(line, columns=_columns(rows, left)) for line in lines] if may_end_row else lines
    # A labelled box has two cells, and a box with a title has its text in the first column.
    firsts = {row[0] for row in rows}
    leading = _lead_ins(rows)
    clauses = [cell for cell in cells if cell not in firsts and (cell in leading or _is_running_text(cell))]
    is_plain = len(cells) == 2 or len(rows) > len(ruled)
    across = {row[0] for row in rows if row[0] is row[-1] and _is_running_text(row[0])}
    if not is_plain and not across and _frames_text(clauses, cells, len(rows[0])):
        return _clause_lines(rows, max(clauses, key=lambda cell: (cell.area.width, cell.length)), left)
    if texts := {*filter(_is_running_text, cells if is_plain else firsts), *_title_and_notes(rows)}:
        return _around_text(rows, texts, left)
    return row_lines(rows, count_header_rows(rows), left)


def _around_text(rows: list[CellRow], texts: set[PrintedCell], left: float) -> list[Line]:
    """Rows that hold one of `texts` are ordinary text, and those between them are read on their own."""
    lines: list[Line] = []
    written: set[PrintedCell] = set()
    goes_on = False  # the table above, under its header
    for is_text, group in groupby(rows, key=lambda row: not texts.isdisjoint(row)):
        run = list(group)
        if is_text:
            for row in run:
                lines += _text_lines([cell for cell in filled(row) if cell not in written])
                written.update(row)
            goes_on &= run[-1][0] is not run[-1][-1]
        else:
            lines += (replace(line, heads=False) if goes_on else line for line in read_ruled(run, left))
            goes_on = True
    return lines


def row_lines(rows: Sequence[CellRow], header_rows: int, left: float) -> list[Line]:
    """A line for each row. `left` is the table's own edge, since facing pages have different margins."""
    columns = _columns(rows, left)
    return [
        replace(_row_line(row, above), columns=columns, heads=number < header_rows)
        for number, (above, row) in enumerate(pairwise([[], *rows]))
        if filled(row)
    ]


def _columns(rows: Sequence[CellRow], left: float) -> tuple[Extent, ...]:
    return tuple((x0 - left, x1 - left) for x0, x1 in map(extent_of, columns_of(rows)))


def _row_line(row: CellRow, above: CellRow) -> Line:
    """The line's own text has the short labels from above too, so that it can be read alone."""
    own = [cell for cell in filled(row) if cell not in above or cell.length <= LONGEST_LABEL] or filled(row)
    lines = [line for cell in own for line in cell.lines]
    text, first = " ".join(line.text for line in lines), lines[0]
    cells = tuple(cell.lines for cell in row)
    return Line(first.page, text, *bounds(lines), first.style, len(text), first.order, boxed=True, cells=cells)


def _with_lists_split(rows: list[CellRow]) -> list[CellRow]:
    """A cell that is merged down several rows lists nothing."""
    split = []
    for n, row in enumerate(rows):
        merged = {cell for near in (*rows[max(0, n - 1) : n], *rows[n + 1 : n + 2]) for cell in near}
        own = [PrintedCell(cell.area) if cell in merged else cell for cell in row]
        parts = split_at_values(own)
        split += [[old if old in merged else new for old, new in zip(row, part, strict=True)] for part in parts]
    return split


def _title_and_notes(rows: list[CellRow]) -> list[PrintedCell]:
    """The cells that run right across a table above its header and below its last row."""
    parted = [n for n, row in enumerate(rows) if row[0] is not row[-1]]
    return [row[0] for row in (*rows[: parted[0]], *rows[parted[-1] + 1 :])] if parted else []


def is_label(cell: PrintedCell) -> bool:
    return cell.length <= LONGEST_LABEL and not _holds_table(cell) and not ends_sentence(cell.text)


def _is_running_text(cell: PrintedCell) -> bool:
    return (
        cell.length > LONGEST_CELL
        or _holds_table(cell)
        or sum(starts_item(line.text) for line in cell.lines) > MOST_ITEMS_IN_A_CELL
    )


def _holds_table(cell: PrintedCell) -> bool:
    return any(line.cells for line in cell.lines)


def _lead_ins(rows: list[CellRow]) -> set[PrintedCell]:
    """The paragraphs over tables that are drawn right up to the sides of the cell that holds both."""
    found = set()
    for row, below in pairwise(rows):
        for n, (label, cell) in enumerate(pairwise(row)):
            if label is below[n] and label is not cell and cell.lines:
                under = filled(lower for upper, lower in zip(row, below, strict=True) if upper is cell)
                is_paragraph = cell.length > LONGEST_HEADER or "①" <= cell.text[:1] <= "⑳"
                if (
                    is_paragraph
                    and len(under) > 1
                    and all(c.length <= SHORT_LABEL and not is_value(c.text) for c in under)
                ):
                    found.add(cell)
    return found


def _frames_text(clauses: list[PrintedCell], cells: list[PrintedCell], width: int) -> bool:
    """One long cell does not undo a table of several columns, whose other cells need their headers."""
    if width == 2 or any(_holds_table(cell) or not _is_running_text(cell) for cell in clauses):
        return bool(clauses)
    return 3 * sum(cell.length for cell in clauses) > sum(cell.length for cell in cells)


def _clause_lines(rows: list[CellRow], widest: PrintedCell, left: float) -> list[Line]:
    """Each clause under all of its labels. Rows that divide the clauses' column are a table inside a clause."""
    start = next(row.index(widest) for row in rows if widest in row)
    stop = start + max(row.count(widest) for row in rows)
    has_header = all(cell.length <= LONGEST_LABEL for cell in rows[0]) and len(filled(rows[0][start:stop])) < 2
    header = row_lines(compact(rows[:1]), 1, left) if has_header and len(filled(rows[0])) > 1 else []
    lines: list[Line] = []
    written: set[PrintedCell] = set()
    for labels, under in groupby(
        rows[len(header) :], key=lambda row: [c for c in filled(row[:start]) if c is not row[start]]
    ):
        short = [line for cell in labels if cell.length <= LONGEST_LABEL for line in cell.lines if not line.cells]
        long = [cell for cell in labels if cell not in written and (cell.length > LONGEST_LABEL or _holds_table(cell))]
        lines += [label_of(short)] if short else []
        lines += _text_lines(long)
        written.update(labels)
        for is_inner, group in groupby(under, key=lambda row: len(filled(row[start:stop])) > 1):
            run = [row[start:] for row in group]
            if is_inner:
                lines += read_ruled(run, left)
            else:
                lines += [line for c in filled(c for row in run for c in row) if c not in written for line in c.lines]
            written.update(cell for row in run for cell in row)
    for line in lines:
        line.tabular = True
    return header + lines


def _text_lines(cells: list[PrintedCell]) -> list[Line]:
    """Cell after cell. A narrow cell's label becomes one line."""
    lines: list[Line] = []
    for cell in cells:
        lines += [label_of(cell.lines)] if is_label(cell) and cell is not cells[-1] else cell.lines
    return lines


def label_of(lines: Sequence[Line]) -> Line:
    """One line that stands apart from the text after it."""
    label = join_segments(lines)
    return replace(label, margin=2 * label.x1, aside=True)
