"""The layout engine: which pages are the contents, and what they list."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from rapidfuzz import fuzz

from tools.document.model import three_levels
from tools.domain.contracts import family_of, part_family
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.contents.listed_lines import (
    TITLE_WITHIN,
    Listed,
    has_leader,
    is_contents_title,
    is_finder_title,
    is_prose,
    listing_part,
    read_listing,
)
from tools.readers.pdf.pages import Page, Pdf
from tools.text.names import letters
from tools.text.numbering.grammar import DIVISIONS
from tools.text.numbering.headings import (
    article_number,
    division_unit,
    numbering_holds,
    unit_depth,
    without_list_number,
)

MOST_PROSE = 0.2  # of a contents page's lines
ENTRY_SHARE = 0.5
FEWEST_TITLED, FEWEST_UNTITLED, FEWEST_CONTINUED = 3, 8, 2
ASCENDING_SHARE = 0.8
FOUND_SHARE = 0.5
SAMPLED = 12
FEWEST_BOOKMARKS = 5
TRUE_BOOKMARKS = 0.8
SIMILAR = 85
SAME_SIZE = 0.06
_LIST_END = re.compile(r"[\divxl]\W?[쪽p]?$|약관|특약")
_LIST_START = re.compile(r"\W?(?:\d+ |제\s?\d|별\s?표)")
_INDEX_LETTER = re.compile(r"\W*[ㄱ-ㅎ]\W*")
_UNIT_LAST = re.compile(r" (Article|Section|Clause)$")
_DECIMAL = re.compile(r"\d+((?:[.-]\d+)*)[.)]?\s")


def find_contents_pages(pdf: Pdf) -> list[int]:
    """Wherever they are: the main contents, and those of the riders or of one contract."""
    found: list[int] = []
    in_finder = False
    starts = _LineStarts(pdf)
    for page in pdf.pages:
        if page.number - 1 in found[-1:] and _goes_on(page):
            found.append(page.number)
            continue
        if sum(is_prose(line.text) for line in page.lines) > max(1, MOST_PROSE * len(page.lines)):
            titled = any(is_contents_title(line.text) for line in page.lines)
            if not titled:
                in_finder = False
                continue
        elif not (in_finder or _may_list(page)):
            continue
        items = read_listing(page)
        titled = any(is_contents_title(item.title) for item in items if not item.page)
        finder = any(is_finder_title(item.title) for item in items[:TITLE_WITHIN] if not item.page)
        finder |= sum(bool(_INDEX_LETTER.fullmatch(line.text)) for line in page.lines) > 2
        continued = page.number - 1 in found[-1:]
        finder_goes_on = in_finder and _share_of_entries(items) >= ENTRY_SHARE and not _lists_first_articles(items)
        in_finder = not titled and (finder or finder_goes_on)
        if not in_finder and _is_contents(items, titled, continued) and starts.has_most(page, items):
            # The title and a few entries may be on the page before, among other things.
            before = pdf.pages[max(0, page.number - 2)]
            if (
                not (titled or continued)
                and before is not page
                and any(is_contents_title(x.text) for x in before.lines)
            ):
                found.append(before.number)
            found.append(page.number)
    gaps = [number + 1 for number, later in pairwise(found) if later == number + 2 and _is_list(pdf.pages[number])]
    return sorted(found + gaps)


def _is_list(page: Page) -> bool:
    """Enough for a page between two of the contents."""
    texts = [line.text for line in page.lines]
    return len(texts) > FEWEST_UNTITLED and not any(is_prose(text) or is_finder_title(text) for text in texts)


def _goes_on(page: Page) -> bool:
    """Whether the page opens with entries and their leaders, as the end of the contents does, whatever follows."""
    top = [line.text for line in page.lines[:TITLE_WITHIN]]
    first = next((index for index, text in enumerate(top) if has_leader(text)), None)
    return first is not None and not any(
        is_prose(text) or is_finder_title(text) or _INDEX_LETTER.fullmatch(text) for text in top[:first]
    )


def _lists_first_articles(items: list[Listed]) -> bool:
    """A finder picks articles out. The contents list them all, from the first."""
    numbers = [number.number for item in items if (number := article_number(item.title))]
    return numbers[:FEWEST_UNTITLED] == list(range(1, FEWEST_UNTITLED + 1))


def _may_list(page: Page) -> bool:
    """A quick look, to spare most pages a closer one."""
    listed = sum(bool(_LIST_END.search(line.text[-12:]) or _LIST_START.match(line.text)) for line in page.lines)
    return listed >= ENTRY_SHARE / 2 * len(page.lines) or any(is_contents_title(line.text) for line in page.lines)


def _entry_like(items: list[Listed]) -> list[Listed]:
    return [item for item in items if (item.page or item.is_structural) and not is_prose(item.title)]


def _share_of_entries(items: list[Listed]) -> float:
    return len(_entry_like(items)) / max(1, len(items))


def _is_contents(items: list[Listed], titled: bool, continued: bool) -> bool:
    entries = _entry_like(items)
    numbers = [int(match[0]) for item in entries if (match := re.match(r"\d+", item.page))]
    if (
        not titled
        and len(numbers) > 3
        and sum(a <= b for a, b in pairwise(numbers)) < ASCENDING_SHARE * (len(numbers) - 2)
    ):
        return False
    if titled:
        return len(entries) >= FEWEST_TITLED or (len(items) > FEWEST_UNTITLED and not numbers)
    if continued:
        return len(entries) >= FEWEST_CONTINUED and len(entries) >= ENTRY_SHARE * len(items)
    articles = [number.number for item in entries if (number := article_number(item.title))]
    counted = sum(b == a + 1 for a, b in pairwise(articles)) >= ASCENDING_SHARE * (len(articles) - 2)
    return len(entries) >= FEWEST_UNTITLED and len(entries) >= 1.4 * ENTRY_SHARE * len(items) and counted


class _LineStarts:
    """A table of rates also has rising numbers at its right, but its titles start no lines elsewhere."""

    LETTERS = 6

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._last_page: dict[str, int] = {}

    def has_most(self, page: Page, items: list[Listed]) -> bool:
        if any(is_contents_title(item.title) for item in items) and len(_entry_like(items)) >= FEWEST_TITLED:
            return True
        if not self._last_page:
            starts = {line.text[:30]: line.page for other in self._pdf.pages for line in other.lines if not line.cells}
            self._last_page = {self._key(text): page for text, page in sorted(starts.items(), key=itemgetter(1))}
        entries = _entry_like(items) or items
        later = sum(self._last_page.get(self._key(item.title), 0) > page.number for item in entries)
        dotted = sum(len(item.line.text) > len(item.title) + len(item.page) + 4 for item in entries if item.page)
        return max(later, dotted) >= FOUND_SHARE * len(entries)

    def _key(self, text: str) -> str:
        return letters(without_list_number(text[:30]))[: self.LETTERS]


def read_entries(pdf: Pdf, toc_pages: Sequence[int]) -> list[Entry]:
    """From the bookmarks instead, when they are true to the pages and list at least as much."""
    items = [
        item
        for page in pdf.pages
        if page.number in toc_pages
        for item in read_listing(listing_part(page))
        if len(letters(item.title)) > 1 and not is_prose(item.title) and not item.line.aside
        if not (is_contents_title(item.title) or (is_finder_title(item.title) and not item.page))
    ]
    _put_numbers_first(items)
    bookmarked = _bookmark_entries(pdf)
    if len(bookmarked) >= TRUE_BOOKMARKS * len(items):
        return bookmarked
    entries, stack = [], list[Listed]()
    for item in items:
        while stack and not _holds(stack[-1], item):
            stack.pop()
        stack.append(item)
        entries.append(_entry([item.title for item in stack], item.page))
    return entries


def _put_numbers_first(items: Sequence[Listed]) -> None:
    """Some contents give an article's number in the place of its page: "Grace Period   Article 2"."""
    numbered = [(item, unit) for item in items if item.page and (unit := _UNIT_LAST.search(item.title))]
    for item, unit in numbered if len(numbered) >= ENTRY_SHARE * len(items) else ():
        item.title, item.page = f"{unit[1]} {item.page} {item.title[: unit.start()]}", ""


