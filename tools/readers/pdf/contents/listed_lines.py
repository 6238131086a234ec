"""The lines of a page read as a list of titles and page numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tools.domain.contracts import family_of
from tools.readers.pdf.page.reading_order import in_reading_order
from tools.readers.pdf.pages import Line, Page
from tools.readers.pdf.paragraphs.wraps import is_full, starts_item
from tools.text.names import letters
from tools.text.numbering.headings import article_number, division_unit, is_bare_unit

TITLE_WITHIN = 6  # lines from the top of the page
WRAPPED_LINES = 3
NUMBERS_ON_THE_LEFT = 0.6  # of the lines
_PAGE = r"(?:[Pp]\.?\s?)?((?:[가-힣A-Z]{1,4}-)?\d{1,4}(?:\s?[-–~]\s?\d{1,4})?|(?<![A-Za-z])[ivxl]{1,6})\s?(?:쪽|[Pp])?"
_LEADER = r"[\s.·ㆍ․‥…⋯∙•_\-–—─━┈|┃│/]"
_NUMBER_LAST = re.compile(rf"(?:^|{_LEADER}|(?<=[)\]】]))(?<![\d][.-]){_PAGE}$")
_LEADER_LAST = re.compile(rf"{_LEADER}+$")
_DOTS = re.compile(r"(?:[.·ㆍ․‥…⋯∙_\-─┈] ?){4}")
_NUMBER_FIRST = re.compile(r"(\d{1,4})\s+(?=\S)")
_CONTENTS_TITLE = re.compile(r"(?:목차|차례|目次|contents?)(?:계속|continued)?$")
_CONTENTS_HINT = re.compile(r"[차次]|c\s?o\s?n\s?t", re.IGNORECASE)
_FINDER_TITLE = re.compile(r"색인|찾아보기|가나다|상황별|법령별|법규별|쉽게찾기|표목차|그림목차|^index$|^listof")
_PROSE = re.compile(r"(?:니다|[한된있없]다|세요)\s?\.|[a-z]{2}\. [A-Z][a-z]+ [a-z]+ [a-z]|(?: [a-z]+){6}\.$")


@dataclass(slots=True)
class Listed:
    title: str
    page: str
    line: Line  # its first

    @property
    def is_structural(self) -> bool:
        """Worded as a policy's headings are, so it needs no page number to look like an entry."""
        title = self.title
        return bool(article_number(title) or division_unit(title)) or family_of(title) not in ("other", "statute")


@lru_cache(maxsize=16_384)  # riders repeat many lines
def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text)) and not _DOTS.search(text)


def has_leader(text: str) -> bool:
    """Whether dots lead from a title to a page number."""
    return bool(_DOTS.search(text) and split_page_number(text)[1])


def is_contents_title(text: str) -> bool:
    return (
        len(text) < 60
        and bool(_CONTENTS_HINT.search(text) and _CONTENTS_TITLE.search(letters(text)))
        and not is_finder_title(text)
    )


def is_finder_title(text: str) -> bool:
    """An index or a question finder lists pages too, but not in the book's order."""
    return len(text) < 60 and bool(_FINDER_TITLE.search(letters(text)))


def split_page_number(text: str) -> tuple[str, str]:
    match = _NUMBER_LAST.search(text, max(0, len(text) - 24))
    title = text[: match.start()] if match else text
    if not match and not _DOTS.search(text):
        return text, ""
    leader = _LEADER_LAST.match(title, len(title.rstrip(" .·ㆍ․‥…⋯∙•_-–—─━┈|┃│/")))
    return title[: leader.start()] if leader else title, match[1] if match else ""


