"""Tables that run on over a page break: repeated headers and labels go, and a row that the break cuts is joined."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from operator import not_

from tools.readers.cell_values import is_value, shape_of
from tools.readers.pdf.pages import Extent, Line
from tools.readers.pdf.paragraphs.wraps import ends_sentence, is_full, is_unfinished, starts_item
from tools.readers.pdf.tables.rows import label_of
from tools.readers.pdf.tables.value_lists import SHORT_LABEL

HEADER_LENGTH = 40  # characters
COLUMN_HEIGHT = 20  # ems; lower tables stand side by side
WRAPPING_LINE = 6  # ems; a shorter line may fill its cell by chance

_CONTINUED = re.compile(r"\s|[(\[](?:계속|이어서|cont(?:inued|['’]?d|\.))[)\]]|[-–—,] ?continued$", re.IGNORECASE)

Lines = tuple[Line, ...]


@dataclass(slots=True)
class PrintedTable:
    """A merged cell is the same lines in each of its places."""

    rows: list[list[Lines]]
    header_rows: int
    columns: tuple[Extent, ...]


def across_page_breaks(lines: Sequence[Line]) -> list[Line | PrintedTable]:
    """Gather a section's rows into whole tables, between its other lines."""
    parts: list[Line | PrintedTable] = []
    headers: dict[bool, PrintedTable] = {}  # the latest, outside long cells and inside
    for above, run in pairwise([[], *_runs(_with_cut_cells_as_text(_without_repeats(lines)))]):
        first, last = run[0], parts[-1] if parts else None
        rows = [list(line.cells) for line in run] if first.cells else [[tuple(run)]]
        table = PrintedTable(rows, sum(line.heads for line in run), first.columns)
        runs_on = bool(above) and _is_break(above[-1], first) and not _opens_table(above[-1], run)
        if (
            isinstance(last, PrintedTable)
            and runs_on
            and first.columns
            and _extend(last, table, only_if_cut=not first.cells)
        ):
            continue
        if not first.cells:
            parts += run
            continue
        # After a cell too long for a row the table goes on under its own header, not under its next row.
        header = headers.get(first.tabular)
        if header and isinstance(last, Line) and (not first.heads or (runs_on and last.tabular and not first.tabular)):
            resumed = replace(header, rows=[list(row) for row in header.rows])
            table = resumed if last.boxed and _extend(resumed, table, only_if_cut=False) else table
        count = max(1, table.header_rows)
        headers[first.tabular] = replace(table, rows=[list(row) for row in table.rows[:count]], header_rows=count)
        parts.append(table)
    return parts


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The rows of one table on one page, or the lines between tables."""
    for _, group in groupby(lines, key=lambda line: (line.page, line.columns, len(line.cells))):
        run: list[Line] = []
        for line in group:
            if run and line.cells and (line.heads > run[-1].heads or _is_break(run[-1], line)):
                yield run
                run = []
            run.append(line)
        yield run


def _is_break(before: Line, line: Line) -> bool:
    """Whether a page, or a column of one, ends between two lines. A label stands beside its text, not before it."""
    is_new_column = line.x0 > before.x1 and before.y1 - line.y0 > COLUMN_HEIGHT * line.size and not before.aside
    return line.page != before.page or is_new_column


def _opens_table(before: Line, rows: list[Line]) -> bool:
    """Whether a header in bold, which was no repeat, shows that the rows after a break are another table."""
    is_bold = [all(part.style.bold for cell in row.cells for part in cell) for row in (before, rows[0], rows[-1])]
    return rows[0].heads and all(rows[0].cells[1:]) and is_bold == [False, True, False]


def _words(lines: Sequence[Line]) -> str:
    return _CONTINUED.sub("", " ".join(line.text for line in lines))


def _without_repeats(lines: Sequence[Line]) -> list[Line]:
    """A table's header, and the labels of a long cell, are printed again on each page that they run on to."""
    kept: list[Line] = []
    headers: set[str] = set()
    label = ""
    for line in lines:
        is_label = line.aside and line.tabular
        if line.cells or is_label:
            words = _words([line])
            runs_on = bool(kept) and _is_break(kept[-1], line) and (bool(kept[-1].cells) or kept[-1].tabular)
            if runs_on and (words in label if is_label else words in headers):
                continue
            if is_label:
                label = words
            elif line.heads:
                headers.add(words)
        elif line.boxed and line.style.bold:  # a table of one column reads as a box, and its header as a title
            if not (kept and kept[-1].boxed):
                headers.add(_words([line]))
            elif _is_break(kept[-1], line) and _words([line]) in headers:
                continue
        kept.append(line)
    return kept


def _with_cut_cells_as_text(lines: list[Line]) -> list[Line]:
    """The piece of a long cell that falls on another page is short enough to have passed for a row."""
    kept: list[Line] = []
    label = ""
    for line, after in pairwise([*lines, None]):
        assert line
        label = _words([line]) if line.aside and line.tabular else label
        cells = [cell for n, cell in enumerate(line.cells) if cell and cell not in line.cells[:n] and not line.tabular]
        unlabelled = [cell for cell in cells if _words(cell) not in label]
        if cells and kept and _is_clause(kept[-1]) and _ends_clause(line, unlabelled, kept[-1]):
            kept += _as_clause(cells if unlabelled else [])
        elif cells and after and _is_clause(after) and _is_break(line, after) and _starts_clause(line, cells, after):
            kept += _as_clause(cells)
        else:
            kept.append(line)
    return _without_repeats(kept)


