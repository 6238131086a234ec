"""The number that a heading starts with, and what it says of the heading's depth."""

import re
from functools import lru_cache

from tools.text.names import letters
from tools.text.numbering.grammar import (
    APPENDIX_NUMBER,
    APPENDIX_WORD,
    ARTICLE,
    CLOSE,
    DIVISION,
    ENGLISH,
    OPEN,
    PARAGRAPH,
    ArticleNumber,
    Number,
    Numbered,
    numbered,
)

BRACKETS = {"(": ")", "（": "）", "[": "]", "【": "】", "〔": "〕", "［": "］", "<": ">", "〈": "〉", "《": "》"}
_DEPTHS = {
    "annex": 0, "appendix": 0, "schedule": 0, "편": 1, "part": 1, "book": 1, "title": 1, "장": 2, "chapter": 2,
    "절": 3, "section": 3, "article": 4, "clause": 4,
}  # fmt: skip

_ORNAMENT = r"(?:[■□◆◇●○◎◈▣▶►•√※]\s*+)?"
_MARKS = r"[⁰¹²³⁴-⁹*\[]*+"  # of an amendment
_ARTICLE = re.compile(rf"{_ORNAMENT}{ARTICLE}\.?\s*")
_DIVISION = re.compile(rf"{_ORNAMENT}{OPEN}?\s*+{DIVISION}(?:\s?의\s?\d)?(?![의에을과은])")
_APPENDIX = re.compile(
    rf"{_ORNAMENT}(?P<open>{OPEN}\s*+(?:\w{{1,20}}\s)?)?{APPENDIX_WORD}"
    rf"(?(open)(?:{APPENDIX_NUMBER.replace('P<appendix>', 'P<bracketed>')})?[\d\s-]*+호?\s*+{CLOSE}"
    rf"|(?<!별지|첨부)(?:{APPENDIX_NUMBER}\.?|(?=$|\s)))"
)
_ENGLISH = re.compile(rf"{_MARKS}{ENGLISH}(?!\()")
_ORDINAL_SCHEDULE = re.compile(rf"{_MARKS}[a-z]{{1,12}}(?:st|nd|rd|th) schedule\b", re.IGNORECASE)
_CLAUSE = re.compile(
    rf"{_MARKS}(\d{{1,3}}[A-Z]{{0,2}}(?:\.\d{{1,3}})+\.?|\d{{1,3}}-?[A-Z]{{0,2}}\.|\d{{1,2}}(?= [A-Z]))(?!\d)\s*"
)
_SERIES = re.compile(r"(\d{1,3}(?:[-.]\d{1,3})*+)[.)\s]")
_LIST_NUMBER = re.compile(
    r"\W*+(?:제\s?\d+\s?[편장절]\.?|(?:\d++|[Ⅰ-Ⅻ]++|[IVX]++(?=[.-]))(?:[.-]\s?\d++)*(?:[A-Z]{0,2}[.)\]]|\s|(?<=-\d))"
    r"|[①-⑳]|[가나다라마바사아자차카타파하][.)])\s*"
)
STATUTE_LABEL = re.compile(rf"{OPEN}?\s*+법\s*+[규령]\s*+\d++(?:\s*+{CLOSE}|\s)")
_ORNAMENTS = re.compile(_ORNAMENT)

_PARTICLE = r"(?:의|에|에서|에서는|에는|에도|에의|을|를|은|는|과|와|로|으로|부터|까지)(?:\s|$)"
# What follows an article's number and title when a sentence cites it, and never when it is a heading.
CITES_ON = re.compile(
    rf"[,.·ㆍ~∼)」』’”\"']|{_PARTICLE}|에[도서따의]|[이가](?:\s|$)|이?[라란나며]\s"
    rf"|\s*+(?:{PARAGRAPH}|\d++\s*+[항호]|[①-⑳]\s*+항|및\s|또는\s|내지\s|참조|규정[에을의은]|단서|각\s?호|,)"
    rf"|\s++{_PARTICLE}"
)
REPEALED = re.compile(r"삭\s{0,3}제")


