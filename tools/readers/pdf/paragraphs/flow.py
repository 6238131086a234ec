"""Printed lines as paragraphs and tables, with every piece's box."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, groupby, pairwise

from tools.document.blocks import Paragraph
from tools.document.geometry import LineBox
from tools.document.tables import Cell, Table
from tools.readers.pdf.pages import Line, Page
from tools.readers.pdf.paragraphs.word_spaces import Spacing
from tools.readers.pdf.paragraphs.wraps import ends_sentence, is_full, starts_item, wraps_into

HEADER_LENGTH = 40  # characters

Row = tuple[tuple[Line, ...], ...]


def flow(lines: Sequence[Line], pages: Sequence[Page], spacing: Spacing) -> list[Paragraph | Table]:
    writer = _Writer(pages, spacing)
    for columns, group in groupby(_with_cut_cells_as_text(_without_repeated_headers(lines)), lambda x: len(x.cells)):
        run = list(group)
        if not columns:
            writer.write_text(run)
        elif len(run) == 1 and columns == 2:  # a labelled box, or the header of long cells
            for cell in run[0].cells:
                writer.write_text(cell)
        else:
            writer.write_table(_join_cut_rows(run))
    return writer.blocks


def _with_cut_cells_as_text(lines: list[Line]) -> list[Line]:
    """The piece of a long cell that falls on another page is short enough to have passed for a row."""
    kept: list[Line] = []
    for line, after in pairwise([*lines, None]):
        assert line
        ends = bool(kept) and kept[-1].tabular and not kept[-1].cells and not all(line.cells[:1])
        begins = after and after.tabular and not after.aside and after.page != line.page
        if line.cells and (ends or (begins and not ends_sentence(line.text) and len(line.text) > HEADER_LENGTH)):
            kept += (replace(part, tabular=True) for cell in line.cells for part in cell)
        else:
            kept.append(line)
    return kept


def _without_repeated_headers(lines: Sequence[Line]) -> list[Line]:
    """A table's first rows are printed again at the top of each page that it runs on to."""
    kept: list[Line] = []
    headers: set[str] = set()
    for line in lines:
        runs_on = bool(kept) and kept[-1].page != line.page and (bool(kept[-1].cells) or kept[-1].tabular)
        if line.cells and runs_on and line.text in headers:
            continue
        if line.cells and not any(len(other.cells) == len(line.cells) for other in kept[-2:-1]):
            headers.add(line.text)
        kept.append(line)
    return kept


def _join_cut_rows(lines: list[Line]) -> list[Row]:
    """A row that a page's end cuts goes on in a row with empty cells."""
    rows = [lines[0].cells]
    for above, line in pairwise(lines):
        pairs = [(old, new) for old, new in zip(rows[-1], line.cells, strict=True) if old and new]
        cut = above.page != line.page and not all(line.cells) and pairs
        if cut and all(
            is_full(a[-1], b[0]) and not (ends_sentence(a[-1].text) or starts_item(b[0].text)) for a, b in pairs
        ):
            rows[-1] = tuple(old + new for old, new in zip(rows[-1], line.cells, strict=True))
        else:
            rows.append(line.cells)
    return rows


class _Writer:
    def __init__(self, pages: Sequence[Page], spacing: Spacing) -> None:
        self.blocks: list[Paragraph | Table] = []
        self._pages, self._spacing = pages, spacing
        self._header: tuple[Cell, ...] = ()

    def write_text(self, lines: Sequence[Line]) -> None:
        paragraphs: list[list[Line]] = []
        for line in (line for line in lines if line.text):
            above = paragraphs[-1][-1] if paragraphs else None
            if above and above.boxed == line.boxed and wraps_into(above, line):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        self.blocks += (Paragraph(*self._joined(run), in_table=run[-1].tabular) for run in paragraphs)

    def write_table(self, printed: list[Row]) -> None:
        rows = [tuple(Cell(*self._joined(cell)) for cell in row) for row in printed]
        # After a row too long for Markdown the table goes on under its own header, not under its next row.
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, Paragraph) and last.in_table and len(self._header) == len(rows[0]):
            rows.insert(0, self._header)
        self._header = tuple(Cell(cell.text) for cell in rows[0])
        filled = [any(cell.text for cell in column) for column in zip(*rows, strict=True)]
        self.blocks.append(Table(tuple(tuple(compress(row, filled)) for row in rows)))

    def _joined(self, lines: Sequence[Line]) -> tuple[str, tuple[LineBox, ...]]:
        text, boxes = "", list[LineBox]()
        for above, line in pairwise([None, *(line for line in lines if line.text)]):
            assert line
            if above and not wraps_into(above, line):
                text += " "
            elif above and self._spacing.is_hyphenated(above, line):
                text, boxes[-1] = text[:-1], replace(boxes[-1], end=len(text) - 1)
            elif above:
                text += self._spacing.between(above, line)
            boxes.append(LineBox(len(text), len(text) + len(line.text), self._pages[line.page - 1].box(line)))
            text += line.text
        return text, tuple(boxes)
