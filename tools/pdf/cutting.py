"""Cutting the body into sections at its headings."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tools.documents import Figure, ParsedPdf, Section, SectionKind
from tools.pdf.cover import document_title, effective_date
from tools.pdf.entries import Entry
from tools.pdf.flow import flow
from tools.pdf.headings import Body, Heading, Rank
from tools.pdf.numbering import division_unit
from tools.pdf.outline import Outline
from tools.pdf.pages import Line, Page, Pdf, Rect

MOST_ENTRIES_NAMED = 5
CAPTION_REACH = 3  # ems
_CAPTION = re.compile(
    r"\W?\s*(?:그림|도표|사진|figure|fig\.|chart|diagram|exhibit)\s*\d|[<\[【〈].{2,40}[>\]】〉]$", re.I
)


def cut(pdf: Pdf, outline: Outline) -> ParsedPdf:
    """With no headings, each page that has text is a section."""
    body = Body(pdf, set(outline.toc_pages) if outline.headings else ())
    title = document_title(pdf, outline.headings)
    figures = _figures_by_line(body)
    sections = _at_headings(body, outline.headings, title, figures) if outline.headings else _by_page(body, figures)
    return ParsedPdf(
        title=title,
        page_labels=tuple(page.label for page in pdf.pages),
        sections=tuple(sections),
        toc_pages=outline.toc_pages,
        effective_date=effective_date(pdf),
        warnings=(*pdf.warnings, *_not_found(outline.missing)),
    )


def _at_headings(
    body: Body, headings: Sequence[Heading], title: str, figures: dict[int, list[Figure]]
) -> Iterator[Section]:
    if headings[0].start:
        opening = range(headings[0].start)
        yield _section(body, (title,), "front_matter", opening, body.lines[: opening.stop], figures)
    contracts = [h.start for h in headings if h.rank == Rank.ARTICLE]
    stack: list[Heading] = []
    for heading, following in pairwise([*headings, None]):
        assert heading
        stack[heading.depth :] = [heading]
        covered = range(heading.start, following.start if following else len(body.lines))
        lines = _after_title(body.lines[heading.last], heading.split) + body.lines[heading.last + 1 : covered.stop]
        kind = _kind(stack, is_policy=bool(contracts))
        yield _placed(_section(body, tuple(h.title for h in stack), kind, covered, lines, figures), stack)


def _by_page(body: Body, figures: dict[int, list[Figure]]) -> Iterator[Section]:
    start = 0
    for number, group in groupby(body.lines, key=lambda line: line.page):
        lines = list(group)
        yield _section(body, (f"p.{number}",), "page", range(start, start + len(lines)), lines, figures)
        start += len(lines)


def _section(
    body: Body,
    path: tuple[str, ...],
    kind: SectionKind,
    covered: range,
    lines: list[Line],
    figures: dict[int, list[Figure]],
) -> Section:
    content = flow(lines, body.pages, body.spacing)
    shown = tuple(figure for index in covered if index in figures for figure in figures[index])
    last_page = max([body.lines[covered[-1]].page, *(figure.box.page for figure in shown)])
    return Section(
        path=path,
        kind=kind,
        page_start=body.lines[covered.start].page,
        page_end=last_page,
        text=content.text,
        level_1=path[0],
        lines=content.boxes,
        figures=shown,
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


def _placed(section: Section, stack: list[Heading]) -> Section:
    jo = stack[-1].title if stack[-1].rank == Rank.ARTICLE else ""
    above = [heading.title for heading in (stack[:-1] if jo else stack)]
    kwan = next((title for title in above if division_unit(title) == "관"), "")
    if kwan and not jo and kwan != section.title:
        kwan = ""  # a topic inside a 관: the title must be the most specific of the five fields
    levels = [title for title in above if title != kwan]
    first, second, third = [*levels[:2], *levels[2:][-1:], "", "", ""][:3]
    scope = max((depth for depth, heading in enumerate(stack, 1) if heading.opens_scope), default=0)
    return replace(section, scope=section.path[:scope], level_1=first, level_2=second, level_3=third, kwan=kwan, jo=jo)


def _kind(stack: list[Heading], *, is_policy: bool) -> SectionKind:
    for heading in reversed(stack):
        if heading.family in ("appendix", "addendum", "statute"):
            return heading.family
        if heading.family in ("main", "rider") and heading.opens_scope:
            break
    in_terms = any(heading.family in ("main", "rider") or heading.rank > Rank.CONTRACT for heading in stack)
    return "body" if in_terms or not is_policy else "front_matter"


def _figures_by_line(body: Body) -> dict[int, list[Figure]]:
    """Each figure goes with the line above it."""
    figures = defaultdict(list)
    for page in body.pages:
        if not page.pictures or not body.lines:
            continue
        first, stop = (
            bisect(body.lines, number, key=lambda line: line.page) for number in (page.number - 1, page.number)
        )
        for picture in page.pictures if first < stop or not page.lines else ():
            above = [i for i in range(first, stop) if _is_above(body.lines[i], picture)]
            figures[max(above, default=max(0, first - 1) if first == stop else first)].append(
                Figure(page.box(picture), _caption(page, picture))
            )
    return figures


def _is_above(line: Line, picture: Rect) -> bool:
    return line.y0 < picture.y0 and line.left < picture.x1 and max(line.margin, line.x1) > picture.x0


def _caption(page: Page, picture: Rect) -> str:
    def distance(line: Line) -> float:
        return min(abs(line.y0 - picture.y1), abs(picture.y0 - line.y1))

    near = [
        line
        for line in page.lines
        if distance(line) < CAPTION_REACH * line.size and line.left < picture.x1 and _CAPTION.match(line.text)
    ]
    return min(near, key=distance).text if near else ""


def _not_found(entries: Sequence[Entry]) -> tuple[str, ...]:
    if not entries:
        return ()
    rest = len(entries) - MOST_ENTRIES_NAMED
    titles = "; ".join(entry.title for entry in entries[:MOST_ENTRIES_NAMED]) + (
        f"; and {rest} more" if rest > 0 else ""
    )
    return (f"Listed in the contents but not found as a heading, so not made a section: {titles}",)
