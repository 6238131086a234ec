"""Printed lines as paragraphs and tables, with every piece's box."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tools.document.blocks import Paragraph
from tools.document.geometry import LineBox
from tools.document.tables import Cell, Table, with_spans
from tools.readers.pdf.pages import Line, Page
from tools.readers.pdf.paragraphs.word_spaces import Spacing
from tools.readers.pdf.paragraphs.wraps import wraps_into
from tools.readers.pdf.tables.page_breaks import Lines, PrintedTable, across_page_breaks

BETWEEN_LABELS = " / "


def flow(lines: Sequence[Line], pages: Sequence[Page], spacing: Spacing) -> list[Paragraph | Table]:
    writer = _Writer(pages, spacing)
    text: list[Line] = []
    for part, after in pairwise([*across_page_breaks(lines), None]):
        if isinstance(part, PrintedTable):
            writer.write_text(text)
            writer.write_table(part, heads_text=isinstance(after, Line) and after.tabular and part.header_rows > 0)
            text = []
        elif part:
            text.append(part)
    writer.write_text(text)
    return writer.blocks


class _Writer:
    def __init__(self, pages: Sequence[Page], spacing: Spacing) -> None:
        self.blocks: list[Paragraph | Table] = []
        self._pages, self._spacing = pages, spacing

    def write_text(self, lines: Sequence[Line]) -> None:
        paragraphs: list[list[Line]] = []
        for line in (line for line in lines if line.text):
            above = paragraphs[-1][-1] if paragraphs else None
            if above and above.boxed == line.boxed and wraps_into(above, line):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        self.blocks += (Paragraph(*self._joined(run, all_wrap=True), in_table=run[-1].tabular) for run in paragraphs)

    def write_table(self, table: PrintedTable, *, heads_text: bool) -> None:
        """One row is no table. It is the header of long cells, a labelled box or a strip of boxes."""
        cells = [cell for cell, _ in groupby(table.rows[0]) if cell]
        if len(table.rows) > 1:
            places = with_spans(table.rows, lambda lines: Cell(*self._joined(lines)))
            self.blocks.append(Table(places, max(1, table.header_rows)))
        elif len(cells) > 2 or heads_text:
            self._write_labels(cells)
        else:
            for cell in cells:
                self.write_text(cell)

    def _write_labels(self, cells: list[Lines]) -> None:
        whole, boxes = "", list[LineBox]()
        for text, lines in map(self._joined, cells):
            whole += BETWEEN_LABELS if whole else ""
            boxes += (LineBox(len(whole) + line.start, len(whole) + line.end, line.box) for line in lines)
            whole += text
        self.blocks.append(Paragraph(whole, tuple(boxes), in_table=True))

    def _joined(self, lines: Sequence[Line], *, all_wrap: bool = False) -> tuple[str, tuple[LineBox, ...]]:
        text, boxes = "", list[LineBox]()
        for above, line in pairwise([None, *(line for line in lines if line.text)]):
            assert line
            if above and not (all_wrap or wraps_into(above, line)):
                text += " "
            elif above and self._spacing.is_hyphenated(above, line):
                text, boxes[-1] = text[:-1], replace(boxes[-1], end=len(text) - 1)
            elif above:
                text += self._spacing.between(above, line)
            boxes.append(LineBox(len(text), len(text) + len(line.text), self._pages[line.page - 1].box(line)))
            text += line.text
        return text, tuple(boxes)