def _entry(path: Sequence[str], page: str) -> Entry:
    jo = path[-1] if article_number(path[-1]) else ""
    kwan = next((title for title in path if division_unit(title) == "관"), "")
    levels = [title for title in path if title not in (jo, kwan)]
    if kwan and path[-1] not in (jo, kwan):
        levels, kwan = list(path), ""  # a topic inside a 관 must stay the entry's own title
    return Entry(*three_levels(levels), kwan, jo, page)


def _is_centred(item: Listed) -> bool:
    line = item.line
    before, after = line.x0 - line.left, line.margin - line.x1
    return not item.page and before > 3 * line.size and abs(before - after) < before / 2


def _holds(upper: Listed, lower: Listed) -> bool:
    """By what the titles say, then by their type, then by their indents."""
    if (by_name := _holds_by_name(upper.title, lower.title)) is not None:
        return by_name
    if (by_number := numbering_holds(upper.title, lower.title)) is not None and "-" not in lower.title[:5]:
        return by_number
    if unit_depth(upper.title) is not None and not upper.page and (lower.page == "" or _is_centred(upper)):
        return True
    if _is_centred(upper) or _is_centred(lower):
        return not _is_centred(lower)
    if abs(upper.line.size - lower.line.size) > SAME_SIZE * lower.line.size:
        return upper.line.size > lower.line.size
    if upper.line.style.bold != lower.line.style.bold:
        return upper.line.style.bold
    one, other = _DECIMAL.match(upper.title), _DECIMAL.match(lower.title)
    if one and other:
        return len(re.findall(r"\d+", one[1])) < len(re.findall(r"\d+", other[1]))
    indent = (lower.line.x0 - lower.line.left) - (upper.line.x0 - upper.line.left)
    if upper.line.page == lower.line.page and upper.line.left == lower.line.left and indent > lower.line.size / 2:
        return True
    return not upper.page and bool(lower.page) and upper.line.style.color != lower.line.style.color


