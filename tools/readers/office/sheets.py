"""A sheet's rows to blocks. Each row is a section of its own, under its header, so that a citation names the row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile, zip_longest

from tools.core.errors import InputError
from tools.document.blocks import Block, Heading, Paragraph
from tools.document.tables import Cell, Table
from tools.text.tokens import HANGUL

MOST_ROWS = 50_000
MOST_CHARACTERS = 50_000_000  # of one sheet's rows, each with its header
LOOK_AHEAD = 20  # rows, for a table's width
LONGEST_TITLE = 120
LONGEST_VALUE = 40  # characters; a longer cell is prose
WIDEST_PART = 240
NAMING_CELLS = 2  # the first cells of a row, which say what it is about
_FIGURE = re.compile(r"[-+(₩$€£]?\d[\d,.:/ ．，-]*+(?:[Ee][-+]\d+|[%)]|[천만억]* ?원)?")
_UNIT = re.compile(r"[(\[]\D{1,12}[)\]]|[%-]|[천만억]?원|[세년월일명]|개월")
_NOTE = re.compile(r"[※*]|주\s?\d?[):]|notes?:", re.IGNORECASE)

NamedCell = tuple[str, str]  # a column's name and a cell


@dataclass(frozen=True, slots=True)
class SheetRow:
    """`number` is the one that a spreadsheet shows. A merged cell's text is in each of its places."""

    number: int
    cells: Sequence[str]
    has_merged: bool = False

    @property
    def texts(self) -> list[str]:
        filled = [cell for cell in self.cells if cell]
        return list(dict.fromkeys(filled)) if self.has_merged else filled

    @property
    def has_figures(self) -> bool:
        return any(map(_FIGURE.fullmatch, self.cells))


