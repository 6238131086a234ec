"""Numbers of provisions in running text."""

import re
import unicodedata

from tools.text.numbering.grammar import (
    APPENDIX_NUMBER,
    APPENDIX_WORD,
    ARTICLE,
    ARTICLE_AFTER_JE,
    CLOSE,
    ENGLISH,
    OPEN,
    Number,
    Numbered,
    numbered,
)

# These are also plain words ("part 2 of the form", "별지 제38호 서식"), so in running text they cite nothing.
_HEADINGS_ONLY = ("part", "book", "title", "별지", "첨부")
_THE_BACK = Number("부록", "")  # all that follows the terms, and no one place

_APPENDIX = rf"(?:(?P<open>{OPEN}\s?)|(?<![가-힣])){APPENDIX_WORD}(?:{APPENDIX_NUMBER}|(?(open)(?=\s?{CLOSE})|(?!)))"
_IN_A_DOCUMENT = re.compile(rf"{ARTICLE}|{_APPENDIX}|\b{ENGLISH}")
# In 3조원 and 1조 2천억, 조 is a number.
_BARE_ARTICLE = rf"(?:제\s?|(?<![\d,.])){ARTICLE_AFTER_JE}(?! ?원| ?[\d,]{{1,9}}[십백천]?억|[각건치])"
_AS_TYPED = re.compile(rf"{_BARE_ARTICLE}|{_APPENDIX}|\b{ENGLISH}", re.IGNORECASE)
_OWN_PARAGRAPH = re.compile(r"(?<![조)\]】])(?<![조)\]】] )제\s?(\d{1,2}|[①-⑳])\s?항")
_PARAGRAPH_MARK = re.compile(r"^[①-⑳]", re.MULTILINE)


def numbers_cited(text: str) -> list[Numbered]:
    """The articles and appendices that a document's sentence cites, in order."""
    return _found(_IN_A_DOCUMENT, text)


def numbers_typed(text: str) -> list[Numbered]:
    """The same as people type them, who leave out 제 and capitals: "5조", "section 4.2"."""
    found = _found(_AS_TYPED, text)
    return [each for each in found if each.number.is_appendix or each.number.value[0].isdigit()]


def _found(pattern: re.Pattern[str], text: str) -> list[Numbered]:
    found = (
        numbered(match)._replace(start=match.end("open") if match["open"] else match.start())
        for match in pattern.finditer(text)
    )
    return [each for each in found if each.number.unit not in _HEADINGS_ONLY and each.number != _THE_BACK]


def paragraphs_cited(text: str) -> set[int]:
    """The numbers of the 항 of its own article that the text cites: "제1항에도 불구하고", and not "제5조 제1항"."""
    return {int(unicodedata.normalize("NFKC", number)) for number in _OWN_PARAGRAPH.findall(text)}


def paragraphs_opened(text: str) -> set[int]:
    """The numbers of the 항 that begin in the text."""
    return {int(unicodedata.normalize("NFKC", mark)) for mark in _PARAGRAPH_MARK.findall(text)}