def _holds_by_name(upper: str, lower: str) -> bool | None:
    if article_number(upper):
        return False
    if article_number(lower):
        return True
    above, below = division_unit(upper), division_unit(lower)
    if above and below:
        return DIVISIONS.index(above) < DIVISIONS.index(below)
    family = part_family(lower) or family_of(lower)
    if (part := part_family(upper)) and family != "other":
        return (family == part or (part, family) == ("appendix", "statute")) and (bool(below) or not part_family(lower))
    if below and family == "other":
        return True
    if family != "other" and (above == "관" or family_of(upper) == "main"):
        return False
    return None


def _bookmark_entries(pdf: Pdf) -> list[Entry]:
    """Nothing, unless the titles are printed on the pages that they point to. Many are a merged file's names."""
    marks = [mark for mark in pdf.info.bookmarks if 1 <= mark.page <= len(pdf.pages) and letters(mark.title)]
    if len(marks) < FEWEST_BOOKMARKS:
        return []
    sample = marks[:: max(1, len(marks) // SAMPLED)]
    printed = sum(
        fuzz.partial_ratio(letters(mark.title), letters(pdf.pages[mark.page - 1].text)) >= SIMILAR for mark in sample
    )
    if printed < TRUE_BOOKMARKS * len(sample):
        return []
    entries, path = [], list[tuple[int, str]]()
    for mark in marks:
        path = [*(step for step in path if step[0] < mark.level), (mark.level, mark.title)]
        if not is_contents_title(mark.title):
            titles = [title for _, title in path if not is_contents_title(title)]
            entries.append(_entry(titles, pdf.pages[mark.page - 1].label or str(mark.page)))
    return entries
