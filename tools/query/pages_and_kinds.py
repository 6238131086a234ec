"""The pages and the kinds of passage that a question asks for. When in doubt, it asks for none."""

import re

from tools.document.filters import SearchFilter
from tools.document.model import Category
from tools.query.subjects import has_words

LAST_PAGE = 5_000  # of the longest PDF that is read

_PAGE = r"(?:페이지|쪽)"
_TO = r"\s*(?:[-~–]|부터|에서|to\b|through\b)\s*"
_AND = r"\s*(?:,|와|과|및|and\b)\s*"
# "진단서 2페이지를 내야" and "치아 2쪽이" count things. A page is a place, or something to be shown.
_AS_A_PLACE = r"(?:에서는?|에는|[의에은는]요?|[을를](?=.*(?:보여|요약|읽어|설명|정리)))?(?![가-힣])"
_ONWARDS = r"\s*(?:이후|부터)"
_PAGES = re.compile(
    rf"""(?<![\d,.])\d+(?:(?:\s*{_PAGE})?(?:{_TO}|{_AND})\d+)*\s*{_PAGE}(?:까지|{_ONWARDS})?(?:\s*사이)?{_AS_A_PLACE}
    | (?:\b(?:on|in|from|between)\s+)?(?:\bpages?\s*|\bpp?\.\s*|(?<![가-힣])페이지\s*)\d+(?:(?:{_TO}|{_AND})\d+)*
      (?!\d|\s*(?:[개장번줄건일원%]|(?:hour|day|week|month|year)s?\b))(?:에서|[의에])?""",
    re.IGNORECASE | re.VERBOSE,
)
_RANGE = re.compile(rf"(\d+)(?:\s*{_PAGE})?(?:{_TO}(\d+))?")
_BETWEEN = re.compile("between|사이", re.IGNORECASE)
PAGE_WORD = re.compile(rf"{_PAGE}|\bpages?\b", re.IGNORECASE)


def _noun(korean: str, english: str) -> re.Pattern[str]:
    particle = r"들?(?:에서|에는|[을를은는이가만의에와과도])?"
    return re.compile(rf"(?<![가-힣])(?:{korean}){particle}(?![가-힣])|\b(?:{english})s?\b(?! out| of contents)", re.I)


KINDS: dict[re.Pattern[str], tuple[Category, ...]] = {
    _noun(r"(?<!비행기 )(?<!기차 )(?<!버스 )(?<!공연 )표|테이블|도표", "table"): ("table",),
    _noun("그림|삽화|도식", "figure|diagram|illustration"): ("figure", "chart"),
    _noun("차트|그래프", "chart|graph"): ("chart", "figure"),
    _noun("수식", "equation"): ("equation",),
    _noun("각주", "footnote"): ("footnote",),
}
# A manual is full of photos and images that are its subject, so these name a kind only beside a page.
KINDS_ON_A_PAGE: dict[re.Pattern[str], tuple[Category, ...]] = {
    _noun("사진|이미지", "image|picture|photo"): ("figure", "chart")
}
# A stolen 그림 is a painting. It is a kind of passage when the reader asks to see it.
_ASKS_TO_SEE = re.compile(
    r"보여|찾아\s?(?:줘|주)|(?:표|그림|차트)(?:에서|에 따르)|(?:표|차트|모든 그림)\W*$"
    r"|^\s*(?:show|list|find)(?: me)?(?: all| every)?(?: the)?(?: \w+){0,2} (?:table|figure(?! for)|chart|diagram)",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"(?<![가-힣])(?:모든|모두|전부|전체|다|좀|있는|나오는|나온|실린|(?:보여|찾아|알려)\s?(?:줘요?|주세요|줄래요?))(?![가-힣])"
    r"|^\s*(?:please )?(?:show(?: me)?|list|find)\b|\b(?:all|every)(?: the)?\b",
    re.IGNORECASE,
)


def read_places(question: str) -> tuple[SearchFilter, str]:
    """The filter, and the words that are left to search for, which may be none."""
    pages = sorted({page for mention in _PAGES.findall(question) for page in _pages_in(mention)})
    rest = _PAGES.sub(" ", question) if pages else question
    categories: list[Category] = []
    if pages or _ASKS_TO_SEE.search(question):
        for word, kinds in (KINDS | KINDS_ON_A_PAGE if pages else KINDS).items():
            rest, count = word.subn(" ", rest)
            categories += kinds if count else ()
    if not pages and not categories:
        return SearchFilter(), question
    words = " ".join(_FILLER.sub(" ", rest).split())
    filter = SearchFilter(pages=tuple(pages), categories=tuple(dict.fromkeys(categories)))
    return filter, words if has_words(words) else ""


def _pages_in(mention: str) -> list[int]:
    ends = [sorted((int(first), int(last or first))) for first, last in _RANGE.findall(mention)]
    if len(ends) == 2 and _BETWEEN.search(mention):
        ends = [sorted((ends[0][0], ends[1][1]))]
    if len(ends) == 1 and re.search(rf"{_PAGE}{_ONWARDS}(?!\s*\d)", mention):
        ends = [[ends[0][0], LAST_PAGE]]
    return [page for first, last in ends for page in range(max(first, 1), min(last, LAST_PAGE) + 1)]
