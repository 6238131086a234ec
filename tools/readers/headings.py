"""The headings of Korean terms in a text file, and what a section's headings say about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tools.document.model import Section, SectionKind, three_levels
from tools.document.tables import is_table_row

CONTRACT = re.compile(r"(?!제\s*\d+\s*[조관]).{0,60}(?:보통약관|특별약관|특약)")
PART = re.compile(r"제\s*\d+\s*(?P<unit>[편장절관])(?:\s+[^.]{1,50})?")
ARTICLE = re.compile(
    r"제\s*\d+\s*조(?:\s*의\s*\d+)?\s*[(\[【](?:[^()\[\]【】]|\([^()]*\)){1,80}[)\]】]"
    # A sentence can open with a reference to an article, but then a particle or a paragraph's number follows.
    r"(?![가-힣,]|\s+(?:의|에|에서|및|또는|내지)\s|\s+제\s*\d+\s*[항호])"
)
APPENDIX = re.compile(r"(?:[\[【<(]\s*(?:별표|부표|붙임)\s*\d*\s*[\]】>)]|(?:별표|부표)\s*\d+\.?)(?:\s[^.]{1,50})?")
ADDENDUM = re.compile(r"부\s*칙(?:\s*[(<].{1,40})?")
LEVELS = {"contract": 1, "편": 2, "장": 3, "절": 4, "관": 5, "article": 6}


@dataclass(frozen=True, slots=True)
class Heading:
    """It takes up `lines[start:end]`; `rest` is text that follows it on its last line."""

    level: int
    title: str
    start: int
    end: int
    rest: str = ""


def legal_headings(lines: Sequence[str]) -> list[Heading]:
    """Contracts, parts, articles and appendices; none in a text that has no article."""
    headings = list(_headings([line.strip() for line in lines]))
    return headings if any(heading.level == LEVELS["article"] for heading in headings) else []


def section_under(path: tuple[str, ...], text: str) -> Section:
    """A text file counts as one long page."""
    scopes = [depth for depth, title in enumerate(path, 1) if CONTRACT.fullmatch(title) or ADDENDUM.fullmatch(title)]
    jo = next((title for title in path if re.match(r"제\s*\d+\s*조", title)), "")
    kwan = next((title for title in path if re.match(r"제\s*\d+\s*관", title)), "")
    level_1, level_2, level_3 = three_levels([title for title in path if title not in (jo, kwan)])
    return Section(
        path=path,
        kind=_kind(path),
        page_start=1,
        page_end=1,
        text=text,
        scope=path[: max(scopes, default=0)],
        level_1=level_1,
        level_2=level_2,
        level_3=level_3,
        kwan=kwan,
        jo=jo,
        has_table=any(map(is_table_row, text.split("\n"))),
    )


def _headings(lines: Sequence[str]) -> Iterator[Heading]:
    for number, line in enumerate(lines):
        if article := ARTICLE.match(line):
            yield Heading(LEVELS["article"], article[0], number, number + 1, line[article.end() :].strip())
        elif part := PART.fullmatch(line):
            yield Heading(LEVELS[part["unit"]], line, number, number + 1)
        elif APPENDIX.fullmatch(line) or ADDENDUM.fullmatch(line) or _opens_contract(lines, number):
            yield Heading(LEVELS["contract"], line, number, number + 1)


def _opens_contract(lines: Sequence[str], number: int) -> bool:
    """A list item can name a rider too, but no first article follows it."""
    below = next(filter(None, lines[number + 1 : number + 5]), "")
    return bool(CONTRACT.fullmatch(lines[number]) and re.match(r"제\s*1\s*[편장절관조]", below))


def _kind(path: Sequence[str]) -> SectionKind:
    if any(map(APPENDIX.fullmatch, path)):
        return "appendix"
    return "addendum" if any(map(ADDENDUM.fullmatch, path)) else "body"
