"""The blocks under one heading as a section's text. Tables are written as Markdown rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tools.document.blocks import BodyBlock, Paragraph
from tools.document.geometry import LineBox
from tools.document.tables import Cell, Table, tables_in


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
            writer.add(gap)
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

    def add(self, text: str, lines: Sequence[LineBox] = ()) -> None:
        self.lines += (LineBox(self._length + line.start, self._length + line.end, line.box) for line in lines)
        self.parts.append(text)
        self._length += len(text)

    def add_table(self, table: Table) -> None:
        start = self._length
        for number, row in enumerate(table.rows):
            self.add("\n" if number else "")
            for cell in row:
                self.add("| ")
                self._add_cell(cell)
                self.add(" ")
            self.add("|")
            if number == 0:
                self.add("\n" + "| --- " * len(row) + "|")
        self.tables.append(replace(table, start=start, end=self._length))

    def _add_cell(self, cell: Cell) -> None:
        def moved(offset: int) -> int:
            return offset + cell.text.count("|", 0, offset)

        lines = [LineBox(moved(line.start), moved(line.end), line.box) for line in cell.lines]
        self.add(cell.text.replace("|", r"\|"), lines)
