"""What a document says of itself: its title and the day it takes effect."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from tools.document.blocks import Rank
from tools.domain.contracts import part_family
from tools.readers.pdf.contents.listed_lines import is_contents_title
from tools.readers.pdf.headings.body import MUCH_LARGER, PrintedHeading, is_sentence
from tools.readers.pdf.pages import Page, Pdf
from tools.text.names import letters
from tools.text.numbering.headings import without_list_number

COVER_PAGES = 3
TITLE_PAGES = 20
LONGEST_TITLE = 100
MOST_TITLE_LINES = 4
TITLE_SIZE = 0.6  # of the largest type on the cover

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"((?:{'|'.join(_MONTHS)})[a-z]*)\.?"
_KOREAN_DATE = r"((?:19|20)\d\d)\s*[년./-]\s*(\d{1,2})\s*[월./-]\s*(\d{1,2})(?!\d)\s*[일.]?"
_EFFECTIVE = r"(?:effective(?: date| from| as of| on)?|with effect from|in force from|valid from)\s*:?\s*"
_ON_COVER = [
    re.compile(rf"(?:시행|적용|개정|판매(?:개시)?)\s*(?:일자?)?\s*[:：]?\s*{_KOREAN_DATE}"),
    re.compile(rf"{_KOREAN_DATE}\s*(?:부터|이후)?\s*(?:시행|적용|개정|판매|책임개시)"),
    re.compile(rf"{_EFFECTIVE}{_KOREAN_DATE}", re.IGNORECASE),
]
_DAY_FIRST = re.compile(rf"{_EFFECTIVE}(\d{{1,2}})(?:st|nd|rd|th)?\s+{_MONTH},?\s+(\d{{4}})", re.IGNORECASE)
_MONTH_FIRST = re.compile(rf"{_EFFECTIVE}{_MONTH}\s+(\d{{1,2}}),?\s+(\d{{4}})", re.IGNORECASE)
_IN_ADDENDUM = re.compile(rf"이\s*(?:보통)?약관은\s*{_KOREAN_DATE}\s*부터\s*(?:시행|적용)")
_FILE_NAME = re.compile(r"\.\w{2,4}\W*$|^<?[0-9A-F]{16}|^Microsoft|^untitled|^제목\s?없음|_", re.IGNORECASE)
_DATE = re.compile(_KOREAN_DATE)
_CONTRACT_WORD = re.compile(r"\s*보통약관$")
_COMPANY = "[A-Z가-힣]{2,5}(?:손해보험|화재|생명|해상)"
_INSURER = re.compile(
    rf"(?<!\w)({_COMPANY})(?:해상|화재)?(?:보험)?\s?(?:주식회사|\(주\)|㈜)|^([A-Z가-힣]{{2,3}}(?:손해보험|생명))$", re.M
)
_GENERIC = re.compile(r"(?:보험)?약관|.*가이드북|.*guidebook|.*유의사항|.*요약서")


def document_title(pdf: Pdf, headings: Sequence[PrintedHeading]) -> str:
    """The cover's largest type, the file's properties, the first contract's name or the file's name.

    OCR misreads display type, so it never supplies the title.
    """
    typed = [page for page in pdf.pages[:TITLE_PAGES] if not page.by_ocr]
    first = next(
        (heading for heading in headings if heading.family in ("main", "rider") or heading.rank > Rank.CONTRACT), None
    )
    contract = _CONTRACT_WORD.sub("", without_list_number(first.title)) if first and first.rank <= Rank.CONTRACT else ""
    cover = _largest_text(typed[0]) if typed and typed[0].number == 1 else ""
    stated = "" if _FILE_NAME.search(pdf.info.title) else pdf.info.title
    inner = (page.lines[0].text for page in typed if len(page.lines) == 1 and page.lines[0].text.endswith("보험"))
    for title in (cover, stated, contract, *inner):
        name = letters(title)
        if (
            name
            and len(title) <= LONGEST_TITLE
            and not (_GENERIC.fullmatch(name) or part_family(title) or _DATE.search(title))
        ):
            insurer = _insurer([*pdf.pages[:TITLE_PAGES], *pdf.pages[-2:]])
            return title if insurer[:2] in title else f"{insurer} {title}"
    return PurePath(pdf.name).stem


def _insurer(pages: Sequence[Page]) -> str:
    names = Counter(match[1] or match[2] for page in pages for match in _INSURER.finditer(page.text))
    return next((name for name, _ in names.most_common(1)), "")


def _largest_text(page: Page) -> str:
    lines = [
        line for line in page.lines if len(letters(line.text)) > 1 and not (line.aside or is_contents_title(line.text))
    ]
    if not lines:
        return ""
    largest, smallest = max(line.size for line in lines), min(line.size for line in lines)
    if largest < MUCH_LARGER * smallest and len(lines) > MOST_TITLE_LINES:
        return ""
    least = max(TITLE_SIZE * largest, min(largest, MUCH_LARGER * smallest))
    first = last = next(index for index, line in enumerate(lines) if line.size == largest)

    def joins(index: int) -> bool:
        line, below = lines[index], lines[index + 1]
        return min(line.size, below.size) >= least and 0 < below.y0 - line.y0 < 2.5 * largest

    while first and last - first + 1 < MOST_TITLE_LINES and joins(first - 1):
        first -= 1
    while last + 1 < len(lines) and last - first + 1 < MOST_TITLE_LINES and joins(last):
        last += 1
    title = " ".join(line.text for line in lines[first : last + 1])
    return "" if is_sentence(title) else title


def effective_date(pdf: Pdf) -> datetime.date | None:
    """Only a whole date that is called the effective one: statutes and examples are full of other dates."""
    cover = "\n".join(
        line.text for page in pdf.pages[:COVER_PAGES] for line in page.lines if not is_sentence(line.text)
    )
    found = [match.groups() for pattern in _ON_COVER for match in pattern.finditer(cover)]
    found += [(year, month, day) for day, month, year in _DAY_FIRST.findall(cover)]
    found += [(year, month, day) for month, day, year in _MONTH_FIRST.findall(cover)]
    found = found or [match.groups() for page in pdf.pages for match in _IN_ADDENDUM.finditer(page.text)]
    return max(filter(None, (_date(*parts) for parts in found)), default=None)


def _date(year: str, month: str, day: str) -> datetime.date | None:
    try:
        return datetime.date(
            int(year), int(month) if month.isdecimal() else _MONTHS.index(month[:3].lower()) + 1, int(day)
        )
    except ValueError:
        return None  # digits that only look like a date