@dataclass(slots=True)
class SheetTable:
    titles: list[str] = field(default_factory=list)
    header: Sequence[str] = ()
    rows: list[SheetRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def too_many_rows(name: str) -> InputError:
    return InputError(
        f"{name} has over {MOST_ROWS:,} rows, or too many cells. Split it into several files.", code="file_large"
    )


def tables_of(all_rows: Sequence[SheetRow]) -> list[SheetTable]:
    """A table is some titles, a header and rows. After a gap or a title across the sheet, another may begin."""
    rows = [row for row in all_rows if any(row.cells)]
    tables, second_tier = [SheetTable()], None
    for index, row in enumerate(rows):
        table, ahead = tables[-1], rows[index + 1 : index + LOOK_AHEAD]
        after_gap = index > 0 and row.number > rows[index - 1].number + 1
        if row is second_tier or (table.header and list(row.cells) == list(table.header)):
            continue
        if table.rows and len(row.texts) == 1 and _NOTE.match(row.texts[0]):
            table.notes += row.texts
            continue
        if table.rows and (after_gap or row.has_merged) and _begins_table(row, table):
            tables.append(table := SheetTable())
        above = tables[-2] if len(tables) > 1 else None
        if table.header:
            table.rows.append(row)
        elif len(row.texts) == 1 or (not above and _is_remark(row, ahead)):
            table.titles.append(" ".join(row.texts))
        elif above and not _is_another_header(row, above):  # a group of rows, under the same header
            table.header, table.rows = above.header, [row]
        elif ahead and (_is_second_tier(row, ahead[0]) or _names_the_gaps(row, ahead)):
            table.header, second_tier = _joined_tiers(row.cells, ahead[0].cells), ahead[0]
        else:
            table.header = row.cells
    return tables


def table_blocks(tables: Sequence[SheetTable], *, level: int, name: str) -> list[Block]:
    """`level` is that of a table's title. Raises InputError if repeating the headers would make too much text."""
    size = sum(len(cell) + len(head) for each in tables for row in each.rows for head, cell in _pairs(each, row))
    if size > MOST_CHARACTERS:
        raise too_many_rows(name)
    blocks: list[Block] = []
    for table in tables:
        lines = [*table.titles, *([] if table.rows else [" ".join(filter(None, table.header))]), *table.notes]
        title = _title(table.titles)
        if title or blocks:  # a later table with no title is named by its columns, and so is not under the last one's
            blocks.append(Heading(title or _title(table.header) or "…", level=level))
        blocks += [Paragraph(line) for line in lines if line and not (table.rows and line in title)]
        blocks += _row_blocks(table, level + 1)
    return blocks


def _row_blocks(table: SheetTable, level: int) -> Iterator[Block]:
    """Values are a table of one row. A cell of prose follows on a line of its own, so that the row can be quoted."""
    label = "{}행" if HANGUL.search("".join(table.header)) else "Row {}"
    for row in table.rows:
        pairs = _pairs(table, row)
        names = ", ".join(dict.fromkeys(takewhile(_is_name, (cell for _, cell in pairs[:NAMING_CELLS]))))
        yield Heading(f"{label.format(row.number)} {names}".strip(), level=level)
        for part in _in_parts([(head, cell) for head, cell in pairs if len(cell) <= LONGEST_VALUE]):
            yield Table(tuple(tuple(map(Cell, texts)) for texts in zip(*part, strict=True)))
        for head, cell in pairs:
            if len(cell) > LONGEST_VALUE:
                yield Paragraph(f"{head}: {cell}" if head else cell, in_table=True)


def _in_parts(pairs: Sequence[NamedCell]) -> list[list[NamedCell]]:
    """Cut a wide row into parts that are each short enough to be quoted under their header."""
    parts: list[list[NamedCell]] = []
    room = 0
    for pair in pairs:
        width = max(map(len, pair)) + len(" | --- | ")
        if width > room:
            parts.append([])
            room = WIDEST_PART
        parts[-1].append(pair)
        room -= width
    return parts


def _is_name(cell: str) -> bool:
    return 1 < len(cell) <= LONGEST_VALUE and not _FIGURE.fullmatch(cell)


def _pairs(table: SheetTable, row: SheetRow) -> list[NamedCell]:
    return [(head, cell) for head, cell in zip_longest(table.header, row.cells, fillvalue="") if cell]


def _title(lines: Sequence[str]) -> str:
    """As many of the lines as fit. A line such as (단위: 원) must go with every row."""
    title = ""
    for line in lines:
        title = joined if len(joined := f"{title} {line}".strip()) <= LONGEST_TITLE else title
    return title


def _is_remark(row: SheetRow, ahead: Sequence[SheetRow]) -> bool:
    """Whether a row above the header, such as a date and an author, fills too little of the table's width to be it."""
    widths = sorted(sum(map(bool, each.cells)) for each in ahead)
    is_narrow = bool(widths) and 2 * sum(map(bool, row.cells)) <= widths[len(widths) // 2]
    is_set_apart = bool(ahead) and ahead[0].number > row.number + 1 and len(row.texts) < len(ahead[0].texts)
    return (is_narrow or is_set_apart or row.texts[0].endswith(":")) and not (ahead and _is_second_tier(row, ahead[0]))


def _begins_table(row: SheetRow, table: SheetTable) -> bool:
    return len(row.texts) == 1 or (not row.has_merged and _is_another_header(row, table))


def _is_another_header(row: SheetRow, above: SheetTable) -> bool:
    """It has words where the rows above have figures, or it names the first column as their header does."""
    return row.texts[0] == next(filter(None, above.header)) or (
        not row.has_figures and len(row.texts) > 1 and all(each.has_figures for each in above.rows[-LOOK_AHEAD:])
    )


def _is_second_tier(upper: SheetRow, lower: SheetRow) -> bool:
    """Some name in the upper row is divided in the lower, or the lower gives the columns' units."""
    columns = [pair for pair in zip_longest(upper.cells, lower.cells, fillvalue="") if any(pair)]
    is_divided = any(
        left and top in ("", left) and below and below != before for (left, before), (top, below) in pairwise(columns)
    )
    is_no_data = columns[0][1] in ("", columns[0][0]) or (upper.has_merged and not lower.has_figures)
    is_units = not columns[0][1] and all(map(_UNIT.fullmatch, lower.texts))
    return lower.number == upper.number + 1 and ((is_divided and is_no_data) or is_units)


def _names_the_gaps(upper: SheetRow, ahead: Sequence[SheetRow]) -> bool:
    """Whether the next row has words under a header's empty cells, above figures. CSV saves merged names that way."""
    lower = ahead[0]
    columns = pairwise(zip_longest(upper.cells, lower.cells, fillvalue=""))
    fills_a_gap = any(left and not top and before and below for (left, before), (top, below) in columns)
    is_above_figures = len(ahead) > 1 and all(row.has_figures for row in ahead[1:3])
    return fills_a_gap and is_above_figures and not lower.has_figures and lower.number == upper.number + 1


def _joined_tiers(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    header, group = [], ""
    for top, below in zip_longest(upper, lower, fillvalue=""):
        group = top or (group if below else "")
        header.append(group if below in ("", "-", group) else f"{group} {below}".strip())
    return header