@lru_cache(maxsize=16_384)
def heading_number(title: str) -> Numbered | None:
    """The number of an article, division, appendix or decimal clause that the title starts with."""
    if match := _ARTICLE.match(title) or _DIVISION.match(title) or _ENGLISH.match(title):
        return numbered(match)
    if match := _APPENDIX.match(title):
        value = "".join((match["bracketed"] or match["appendix"] or "").split())
        return Numbered(numbered(match).number._replace(value=value), *match.span())
    clause = _CLAUSE.match(title)
    return Numbered(Number("", clause[1].rstrip(".")), *clause.span()) if clause else None


@lru_cache(maxsize=32_768)  # each stage of a parse asks it of every line
def article_number(text: str) -> ArticleNumber | None:
    match = _ARTICLE.match(text)
    return ArticleNumber.of(numbered(match).number) if match else None


def article_number_end(text: str) -> int:
    """Where the title begins after the article's number that the text starts with, or 0."""
    return match.end() if (match := _ARTICLE.match(text)) else 0


def division_unit(text: str) -> str:
    """편, 장, 절, 관 or nothing."""
    return match["division_unit"] if (match := _DIVISION.match(text)) else ""


def division_number(text: str) -> int:
    return int(match["division"]) if (match := _DIVISION.match(text)) else 0


def appendix_label(text: str) -> str:
    """The `[별표 1]` that the text starts with, or nothing."""
    return match[0].rstrip() if (match := _APPENDIX.match(text)) else ""


def clause_number(title: str) -> re.Match[str] | None:
    """Group 1 is the number, such as `4.2` or `21A.`."""
    return _CLAUSE.match(title)


def bracket_end(text: str, start: int) -> int | None:
    """Just after the bracket that closes the one at `start`."""
    opening, depth = text[start], 0
    for index in range(start, len(text)):
        depth += (text[index] == opening) - (text[index] == BRACKETS[opening])
        if not depth:
            return index + 1
    return None


def without_list_number(title: str) -> str:
    """Drop a "3." or "제2장", which contents often leave out. An article or a 관 keeps its number."""
    match = _LIST_NUMBER.match(title)
    return title[match.end() :] if match and match.end() < len(title) else title


@lru_cache(maxsize=16_384)
def split_title(title: str) -> tuple[str, str]:
    """A title's numbering and its words: 제3조(보험금의 지급사유) gives 제3조 and 보험금의 지급사유."""
    own, other = (
        heading_number(title),
        STATUTE_LABEL.match(title) or _LIST_NUMBER.match(title) or _ORNAMENTS.match(title),
    )
    end = own.end if own and own.number.unit else other.end() if other else 0
    words = title[end:].lstrip(" .:-–").rstrip() if end else title.strip()
    is_bracketed = end and words[:1] in BRACKETS and bracket_end(words, 0) == len(words)
    return title[:end].strip(), words[1:-1].strip() if is_bracketed else words


def title_words(title: str) -> str:
    return split_title(title)[1]


def unit_depth(title: str) -> int | None:
    """How deep a Part, Chapter, Section or Article usually lies. A schedule or an annex is 0."""
    if _ORDINAL_SCHEDULE.match(title):
        return 0
    match = _ENGLISH.match(title) or _DIVISION.match(title)
    return _DEPTHS.get(numbered(match).number.unit) if match and not match.groupdict().get("plural") else None


def is_bare_unit(text: str) -> bool:
    """Whether the text is only a "PART III", whose title may follow on the next line."""
    match = _ORDINAL_SCHEDULE.match(text) or _ENGLISH.match(text) or _DIVISION.match(text)
    return bool(match and unit_depth(text) is not None and not letters(text[match.end() :]))


def is_schedule(title: str) -> bool:
    return unit_depth(title) == 0 or letters(title) in ("appendix", "annex", "annexure", "appendices")


def series_number(title: str) -> tuple[int, ...]:
    """The parts of the plain number that the title starts with: (3, 9) for "3-9." or "3.9", and () for none."""
    match = _SERIES.match(title)
    return tuple(map(int, re.split("[-.]", match[1]))) if match else ()


def numbering_holds(upper: str, lower: str) -> bool | None:
    """Whether the first heading holds the second, or None if their numbers do not say."""
    above, below = unit_depth(upper), unit_depth(lower)
    one, other = clause_number(upper), clause_number(lower)
    if above is not None and below is not None:
        return above < below
    if one and other:
        return other[1].rstrip(".").startswith(one[1].rstrip(".") + ".")
    return True if above is not None and other else False if one and below is not None else None
