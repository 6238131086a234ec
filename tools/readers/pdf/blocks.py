"""Cutting the body into sections at its headings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tools.document.model import ParsedPdf, Section, SectionKind, three_levels
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.cover import document_title, effective_date
from tools.readers.pdf.headings.body import Body, PrintedHeading, Rank
from tools.readers.pdf.headings.outline import Outline
from tools.readers.pdf.page.footnotes import footnotes_by_line
from tools.readers.pdf.page.pictures import figures_by_line
from tools.readers.pdf.pages import Line, Pdf
from tools.readers.pdf.paragraphs.flow import flow

MOST_ENTRIES_NAMED = 5


def cut(pdf: Pdf, outline: Outline) -> ParsedPdf:
    """With no headings, each page that has text is a section."""
    cutter = _Cutter(Body(pdf, set(outline.toc_pages) if outline.headings else ()))
    title = document_title(pdf, outline.headings)
    return ParsedPdf(
        title=title,
        page_labels=tuple(page.label for page in pdf.pages),
        sections=tuple(cutter.at_headings(outline.headings, title) if outline.headings else cutter.by_page()),
        toc_pages=outline.toc_pages,
        effective_date=effective_date(pdf),
        warnings=(*pdf.warnings, *_not_found(outline.missing)),
    )


class _Cutter:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.figures = figures_by_line(body.pages, body.lines)
        self.footnotes = footnotes_by_line(body.pages, body.lines)

    def at_headings(self, headings: Sequence[PrintedHeading], title: str) -> Iterator[Section]:
        lines = self.body.lines
        if opening := range(headings[0].start):
            yield self._section((title,), "front_matter", opening, lines[: opening.stop])
        is_policy = any(heading.opens_scope and heading.family != "other" for heading in headings)
        stack: list[PrintedHeading] = []
        for heading, stop in zip(headings, [*(h.start for h in headings[1:]), len(lines)], strict=True):
            stack[heading.depth :] = [heading]
            own = _after_title(lines[heading.last], heading.split) + lines[heading.last + 1 : stop]
            path = tuple(h.title for h in stack)
            yield _placed(self._section(path, _kind(stack, is_policy), range(heading.start, stop), own), stack)

    def by_page(self) -> Iterator[Section]:
        start = 0
        for number, group in groupby(self.body.lines, key=lambda line: line.page):
            lines = list(group)
            yield self._section((f"p.{number}",), "page", range(start, start + len(lines)), lines)
            start += len(lines)

    def _section(self, path: tuple[str, ...], kind: SectionKind, covered: range, own: list[Line]) -> Section:
        body = self.body
        notes = [line for index in covered for line in self.footnotes.get(index, ())]
        figures = tuple(figure for index in covered for figure in self.figures.get(index, ()))
        content = flow(own + notes, body.pages, body.spacing)
        return Section(
            path=path,
            kind=kind,
            page_start=body.lines[covered.start].page,
            page_end=max([body.lines[covered[-1]].page, *(figure.box.page for figure in figures)]),
            text=content.text,
            level_1=path[0],
            lines=content.boxes,
            figures=figures,
            has_table=content.has_table,
        )


def _after_title(line: Line, split: int) -> list[Line]:
    """The part of a heading's line that is already its text."""
    rest = line.text[split:].lstrip(" :")
    if not rest:
        return []
    skipped = _width(line.text[: -len(rest)]) / _width(line.text)
    return [replace(line, text=rest, lead=0, cells=(), x0=line.x0 + skipped * (line.x1 - line.x0))]


def _width(text: str) -> int:
    return sum(1 if letter.isascii() else 2 for letter in text)


def _placed(section: Section, stack: list[PrintedHeading]) -> Section:
    jo = stack[-1].title if stack[-1].rank == Rank.ARTICLE else ""
    above = [heading.title for heading in (stack[:-1] if jo else stack)]
    kwan = next((heading.title for heading in stack if heading.rank == Rank.KWAN), "")
    if kwan and not jo and kwan != section.title:
        kwan = ""  # a topic inside a 관: the title must be the most specific of the five fields
    first, second, third = three_levels([title for title in above if title != kwan])
    scope = max((depth for depth, heading in enumerate(stack, 1) if heading.opens_scope), default=0)
    return replace(section, scope=section.path[:scope], level_1=first, level_2=second, level_3=third, kwan=kwan, jo=jo)


def _kind(stack: list[PrintedHeading], is_policy: bool) -> SectionKind:
    for heading in reversed(stack):
        if heading.family == "front":
            return "front_matter"
        if heading.family in ("appendix", "addendum", "statute"):
            return heading.family
        if heading.family in ("main", "rider") and heading.opens_scope:
            break
    in_terms = any(heading.family in ("main", "rider") or heading.rank > Rank.CONTRACT for heading in stack)
    return "body" if in_terms or not is_policy else "front_matter"


def _not_found(entries: Sequence[Entry]) -> tuple[str, ...]:
    if not entries:
        return ()
    rest = len(entries) - MOST_ENTRIES_NAMED
    titles = "; ".join(entry.title for entry in entries[:MOST_ENTRIES_NAMED]) + (
        f"; and {rest} more" if rest > 0 else ""
    )
    return (f"Listed in the contents but not found as a heading, so not made a section: {titles}",)
