"""A table's cells to blocks: rows where it holds data, and running text where it only frames or lays out text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tools.document.blocks import Block, Heading, Paragraph
from tools.document.tables import Cell, Table
from tools.readers.header_rows import count_header_rows
from tools.text.numbering.headings import BRACKETS, CITES_ON, article_number_end, bracket_end

LONGEST_CELL = 600  # characters; more is running text
LONGEST_LABEL = 30
SPARSEST = 200  # places for each cell; a grid with more is damaged, and would take all memory


@dataclass(frozen=True, slots=True)
class MarkupCell:
    row: int
    column: int
    blocks: Sequence[Block]
    row_span: int = 1
    column_span: int = 1

    @property
    def text(self) -> str:
        return " ".join(_text_of(block) for block in self.blocks)


def grid_blocks(cells: Sequence[MarkupCell]) -> list[Block]:
    """Rows and columns in which no text starts are dropped, since they only make room."""
    filled = sorted((cell for cell in cells if cell.blocks), key=lambda cell: (cell.row, cell.column))
    rows = [list(row) for _, row in groupby(filled, key=lambda cell: cell.row)]
    if all(len(row) == 1 for row in rows) and all(cell.row_span == 1 for cell in filled):
        return [block for cell in filled for block in cell.blocks]
    if sum(any(map(_opens_article, cell.blocks)) for cell in filled) > 1:
        return _articles_with_remarks(filled)
    blocks: list[Block] = []
    labels: list[MarkupCell] = []  # merged cells from the rows above
    for is_text, run in groupby(rows, key=lambda row: any(map(_is_running_text, row))):
        own = [cell for row in run for cell in row]
        top = own[0].row
        labels = [cell for cell in labels if cell.row + cell.row_span > top]
        carried = [replace(cell, row=top, row_span=cell.row + cell.row_span - top) for cell in labels]
        blocks += _running_text([*carried, *own]) if is_text else [_table([*carried, *own])]
        labels += [cell for cell in own if cell.row_span > 1 and len(cell.text) <= LONGEST_LABEL]
    return blocks


def _text_of(block: Block) -> str:
    return block.text if isinstance(block, Paragraph) else block.title if isinstance(block, Heading) else ""


def _opens_article(block: Block) -> bool:
    """Whether this is an article's heading with its text, and not a cell that names an article."""
    text = _text_of(block)
    start = article_number_end(text)
    end = bracket_end(text, start) if start and text[start : start + 1] in BRACKETS else None
    return bool(end and text[end:].strip() and not CITES_ON.match(text, end))


def _is_running_text(cell: MarkupCell) -> bool:
    return len(cell.text) > LONGEST_CELL or any(isinstance(block, Table) for block in cell.blocks)


def _running_text(cells: Sequence[MarkupCell]) -> Iterator[Block]:
    for cell in cells:
        if len(cell.text) <= LONGEST_LABEL and not _is_running_text(cell):
            yield Paragraph(cell.text, in_table=True)
        else:
            yield from (replace(each, in_table=True) if isinstance(each, Paragraph) else each for each in cell.blocks)


def _articles_with_remarks(cells: Sequence[MarkupCell]) -> list[Block]:
    """Terms that are set in a table, cell after cell. Commentary beside them follows its column's name, as a box."""
    terms = {cell.column for cell in cells if any(map(_opens_article, cell.blocks))}
    header = [cell for cell in cells if cell.row == cells[0].row]
    is_named = len(header) > 1 and all(len(cell.text) <= LONGEST_LABEL for cell in header)
    names = {cell.column: cell.text.strip("()[]<>") for cell in header if is_named and cell.column not in terms}
    blocks: list[Block] = []
    for cell in cells:
        name = names.get(cell.column)
        if not name:
            blocks += cell.blocks
        elif cell.row != cells[0].row:
            blocks += [Paragraph(f"【{name}】"), *cell.blocks]
    return blocks


def _table(cells: Sequence[MarkupCell]) -> Table:
    tops, lefts = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})
    if len(tops) * len(lefts) > SPARSEST * len(cells):
        raise ValueError("a table's cells are scattered")
    placed: defaultdict[tuple[int, int], Cell] = defaultdict(Cell)
    for cell in cells:
        placed[cell.row, cell.column] = Cell(
            f"{placed[cell.row, cell.column].text} {cell.text}".strip(),
            row_span=_count_within(tops, cell.row, cell.row_span),
            column_span=_count_within(lefts, cell.column, cell.column_span),
        )
    rows = tuple(tuple(placed[top, left] for left in lefts) for top in tops)
    return Table(rows, count_header_rows(Table(rows).places(), merges_are_stated=True))


def _count_within(places: Sequence[int], start: int, span: int) -> int:
    return max(1, bisect_left(places, start + span) - bisect_left(places, start))
