"""A document's title: for a policy, the name of its product."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tools.document.identity import CoverLine
from tools.domain.contracts import family_of, part_family
from tools.domain.insurers import find_insurers
from tools.domain.products import product_key
from tools.structure.identity.clues import LONGEST_COVER_LINE, MOST_LINES_ON_A_COVER, Clues, is_sentence
from tools.text.dates import find_dates
from tools.text.names import letters
from tools.text.numbering.headings import appendix_label, heading_number, without_list_number

LONGEST_TITLE = 100
MOST_TITLE_LINES = 4
TITLE_SIZE = 0.6  # of the largest type on the cover
MUCH_LARGER = 1.3  # than the smallest
LINE_PITCH = 2.5  # times the size of type, at most, between the lines of one title

_GENERIC = re.compile(
    r"(?:보험|보통|표준)?약관|(?:제품|상품)?(?:사용자?|이용)?(?:설명서|매뉴얼|안내서?|가이드)|무배당|표지|제목(?:없음)?|문서"
    r"|(?:보장성|저축성|손해|생명|장기|일반)보험(?:약관)?"
    r"|(?:users?|owners?|instruction)?(?:manual|guide)|policy(?:document|wording)?|termsandconditions|(?:un)?titled?|document|\d*"
)
_OF_A_PART = re.compile(r"가이드북|guidebook|유의사항|요약서|안내문|감사의|목차|차례|^(?:tableof)?contents$|^welcome$")
_KIND_OF_PRODUCT = re.compile(r"(?:보험|공제)(?![가-힣])|(?<=[가-힣]{2})보험약관|\b(?:in|as)surance\b", re.IGNORECASE)
_KIND_OF_DOCUMENT = re.compile(
    r"(?:약관|규정|규칙|내규|학칙|정관|회칙|지침|계약서|협약서|설명서|방법서|매뉴얼|(?<![방용])법|법률|시행령)(?:\(.*)?\W*$"
)
_COMPANY = re.compile(r"주식회사|\(주\)|㈜|\b(?:limited|ltd|inc|company)\b|www\.|\.com\b", re.IGNORECASE)
_MADE_BY_A_PROGRAM = re.compile(r"^<?[0-9A-F]{16}|^Microsoft|^PowerPoint|^슬라이드|_", re.IGNORECASE)
_FILE_ENDING = re.compile(r"\.[a-z]\w{1,3}\W*$", re.IGNORECASE)
_WORDS_FOR_TERMS = re.compile(r"^보험\s?약관\s*\((.*)\)$|(?<!\s)\s*보\s?통\s?약\s?관$")
_REGISTRY_CODE = re.compile(r"[\s\-–(]{1,8}(?:UIN\W*)?[A-Z]{3,}\d{3}[A-Z\d]{4,}\)?$")
_SPREAD_OUT = re.compile("(?:[가-힣] )+[가-힣]")
_EDGES = " |_-–:·"


def find_title(clues: Clues) -> str:
    """The first of the places where titles stand that holds a name. In a policy, a product's name comes first."""
    stated = clues.content.title
    if stated and not (_GENERIC.fullmatch(letters(stated)) and clues.is_policy):
        return stated
    largest = _largest_text(clues.first_page)
    printed = [largest, *_confirmed_heads(clues), _from_properties(clues), _from_contract(clues)]
    names = [name for name in map(_tidied, printed) if _is_name(name)]
    if clues.is_policy and not (names and family_of(names[0]) == "rider"):
        further = map(_tidied, [*_from_title_pages(clues), *clues.cover, _from_file(clues)])
        if products := [name for name in (*names, *further) if _is_name(name) and _names_a_product(name)]:
            return _in_full(products[0], names)
    if not names and _GENERIC.fullmatch(letters(largest)) and (subject := _printed_part_of_file_name(clues)):
        return f"{subject} {largest}".strip()
    return next(iter(names), "") or stated or _opening_line(clues)


def _largest_text(page: Sequence[CoverLine]) -> str:
    """The line in the largest type, with those above and below it that are nearly as large."""
    lines = [line for line in page if line.size and len(letters(line.text)) > 1]
    if not lines:
        return ""
    largest, smallest = max(line.size for line in lines), min(line.size for line in lines)
    if largest < MUCH_LARGER * smallest and len(lines) > MOST_TITLE_LINES:
        return ""
    least = max(TITLE_SIZE * largest, min(largest, MUCH_LARGER * smallest))
    first = last = next(index for index, line in enumerate(lines) if line.size == largest)

    def joins(index: int) -> bool:
        line, below = lines[index], lines[index + 1]
        is_near = 0 < below.top - line.top < LINE_PITCH * largest
        is_other = any(_COMPANY.search(each.text) or _OF_A_PART.search(letters(each.text)) for each in (line, below))
        return min(line.size, below.size) >= least and is_near and not is_other

    while first and last - first + 1 < MOST_TITLE_LINES and joins(first - 1):
        first -= 1
    while last + 1 < len(lines) and last - first + 1 < MOST_TITLE_LINES and joins(last):
        last += 1
    return " ".join(line.text for line in lines[first : last + 1])


