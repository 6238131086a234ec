"""Printed lines as a section's text: a paragraph, an item or a Markdown row on each line, with every piece's box."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tools.document.geometry import LineBox
from tools.readers.pdf.pages import Line, Page
from tools.readers.pdf.paragraphs.word_spaces import Spacing
from tools.readers.pdf.paragraphs.wraps import ends_sentence, is_full, starts_item, wraps_into

HEADER_LENGTH = 40  # characters

Row = tuple[tuple[Line, ...], ...]


@dataclass(frozen=True, slots=True)
class Flow:
    text: str
    boxes: tuple[LineBox, ...]
    has_table: bool


def flow(lines: Sequence[Line], pages: Sequence[Page], spacing: Spacing) -> Flow:
    writer = _Writer(pages, spacing)
    lines = _with_cut_cells_as_text(_without_repeated_headers(lines))
    has_table = any(line.tabular for line in lines)
    for columns, group in groupby(lines, key=lambda line: len(line.cells)):
        run = list(group)
        if not columns:
            writer.write_text(run)
        elif len(run) == 1 and columns == 2:  # a labelled box, or the header of long cells
            for cell in run[0].cells:
                writer.write_text(cell, anew=True)
        else:
            writer.write_table(_join_cut_rows(run))
            has_table = True
    return Flow("".join(writer.parts), tuple(writer.boxes), has_table)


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
        self.parts: list[str] = []
        self.boxes: list[LineBox] = []
        self._pages, self._spacing = pages, spacing
        self._length = 0
        self._last: Line | None = None
        self._header: Row = ()

    def write_text(self, lines: Sequence[Line], *, anew: bool = False) -> None:
        if anew:
            self._last = None
        for line in lines:
            if self._last and self._last.boxed == line.boxed and wraps_into(self._last, line):
                self._wrap(self._last, line)
            elif line.text:
                self._break()
            self._write(line, line.text)

    def write_table(self, rows: list[Row]) -> None:
        # After a row too long for Markdown the table goes on under its own header, not under its next row.
        resumes = self._last is not None and self._last.tabular and len(self._header) == len(rows[0])
        if resumes:
            rows = [self._header, *rows]
        self._header = rows[0]
        filled = [any(row[column] for row in rows) for column in range(len(rows[0]))]
        boxed = len(self.boxes)
        for number, row in enumerate(rows):
            self._break()
            for cell, used in zip(row, filled, strict=True):
                if used:
                    self._add("| ")
                    self._write_cell([line for line in cell if line.text])
                    self._add(" ")
            self._add("|")
            if number == 0:
                del self.boxes[boxed if resumes else len(self.boxes) :]
                self._add("\n" + "| --- " * sum(filled) + "|")
        self._last = None

    def _write_cell(self, lines: list[Line]) -> None:
        for above, line in pairwise([None, *lines]):
            assert line
            if above and wraps_into(above, line):
                self._wrap(above, line)
            elif above:
                self._add(" ")
            self._write(line, line.text.replace("|", r"\|"))

    def _wrap(self, line: Line, after: Line) -> None:
        if self._spacing.is_hyphenated(line, after):
            self.parts[-1] = self.parts[-1][:-1]
            self._length -= 1
            self.boxes[-1] = LineBox(self.boxes[-1].start, self._length, self.boxes[-1].box)
        else:
            self._add(self._spacing.between(line, after))

    def _break(self) -> None:
        if self._length:
            self._add("\n")

    def _write(self, line: Line, text: str) -> None:
        if text:
            self.boxes.append(LineBox(self._length, self._length + len(text), self._pages[line.page - 1].box(line)))
            self._add(text)
            self._last = line

    def _add(self, text: str) -> None:
        self.parts.append(text)
        self._length += len(text)
