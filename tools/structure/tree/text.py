"""The blocks under one heading as a section's text. Tables are written as Markdown rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tools.document.blocks import BodyBlock, Paragraph
from tools.document.geometry import LineBox
from tools.document.tables import Cell, Table, tables_in

LONGEST_LABEL = 30  # characters
LONGEST_REPEAT = 500  # characters of a merged cell; it bounds how far a table can swell


@dataclass(slots=True)
class SectionText:
    text: str = ""
    lines: list[LineBox] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


def write_text(blocks: Sequence[BodyBlock]) -> SectionText:
    """A run of blank lines counts as one, and those at either end as none."""
    writer = _Writer()
    gap = ""
    for block in blocks:
        if isinstance(block, Paragraph) and not block.text:
            gap = "\n\n" if gap else ""
        elif isinstance(block, Paragraph | Table):
            writer.add("\n\n" if isinstance(block, Table) and writer.ends_in_table else gap)
            if isinstance(block, Table):
                writer.add_table(block)
            else:
                writer.add(block.text, block.lines)
            gap = "\n"
    text = "".join(writer.parts)
    return SectionText(text, writer.lines, writer.tables or list(tables_in(text)))


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.lines: list[LineBox] = []
        self.tables: list[Table] = []
        self._length = 0

    @property
    def ends_in_table(self) -> bool:
        return bool(self.tables) and self.tables[-1].end == self._length

    def add(self, text: str, lines: Sequence[LineBox] = ()) -> None:
        for line in lines:
            self.lines.append(LineBox(self._length + line.start, self._length + line.end, line.box))
        self.parts.append(text)
        self._length += len(text)

    def add_table(self, table: Table) -> None:
        """Write a merged cell in each of its places, so that any row can be quoted alone.

        A cell that is a whole row, or a row's long label, says nothing about the columns and is written once.
        """
        start = self._length
        header_rows = min(max(1, table.header_rows), len(table.rows))
        for number, (own, row) in enumerate(zip(table.rows, table.places(), strict=True), 1):
            self.add("\n" if number > 1 else "")
            is_said_once = row[0] is row[-1] or len(row[0].text) > LONGEST_LABEL if row else False
            for column, cell in enumerate(row):
                self.add("| ")
                if not (column and cell is row[0] and is_said_once):
                    self._add_cell(cell if cell is own[column] else _repeated(cell))
                self.add(" ")
            self.add("|")
            if number == header_rows:
                self.add("\n" + "| --- " * len(row) + "|")
        self.tables.append(replace(table, start=start, end=self._length))

    def _add_cell(self, cell: Cell) -> None:
        def moved(offset: int) -> int:
            return offset + cell.text.count("|", 0, offset)

        if "|" in cell.text:
            lines = [LineBox(moved(line.start), moved(line.end), line.box) for line in cell.lines]
            self.add(cell.text.replace("|", r"\|"), lines)
        else:
            self.add(cell.text, cell.lines)


def _repeated(cell: Cell) -> Cell:
    if len(cell.text) <= LONGEST_REPEAT:
        return cell
    return Cell(f"{cell.text[:LONGEST_REPEAT]}…", tuple(line for line in cell.lines if line.end <= LONGEST_REPEAT))
