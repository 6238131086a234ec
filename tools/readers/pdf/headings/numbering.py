"""What a heading's words say about it: its number, its unit, and whether it names a contract or a statute."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Family = Literal["main", "rider", "appendix", "addendum", "statute", "front", "other"]

DIVISIONS = "편장절관"  # outermost first
BRACKETS = {"(": ")", "（": "）", "[": "]", "【": "】", "〔": "〕", "［": "］", "<": ">", "〈": "〉", "《": "》"}
_OPEN = r"[\[【<(〈〔［《＜「]"
_CLOSE = r"[\]】>)〉〕］》＞」]"
_ORNAMENT = r"(?:[■□◆◇●○◎◈▣▶►•√※]\s*)?"

_ARTICLE = re.compile(
    rf"{_ORNAMENT}제\s*(\d{{1,4}})(?:\s*-\s*(\d{{1,3}}))?\s*조(?:(?:\s*[의-]\s*|(?=\d[(\[]))(\d{{1,2}})(?!\d))?\.?\s*"
)
_DIVISION = re.compile(
    rf"{_ORNAMENT}{_OPEN}?\s*제\s*(\d{{1,2}})(?:-\d)?\s*([{DIVISIONS}])(?:\s*의\s*\d)?(?![의에을과은])"
)
_APPENDIX = re.compile(
    rf"{_ORNAMENT}(?:{_OPEN}\s*(?:\w+\s)?(별\s*표|부\s*표|붙\s*임|별\s*첨|별\s*지|부\s*록|첨\s*부)\s*(?:제\s*)?([\dⅠ-Ⅻ\s-]*)호?\s*{_CLOSE}"
    r"|(별\s*표|부\s*표|붙\s*임|별\s*첨|부\s*록)\s*(\d[\d-]*\.?|(?=$|\s)))\s*"
)
_ADDENDUM = re.compile(rf"{_OPEN}?\s*부\s*칙\s*{_CLOSE}?\s*(?:{_OPEN}.*{_CLOSE})?")
_LIST_NUMBER = re.compile(
    r"\W*(?:제\s*\d+\s*[편장절]\.?|(?:\d+|[Ⅰ-Ⅻ]+|[IVX]+(?=[.-]))(?:[.-]\s?\d+)*(?:[A-Z]{0,2}[.)\]]|\s|(?<=-\d))"
    r"|[①-⑳]|[가나다라마바사아자차카타파하][.)])\s*"
)
_NOT_LETTERS = re.compile(r"[\W_ㆍ]+")
_NOTES = r"(?:\s*(?:[(\[【<][^가-힣]*[^()\[\]【】]*(?:\([^()]*\)[^()]*)*[)\]】>]|[Ⅰ-Ⅻ]+|[IVX]+|\d{1,2}|무배당))*\W*$"
_RIDER = re.compile(
    rf"(?:특\s*별\s*약\s*관|특\s*약(?:\s*약\s*관)?|추\s*가\s*약\s*관|특\s*별\s*조\s*항|특\s*칙){_NOTES}"
)
_MAIN = re.compile(rf"(?:보\s*통\s*약\s*관|주\s*계\s*약|주\s*보\s*험|약\s*관){_NOTES}")
_STATUTE = re.compile(
    rf"(?:(?<![방기요용])(?<!방 )법|법\s*률|[행통]\s*령|규\s*칙|규\s*정|세\s*칙|고\s*시|조\s*례)[」』｣]?{_NOTES}"
)
_STATUTE_LABEL = re.compile(rf"{_OPEN}?\s*(?:법\s*규|법\s*령)\s*\d+(?:\s*{_CLOSE}|\s)")
_STATUTE_COLLECTION = re.compile(
    r"(?:인용(?:된|한|되는)?(?:관[련계])?법(?:규|령|률|조항)?|(?:관[련계]|참고|주요)법(?:규|령|률|조항))"
    r"(?:및?규?정|집|내용|모음|조항|조문|정리|안내|가나다순)*$"
)
_PART = re.compile(
    r"(?P<main>보통약관|주계약(?:약관)?|주보험(?:약관)?)"
    r"|(?P<rider>(?:제도성|선택|독립|기타|의무부가|갱신형|비갱신형|.*관련)?(?:특별약관|특약(?:약관)?))"
    r"|(?P<appendix>(?:.*(?:보험|배당|약관))?(?:별표|부표|부록|별첨|붙임)(?:및?(?:부록|붙임|별첨)|모음)?)"
)
_UNIT_DEPTHS = {
    "편": 1,
    "part": 1,
    "book": 1,
    "title": 1,
    "장": 2,
    "chapter": 2,
    "절": 3,
    "section": 3,
    "article": 4,
    "clause": 4,
}
_MARKS = r"[⁰¹²³⁴-⁹*\[]*"  # of an amendment
_UNIT = re.compile(
    rf"{_MARKS}(?:(part|book|title|chapter|section|article|clause|schedule|appendix|annex|annexure)[\s–-]+"
    r"(?:\d+[A-Z]?(?:\.\d+)*|(?-i:[IVXL]+[A-C]?|[A-Z])|one|two|three|four|five|six|seven|eight|nine|ten)(?![\w(])"
    r"|[a-z]+(?:st|nd|rd|th) (schedule)\b|제\s?\d+\s?([편장절]))",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    rf"{_MARKS}(\d{{1,3}}[A-Z]{{0,2}}(?:\.\d{{1,3}})+\.?|\d{{1,3}}-?[A-Z]{{0,2}}\.|\d{{1,2}}(?= [A-Z]))(?!\d)\s*"
)
LONGEST_NAME = 120
LONGEST_PART = 40


@dataclass(frozen=True, slots=True)
class ArticleNumber:
    """제3조의2 is (3, 2). 제2-1조, which counts within a 편, has `part` 2. `end` is where the number's text ends."""

    number: int
    branch: int
    part: int
    end: int