def read_listing(page: Page) -> list[Listed]:
    """Wrapped titles are joined, and a number printed a little above or below its title is given to it."""
    lines = [line for row in page.lines for line in _without_cells(row)]
    on_left = [_NUMBER_FIRST.match(line.text) for line in lines]
    pairs = [split_page_number(line.text) for line in lines]
    if sum(map(bool, on_left)) > max(NUMBERS_ON_THE_LEFT * len(lines), 2 * sum(bool(number) for _, number in pairs)):
        pairs = [(m.string[m.end() :], m[1]) if m else (x.text, "") for m, x in zip(on_left, lines, strict=True)]
    items: list[Listed] = []
    above, stray = None, None
    for line, (title, number) in zip(lines, pairs, strict=True):
        if not letters(title):
            if above and items and not items[-1].page and line.y0 < above.y1 + line.size / 2:
                items[-1].page = number
            else:
                stray = Listed("", number, line)
            continue
        if above and _continues(items[-1], above, Listed(title, number, line)):
            items[-1].title += " " + title
            items[-1].page = items[-1].page or number
        else:
            items.append(Listed(title, number or (stray.page if stray and line.y0 < stray.line.y1 else ""), line))
        above, stray = line, None
    return items


def _without_cells(row: Line) -> list[Line]:
    """Contents that are ruled like a table often have many entries between two rules."""
    if not any(len(cell) > 1 and _is_listing(cell) for cell in row.cells):
        return [row]
    return in_reading_order([replace(line) for cell in row.cells for line in cell])


def _is_listing(lines: Sequence[Line]) -> bool:
    return all(split_page_number(line.text)[1] for line in lines) or len(lines) > WRAPPED_LINES


def _continues(item: Listed, above: Line, rest: Listed) -> bool:
    line = rest.line
    if is_contents_title(item.title) or above.cells or not 0 < line.y0 - above.y0 < 2 * line.size:
        return False
    if line.style.bold != above.style.bold and not is_bare_unit(item.title):
        return False
    if starts_item(line.text) or article_number(line.text) or division_unit(line.text):
        return False
    if item.page:  # with numbers on the left, the second line is the one without
        return bool(_NUMBER_FIRST.match(item.line.text)) and not rest.page and line.x0 > item.line.x0 + line.size
    if is_bare_unit(item.title):
        return not rest.page or line.size >= above.size
    if item.title.count("(") > item.title.count(")"):
        return True
    if family_of(item.title) in ("rider", "main") and not line.text.startswith("("):
        return False
    wide = above.x1 - above.left > 0.7 * (above.margin - above.left)
    return line.x0 > above.x0 - 1 and (is_full(above, line) or wide) and bool(rest.page or line.x0 > above.x0 + 1)


def listing_part(page: Page) -> Page:
    span = _listing_span(page.lines)
    return replace(page, lines=page.lines[span.start : span.stop])


def lines_outside_listing(page: Page) -> list[Line]:
    """The text that shares a page with the contents, above or below them."""
    span = _listing_span(page.lines)
    return page.lines[: span.start] + page.lines[span.stop :]


def _listing_span(lines: list[Line]) -> range:
    prose = [index for index, line in enumerate(lines) if is_prose(line.text)]
    numbered = [index for index, line in enumerate(lines) if split_page_number(line.text)[1]]
    title = next((index for index, line in enumerate(lines) if is_contents_title(line.text)), None)
    led = [index for index in numbered if has_leader(lines[index].text)]
    listed = numbered if len(numbered) > 2 else [] if title is None else [title]
    if title is None and led and len(prose) > 1 and led[-1] < prose[0]:
        return range(led[-1] + 1)  # the last few entries, above other text
    if not listed:
        return range(_heading_above(lines, prose[0]) if prose else len(lines))
    start = (
        title if title is not None and title <= listed[0] else max((i + 1 for i in prose if i < listed[0]), default=0)
    )
    after = next((index for index in prose if index > listed[-1]), None)
    return range(start, len(lines) if after is None else max(listed[-1] + 1, _heading_above(lines, after)))


def _heading_above(lines: list[Line], index: int) -> int:
    """Where the text that `index` is in begins, headings included."""
    while index and is_full(lines[index - 1], lines[index]) and not article_number(lines[index].text):
        index -= 1
    if index and not article_number(lines[index].text) and article_number(lines[index - 1].text):
        index -= 1
    if index and division_unit(lines[index - 1].text) and article_number(lines[index].text):
        index -= 1
    if index and lines[index - 1].size > lines[index].size:
        index -= article_number(lines[index].text) is not None or bool(division_unit(lines[index].text))
    return index