def _is_clause(line: Line) -> bool:
    return line.tabular and not line.cells


def _as_clause(cells: list[Lines]) -> list[Line]:
    labels = [label_of([line for cell in cells[:-1] for line in cell])] if len(cells) > 1 else []
    return [replace(line, tabular=True) for line in (*labels, *(line for cell in cells[-1:] for line in cell))]


def _ends_clause(row: Line, unlabelled: list[Lines], before: Line) -> bool:
    is_paragraph = any("①" <= line.text[:1] <= "⑳" for line in row.cells[-1][:1])
    if len(unlabelled) > 2 or not (_is_break(before, row) or is_paragraph):
        return False
    return is_paragraph or not row.cells[0] or len(unlabelled) == 1


def _starts_clause(row: Line, cells: list[Lines], after: Line) -> bool:
    if after.aside:
        return len(cells) > 1 and _words([after]) in _words(row.cells[0] + cells[-2])
    return not ends_sentence(row.text) and len(row.text) > HEADER_LENGTH


def _extend(table: PrintedTable, rest: PrintedTable, *, only_if_cut: bool) -> bool:
    """Add a table's rows from the next page, if they fit its columns. A column with no text there is missing."""
    fewer, more = sorted((rest.columns, table.columns), key=len)
    columns = tuple(sorted([*more, *((x0, x1) for x0, x1 in fewer if all(x1 <= a or b <= x0 for a, b in more))]))
    above, below = _in_columns(table, columns), _in_columns(rest, columns)
    if not above or not below or len(columns) > len(more) + 1:
        return False
    has_body = len(above) > table.header_rows
    is_cut = _is_rest_of(above[-1], below[0]) if has_body else _is_rest_of_header(below[0])
    if only_if_cut and not is_cut:
        return False
    labels = len(list(takewhile(not_, below[0])))
    unlabelled = list(takewhile(lambda row: not row[0], below))
    for column in range(len(columns)) if has_body or is_cut else ():
        is_merged = column < labels or (len(above) > 1 and above[-2][column] == above[-1][column])
        if is_cut or (is_merged and not below[0][column]):
            spanned = unlabelled if column < labels else below if is_merged or below[0][column] else []
            _join_cell(above, spanned, column)
    table.rows, table.columns = above + below[is_cut:], columns
    return True


def _join_cell(above: list[list[Lines]], below: list[list[Lines]], column: int) -> None:
    """Make one cell of the two that meet at the break, in all the rows that either spans."""
    old, new = above[-1][column], below[0][column] if below else ()
    upper = takewhile(lambda row: row[column] == old, reversed(above)) if old else above[-1:]
    for row in [*upper, *takewhile(lambda row: row[column] == new, below)]:
        row[column] = old if _words(new) == _words(old) else old + new


def _in_columns(table: PrintedTable, columns: tuple[Extent, ...]) -> list[list[Lines]]:
    """A table's rows, with a place for each of `columns`. Empty if one of its own columns is not among them."""
    if len(table.columns) == len(columns):
        return table.rows
    owners = [
        next((n for n, (x0, x1) in enumerate(table.columns) if x0 < (start + end) / 2 < x1), None)
        for start, end in columns
    ]
    if len(set(owners) - {None}) < len(table.columns):
        return []
    return [[() if owner is None else row[owner] for owner in owners] for row in table.rows]


def _is_rest_of(row: list[Lines], rest: list[Lines]) -> bool:
    """Whether the first row on a page is what remains of the last row before it."""
    pairs = [(old, new) for old, new in zip(row, rest, strict=True) if old and new and _words(old) != _words(new)]
    if not pairs or any(_are_two_values(old[-1], new[0]) for old, new in pairs):
        return False
    if len(pairs) > 1 and any(starts_item(old[0].text) and starts_item(new[0].text) for old, new in pairs):
        return False
    goes_on = [_runs_into(old[-1], new[0]) for old, new in pairs]
    has_new_label = bool(rest[0]) and _words(rest[0]) != _words(row[0])
    ended = sum(bool(old) and not new for old, new in zip(row[1:], rest[1:], strict=True))
    if not has_new_label:
        is_remainder = len(pairs) == 1 and not starts_item(pairs[0][1][0].text) and (bool(ended) or not rest[0])
        return any(goes_on) or is_remainder
    if starts_item(rest[0][0].text) or not row[0]:
        return False
    unfinished = [is_unfinished(old[-1], new[0]) for old, new in pairs]
    return unfinished[0] or (any(goes_on) if ended else all(goes_on) and any(unfinished))


def _is_rest_of_header(rest: list[Lines]) -> bool:
    words = [_words(cell) for cell in rest if cell]
    return not rest[0] and all(len(word) <= SHORT_LABEL and not is_value(word) for word in words)


def _runs_into(line: Line, after: Line) -> bool:
    if ends_sentence(line.text) or starts_item(after.text):
        return False
    return is_unfinished(line, after) or (is_full(line, after) and line.x1 - line.x0 > WRAPPING_LINE * line.size)


def _are_two_values(line: Line, after: Line) -> bool:
    return is_value(line.text) and shape_of(line.text) == shape_of(after.text) and not is_unfinished(line, after)