def article_number(text: str) -> ArticleNumber | None:
    match = _ARTICLE.match(text)
    if not match:
        return None
    first, second, branch = match.groups()
    return ArticleNumber(int(second or first), int(branch or 0), int(first) if second else 0, match.end())


def division_unit(text: str) -> str:
    """편, 장, 절, 관 or nothing."""
    match = _DIVISION.match(text)
    return match[2] if match else ""


def division_number(text: str) -> int:
    match = _DIVISION.match(text)
    return int(match[1]) if match else 0


def appendix_label(text: str) -> str:
    """The `[별표 1]` that the text starts with, or nothing."""
    match = _APPENDIX.match(text)
    return match[0].rstrip() if match else ""


def bracket_end(text: str, start: int) -> int | None:
    """Just after the bracket that closes the one at `start`."""
    opening, depth = text[start], 0
    for index in range(start, len(text)):
        depth += (text[index] == opening) - (text[index] == BRACKETS[opening])
        if not depth:
            return index + 1
    return None


def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text.replace("ㆍ", ""))).lower()


def without_number(title: str) -> str:
    match = _LIST_NUMBER.match(title)
    return title[match.end() :] if match and match.end() < len(title) else title


def family_of(title: str) -> Family:
    """By its name alone."""
    if len(title) > LONGEST_NAME:
        return "other"
    if _STATUTE_LABEL.match(title) or _STATUTE_COLLECTION.search(letters(title)):
        return "statute"
    if appendix_label(title):
        return "appendix"
    if _ADDENDUM.fullmatch(title):
        return "addendum"
    if _RIDER.search(title):
        return "rider"
    if _MAIN.search(title):
        return "main"
    return "statute" if _STATUTE.search(title) else "other"


def part_family(title: str) -> Family | None:
    """For a title such as 특별약관 or 별표, which names a part of the book and not one contract or table."""
    name = letters(without_number(title))
    if len(name) < LONGEST_PART and _STATUTE_COLLECTION.search(name):
        return "statute"
    match = _PART.fullmatch(name)
    if not match:
        return None
    return "main" if match["main"] else "rider" if match["rider"] else "appendix"


def unit_depth(title: str) -> int | None:
    """How deep a Part, Chapter, Section or Article usually lies. A schedule or an annex is 0."""
    match = _UNIT.match(title)
    return _UNIT_DEPTHS.get((match[1] or match[2] or match[3]).lower(), 0) if match else None


def is_bare_unit(text: str) -> bool:
    match = _UNIT.match(text)
    return bool(match and not letters(text[match.end() :]))


def is_schedule(title: str) -> bool:
    return unit_depth(title) == 0 or letters(title) in ("appendix", "annex", "annexure", "appendices")


def clause_number(title: str) -> re.Match[str] | None:
    """Group 1 is the number, such as `4.2` or `21A.`."""
    return _CLAUSE.match(title)


def numbering_holds(upper: str, lower: str) -> bool | None:
    """Whether the first heading holds the second, if their numbers say."""
    above, below = unit_depth(upper), unit_depth(lower)
    one, other = clause_number(upper), clause_number(lower)
    if above is not None and below is not None:
        return above < below
    if one and other:
        return other[1].rstrip(".").startswith(one[1].rstrip(".") + ".")
    return True if above is not None and other else False if one and below is not None else None


def says_main(title: str) -> bool:
    """Unlike a bare 약관, which also names the whole book."""
    name = letters(title)
    return "보통약관" in name or "주계약" in name or "주보험" in name