def _confirmed_heads(clues: Clues) -> Iterator[str]:
    """Running heads name chapters and publishers too, so one counts only if something else bears it out."""
    for head in map(_tidied, clues.imprint.running_heads):
        if letters(head) in letters(clues.imprint.title) or (clues.is_policy and _names_a_product(head)):
            yield head


def _from_properties(clues: Clues) -> str:
    """A file that was saved from another keeps that one's title, so a Korean title must be in the text too."""
    title = clues.imprint.title
    is_stale = clues.is_korean and letters(title).removesuffix("약관") not in letters(clues.text[:50_000])
    return "" if is_stale or _MADE_BY_A_PROGRAM.search(title) or _FILE_ENDING.search(title) else title


def _from_contract(clues: Clues) -> str:
    return without_list_number(clues.first_contract)


def _from_file(clues: Clues) -> str:
    return clues.file_stem.replace("_", " ") if re.search("[가-힣]", clues.file_stem) else ""


def _from_title_pages(clues: Clues) -> Iterator[str]:
    """A brand in large type with the kind of product under it; and title pages after a cover that is a picture."""
    largest = _largest_text(clues.first_page)
    if clues.is_korean and _is_name(_tidied(largest)):
        yield from (f"{largest} {below}" for line, below in pairwise(clues.cover) if largest.endswith(line))
    yield from (_largest_text(page) for page in clues.imprint.opening_pages if len(page) <= MOST_LINES_ON_A_COVER)


def _in_full(name: str, others: Sequence[str]) -> str:
    """A cover may print 운전자보험 large and its brand small, where a running head has both."""
    key = product_key(name, "")
    return next((other for other in others if product_key(other, "")[1:].endswith(key)), name)


def _opening_line(clues: Clues) -> str:
    """Where no type is larger than the rest, one of the first lines that ends as titles do."""
    lines = map(_tidied, clues.cover[:MOST_TITLE_LINES])
    return next((line for line in lines if _KIND_OF_DOCUMENT.search(line) and _is_name(line)), "")


def _printed_part_of_file_name(clues: Clues) -> str:
    """The longest run of two or more words of the file's name that the text prints, as it prints them."""
    words = re.findall(r"[^\W_]+", clues.file_stem)[:8]
    runs = (words[start : start + size] for size in range(len(words), 1, -1) for start in range(len(words) - size + 1))
    found = (re.search(rf"\b{' '.join(run)}\b", clues.text, re.IGNORECASE) for run in runs)
    return next((match[0] for match in found if match and _is_name(match[0])), "")


def _tidied(title: str) -> str:
    if len(title) > LONGEST_COVER_LINE:
        return ""
    title = " ".join(title.removeprefix(appendix_label(title)).split()).strip(_EDGES)
    title = _WORDS_FOR_TERMS.sub(lambda match: match[1] or "", _REGISTRY_CODE.sub("", title))
    title = without_list_number(title) if family_of(title) == "rider" else title
    title = title.replace(" ", "") if _SPREAD_OUT.fullmatch(title) else title
    return title.replace("약 관", "약관").replace("보험 보험약관", "보험 약관")


def _is_name(title: str) -> bool:
    """Whether it may be a title, and says more than what kind of document this is, whose it is or of when."""
    if len(title) > LONGEST_TITLE or is_sentence(title) or part_family(title):
        return False
    numbered = heading_number(title)
    if (numbered and numbered.number.unit) or _OF_A_PART.search(letters(title)) or _COMPANY.search(title):
        return False
    rest = _without_insurers(title)
    for date in reversed(list(find_dates(rest))):
        rest = rest[: date.start] + re.sub(r"^\W*(?:개정|시행|적용)", "", rest[date.end :])
    return not _GENERIC.fullmatch(letters(rest))


def _names_a_product(title: str) -> bool:
    return bool(_KIND_OF_PRODUCT.search(_without_insurers(title))) and family_of(title) not in ("rider", "statute")


def _without_insurers(title: str) -> str:
    for mention in reversed(list(find_insurers(title))):
        title = title if mention.is_short else title[: mention.start] + title[mention.end :]
    return title
