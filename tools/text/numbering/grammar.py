"""How articles, divisions and appendices are numbered in Korean and English."""

import re
from typing import NamedTuple

ARTICLE_UNIT = "조"
DIVISIONS = "편장절관"  # outermost first
KOREAN_APPENDICES = ("별표", "부표", "붙임", "별첨", "부록", "별지", "첨부")
ENGLISH_APPENDICES = ("annex", "appendix", "schedule")

OPEN = r"[\[【<(〈〔［《＜「]"
CLOSE = r"[\]】>)〉〕］》＞」]"
_GAP = r"\s{0,3}"  # print spreads a heading's letters out
# A number with one of these after it counts something: 제5조의 30일, 제5조의 2항.
_COUNTS = r"[\d%]|[,.]\d|[항호년월일세회배명번개분시주급원천만억]|영업일|퍼센트"
_BRANCH = rf"(?:{_GAP}[의-]{_GAP}|(?=\d[(\[]))(?P<branch>\d{{1,2}})(?!{_COUNTS}|\s?조(?![가-힣]))"

ARTICLE_AFTER_JE = rf"(?P<article>\d{{1,4}}(?:{_GAP}-{_GAP}\d{{1,3}})?){_GAP}[조條](?:{_BRANCH})?"
ARTICLE = rf"[제第]{_GAP}{ARTICLE_AFTER_JE}"
DIVISION = rf"제{_GAP}(?P<division>\d{{1,2}})(?:-\d)?{_GAP}(?P<division_unit>[{DIVISIONS}])"
APPENDIX_WORD = "(?P<appendix_unit>{})".format("|".join(map(_GAP.join, KOREAN_APPENDICES)))
APPENDIX_NUMBER = rf"{_GAP}(?:제{_GAP})?(?P<appendix>\d{{1,3}}(?:{_GAP}-{_GAP}\d{{1,2}})?(?!\d)|[Ⅰ-Ⅻ])"
ENGLISH = (
    r"(?P<english_unit>(?i:part|book|title|chapter|section|article|art\.|clause|endorsement|annexure|annex|appendix"
    r"|schedule))(?P<plural>s)?[\s–-]{0,5}(?:(?i:no)\.? ?)?"
    r"(?P<english>\d{1,4}[A-Z]{0,2}(?:\.\d{1,3}){0,5}"
    r"|(?<![A-Za-z])(?:[IVXL]{1,8}[A-C]?|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten)))(?![A-Za-z\d])"
)
PARAGRAPH = rf"제{_GAP}(?:\d{{1,2}}|[①-⑳]){_GAP}[항호]"

_SPELLINGS = {"annexure": "annex", "art.": "article"}


class Number(NamedTuple):
    """A provision's number as a value: 제3조의2 is ("조", "3의2"). The 4.2 of "4.2 Claims" has no unit."""

    unit: str
    value: str

    @property
    def is_article(self) -> bool:
        return self.unit == ARTICLE_UNIT

    @property
    def is_division(self) -> bool:
        return self.unit in tuple(DIVISIONS)

    @property
    def is_appendix(self) -> bool:
        return self.unit in KOREAN_APPENDICES + ENGLISH_APPENDICES

    @property
    def spelling(self) -> str:
        """The usual way to write a Korean number: 제3조의2, 제1관, 별표1."""
        whole, of, branch = self.value.partition("의")
        return self.unit + self.value if self.is_appendix else f"제{whole}{self.unit}{of}{branch}"

    @property
    def key(self) -> str:
        """What a question's number is looked up by. People say "article 3" for 제3조, and "annex" for a schedule."""
        unit = "appendix" if self.unit in ENGLISH_APPENDICES else self.unit
        return f"{unit} {self.value.lower()}" if self.is_appendix or self.is_division else self.value.lower()


class ArticleNumber(NamedTuple):
    """An article's place in its run: 제3조의2 is (3, 2), and 제2-1조, which counts within 편 2, is (1, 0, 2)."""

    number: int
    branch: int = 0
    part: int = 0

    @classmethod
    def of(cls, number: Number) -> "ArticleNumber":
        whole, _, branch = number.value.partition("의")
        part, _, own = whole.rpartition("-")
        return cls(int(own), int(branch or 0), int(part or 0))

    @property
    def is_first(self) -> bool:
        return self.number == 1 and not self.branch

    def follows(self, other: "ArticleNumber") -> bool:
        """Whether this article comes next after the other. One branch may have been repealed."""
        if self.part != other.part:
            opens_part = (self.number, self.part) == (1, other.part + 1)
            # 제2-1조 may also be an article put in between 제2조 and 제3조.
            return opens_part or (other.number, other.part) == (self.part, 0) or self == (other.part + 1, 0, 0)
        if self.number == other.number:
            return 0 < self.branch - other.branch <= 2
        return self.number == other.number + 1 and self.branch <= 1


class Numbered(NamedTuple):
    """`text[start:end]` states `number`."""

    number: Number
    start: int
    end: int


def numbered(match: re.Match[str]) -> Numbered:
    """Read a match of a pattern that is made of the pieces above."""
    found = {name: "".join(text.split()) for name, text in match.groupdict().items() if text}
    if "article" in found:
        number = Number(ARTICLE_UNIT, "의".join(filter(None, (found["article"], found.get("branch")))))
    elif "division" in found:
        number = Number(found["division_unit"], found["division"])
    elif "english" in found:
        unit = found["english_unit"].lower()
        number = Number(_SPELLINGS.get(unit, unit), found["english"])
    else:
        number = Number(found["appendix_unit"], found.get("appendix", ""))
    return Numbered(number, *match.span())
