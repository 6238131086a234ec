"""A PDF's lines as blocks, once its headings are known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tools.core.progress import OnProgress, ignore_progress
from tools.document.blocks import Block, Content, Heading
from tools.readers.pdf.contents.layout_engine import find_contents_pages, read_entries
from tools.readers.pdf.cover import imprint_of
from tools.readers.pdf.flaws import doubtful_pages
from tools.readers.pdf.headings.body import Body, PrintedHeading
from tools.readers.pdf.headings.outline import Outline, locate
from tools.readers.pdf.page.footnotes import footnotes_by_line
from tools.readers.pdf.page.pictures import figures_by_line
from tools.readers.pdf.pages import Line, Pdf
from tools.readers.pdf.paragraphs.flow import flow
from tools.readers.pdf.reader import read_pdf


def content_of(pdf: Pdf, outline: Outline) -> Content:
    """With no headings, no paragraph runs from one page to the next, since each page will be a section."""
    reader = _Reader(Body(pdf, set(outline.toc_pages) if outline.headings else ()))
    return Content(
        pdf.name,
        tuple(reader.under_headings(outline.headings) if outline.headings else reader.by_page()),
        nesting="rank" if outline.has_articles else "type",
        imprint=imprint_of(pdf),
        page_labels=tuple(page.label for page in pdf.pages),
        doubtful_pages=doubtful_pages(pdf.pages),
        warnings=pdf.warnings,
    )


def read_by_layout(content: bytes, *, name: str, progress: OnProgress = ignore_progress) -> Content:
    """All of toc_parser's stages in one call, with the layout engine. Raises `InputError` for a file it cannot use."""
    pdf = read_pdf(content, name=name, progress=progress)
    toc_pages = find_contents_pages(pdf)
    return content_of(pdf, locate(pdf, toc_pages=toc_pages, entries=read_entries(pdf, toc_pages)))


class _Reader:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.pictures = figures_by_line(body.pages, body.lines)
        self.footnotes = footnotes_by_line(body.pages, body.lines)

    def under_headings(self, headings: Sequence[PrintedHeading]) -> Iterator[Block]:
        lines = self.body.lines
        yield from self._blocks(range(headings[0].start), lines[: headings[0].start])
        for heading, stop in zip(headings, [*(h.start for h in headings[1:]), len(lines)], strict=True):
            yield Heading(
                heading.title,
                rank=heading.rank,
                family=heading.family,
                opens_contract=heading.opens_contract,
                listed_as=heading.entry.path if heading.entry else (),
                page=lines[heading.start].page,
                page_end=lines[heading.last].page,
            )
            own = _after_title(lines[heading.last], heading.split) + lines[heading.last + 1 : stop]
            yield from self._blocks(range(heading.start, stop), own)

    def by_page(self) -> Iterator[Block]:
        start = 0
        for _, group in groupby(self.body.lines, key=lambda line: line.page):
            lines = list(group)
            yield from self._blocks(range(start, start + len(lines)), lines)
            start += len(lines)

    def _blocks(self, covered: range, own: list[Line]) -> Iterator[Block]:
        notes = [line for index in covered for line in self.footnotes.get(index, ())]
        yield from flow(own + notes, self.body.pages, self.body.spacing)
        yield from (picture for index in covered for picture in self.pictures.get(index, ()))


def _after_title(line: Line, split: int) -> list[Line]:
    """The part of a heading's line that is already its text."""
    rest = line.text[split:].lstrip(" :")
    if not rest:
        return []
    skipped = _width(line.text[: -len(rest)]) / _width(line.text)
    return [replace(line, text=rest, lead=0, cells=(), x0=line.x0 + skipped * (line.x1 - line.x0))]


def _width(text: str) -> int:
    return sum(1 if letter.isascii() else 2 for letter in text)
