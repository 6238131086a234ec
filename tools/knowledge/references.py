"""Read the references in one line of text. Nothing here knows what they point at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tools.knowledge.names import Unspaced

_TITLE = r"(?:[(\[【〔](?P<title>(?:[^()\[\]【】〔〕]|\([^()]*\)){1,60})[)\]】〕])"
_ARTICLE = re.compile(
    rf"제(?P<number>\d+(?:-\d+)?)조(?:의(?P<branch>\d+)(?![\d.]*[항호년개일%]))?{_TITLE}?"
    r"(?:의?제?(?P<paragraph>\d+|[①-⑳])항)?(?:제?\d+호)?"
)
_APPENDIX = re.compile(r"(?P<word>별표|부표|붙임|별첨)(?:(?P<number>\d{1,2}(?:-\d+)?)|(?=[\]】>〕」]))")
_APPENDIX_LABEL = re.compile(r"별\s?[표첨]|부\s?표|붙\s?임|(?i:\b(?:annexure|annex|appendix)\b|^\W*schedule)")
_OPENS_APPENDIX = "[【<〔「(〈"
_ENGLISH = re.compile(
    r"\b(?P<word>(?i:section|clause|article|chapter|annexure|annex|appendix|schedule))s?[\s\-–]+"
    r"(?P<number>\d+[A-Z]{0,2}(?:\.\d+)*|[IVX]+|[A-H])\b"
)
_ENGLISH_APPENDICES = ("annexure", "annex", "appendix", "schedule")
_OF_AN_ACT = re.compile(
    r"(?:\s*\(\w+\))*,?\s+of\s+(?:the\s+)?(?:said\s+|that\s+)?(?:[A-Z(][\w()\-,’']*\s+|(?:of|and)\s+){0,10}"
    r"(?:Act|Code|Regulations?|Rules|Ordinance|Order)\b"
)

_LAW_NAME = re.compile(
    r"(?:(?<!방)법|법률|령|규칙|감독규정|관한규정|세칙|고시|조례|관한기준)(?:\([^()]*\))?[」｣』”’\"'>\]]?(?:상|의|에서정한)?$"
)
_QUOTED_NAME = re.compile(r"(?<!약관)(?<!특약)(?:규정|기준|지침)[」｣』]$")
_SAME_ARTICLE_LIST = re.compile(
    r"(?:제?\d+[항호]|[가-하]목|각호|본문|단서|[,·ㆍ∙․~]|및|또는|내지|부터|까지|와|과|이나|의)*"
)
_NOTWITHSTANDING = re.compile(r"(?:의규정|의내용|에서정한[가-힣]{0,6})?에도?불구하고")
_NOTWITHSTANDING_ENGLISH = re.compile(r"(?i)notwithstanding[^.;,]{0,60}$")
LAW_NAME_REACH = 60  # letters before a reference in which the name of its law or contract may stand


@dataclass(frozen=True, slots=True)
class Reference:
    """`line[start:end]` says it. `before` is the unspaced text that may name the contract or law it counts in."""

    kind: Literal["article", "appendix"]
    number: str
    start: int
    end: int
    word: str = ""
    title: str = ""
    before: str = ""
    of_law: bool = False
    after_law: bool = False
    overrides: bool = False


def read_references(line: str) -> list[Reference]:
    found = list(_english(line))
    if re.search(r"제\s*\d|별\s*[표첨]|부\s*표|붙\s*임", line):
        unspaced = Unspaced(line)
        articles = list(_articles(unspaced))
        found += [*articles, *_appendices(unspaced, articles)]
    return sorted(found, key=lambda reference: reference.start)


def heading_number(title: str) -> tuple[str, str] | None:
    """The (word, number) by which references call the section with this title; the word is empty for "4.2 Claims"."""
    unspaced = "".join(title.split())
    if article := _ARTICLE.match(unspaced):
        return "조", _article_number(article)
    if appendix := re.match(r"\W?(별표|부표|붙임|별첨)", unspaced):
        number = re.search(r"^\D{2,7}?(\d{1,2}(?:-\d+)?)", title)
        return appendix[1], number[1] if number and not re.search(r"[\]】>〕]", number[0]) else ""
    if english := _ENGLISH.match(title.strip()):
        return _english_word(english), english["number"]
    bare = re.match(r"\s*(\d+[A-Z]{0,2}(?:\.\d+)*)[.)]?\s", title)
    return ("", bare[1]) if bare else None


def is_appendix_label(label: str) -> bool:
    return bool(_APPENDIX_LABEL.search(label))


def _article_number(match: re.Match[str]) -> str:
    return match["number"] + (f"의{match['branch']}" if match["branch"] else "")


def _names_law(before: str) -> bool:
    return bool(_LAW_NAME.search(before) or _QUOTED_NAME.search(before))


def _articles(unspaced: Unspaced) -> Iterator[Reference]:
    """In "상법 제651조, 제652조" the second article counts where the first does."""
    text, before, of_law, after_law, previous_end = unspaced.text, "", False, False, None
    for match in _ARTICLE.finditer(text):
        between = text[previous_end or 0 : match.start()]
        if previous_end is None or not _SAME_ARTICLE_LIST.fullmatch(between):
            after_law = (after_law or of_law) and "다." not in between
            before = text[max(0, match.start() - LAW_NAME_REACH) : match.start()]
            of_law = _names_law(before)
        previous_end = match.end()
        start, end = unspaced.span(*match.span())
        yield Reference(
            "article",
            _article_number(match),
            start,
            end,
            word="조",
            title=match["title"] or "",
            before=before,
            of_law=of_law,
            after_law=after_law,
            overrides=_is_overridden(text, match.end()),
        )


def _is_overridden(text: str, place: int) -> bool:
    """Whether the list of articles that goes on at `place` ends in "에도 불구하고"."""
    while not _NOTWITHSTANDING.match(text, place):
        step = _ARTICLE.match(text, place) or re.compile(r"제?\d+[항호]|[가-하]목|[,·ㆍ∙의및와과]|또는|내지").match(
            text, place
        )
        if not step:
            return False
        place = step.end()
    return True


def _appendices(unspaced: Unspaced, articles: list[Reference]) -> Iterator[Reference]:
    text = unspaced.text
    for match in _APPENDIX.finditer(text):
        if not match["number"] and text[match.start() - 1 : match.start()] not in _OPENS_APPENDIX:
            continue
        before = text[max(0, match.start() - LAW_NAME_REACH) : match.start()]
        start, end = unspaced.span(*match.span())
        # "규칙 제9조 제1항([별표2] 비급여대상)" is the law's table, unless the reader is sent to see it here.
        follows_law = any(law.of_law and 0 <= start - law.end <= len(" ([ ") for law in articles)
        sends_reader = "참조" in text[match.end() : match.end() + len("】참조")]
        of_law = _names_law(before.rstrip(_OPENS_APPENDIX + "‘“")) or follows_law
        yield Reference(
            "appendix",
            match["number"] or "",
            start,
            end,
            word=match["word"],
            before=before,
            of_law=of_law and not sends_reader,
        )


def _english_word(match: re.Match[str]) -> str:
    return match["word"].lower().replace("annexure", "annex")


def _english(line: str) -> Iterator[Reference]:
    for match in _ENGLISH.finditer(line):
        yield Reference(
            "appendix" if match["word"].lower() in _ENGLISH_APPENDICES else "article",
            match["number"],
            *match.span(),
            word=_english_word(match),
            of_law=bool(
                _OF_AN_ACT.match(line, match.end()) or re.search(r"\bAct,?(?: \d{4})?,? $", line[: match.start()])
            ),
            overrides=bool(_NOTWITHSTANDING_ENGLISH.search(line, 0, match.start())),
        )
