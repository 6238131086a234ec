"""Read the references in a passage's lines, with the law or title that each gives. `resolving` finds their targets.

A question names a provision more loosely ("5조", "section 4.2"): `tools/text/references.py` reads those.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tools.text.names import Unspaced

NAME_REACH = 60  # letters before a reference in which the name of its law or contract may stand
LONGEST_CAPTION = 70

_TITLE = r"(?:[(\[【〔](?!\d+\)|[\[【])(?P<title>(?:[^()\[\]【】〔〕]|\([^()]*\)|\[[^\[\]]*\]){1,60})[)\]】〕])"
_ARTICLE = re.compile(
    rf"제(?P<number>\d+(?:-\d+)?)조(?:의(?P<branch>\d+)(?![\d.]*[항호년개일%]))?{_TITLE}?"
    r"(?:의?제?(?:\d+|[①-⑳])항)?(?:제?\d+호)?"
)
_LIST_GOES_ON = re.compile(
    r"제?(?:\d+|[①-⑳])[항호]|[가-하]목|각호|본문|단서|[,·ㆍ∙․~'‘’]|및|또는|내지|부터|까지|와|과|이나|의\d*"
)
_NOTWITHSTANDING = re.compile(r"(?:규정|내용|에서정한[가-힣]{0,6}?)?에도?불구하고")

_APPENDIX_WORD = r"(?P<word>별\s?표|부\s?표|붙\s?임|별\s?첨)"
_APPENDIX_NUMBER = r"\s?(?P<number>\d{1,2}(?:-\d+)?)"
_APPENDIX = re.compile(
    rf"(?:(?P<open>[\[【<〔「(〈＜]\s?)|(?<![가-힣])){_APPENDIX_WORD}(?:{_APPENDIX_NUMBER}|(?(open)(?=\s?[\]】>〕」〉＞])|(?!)))"
)
_APPENDIX_HEADING = re.compile(rf"\W{{0,2}}{_APPENDIX_WORD}(?:{_APPENDIX_NUMBER})?")

_ENGLISH = re.compile(
    r"\b(?P<word>(?i:section|clause|article|chapter|annexure|annex|appendix|schedule))s?[\s\-–]+"
    r"(?P<number>\d+[A-Z]{0,2}(?:\.\d+)*|[IVX]+|[A-H])\b"
)
_ENGLISH_APPENDICES = ("annex", "appendix", "schedule")
_OF_AN_ACT = re.compile(
    r"(?:\s*\(\w+\))*,?\s+of\s+(?:the\s+)?(?:said\s+|that\s+)?(?:[A-Z(\d][\w()\-,’']*\s+|(?:of|and|the)\s+){0,10}"
    r"(?:Act|Code|Regulations?|Rules|Ordinance|Order|Laws)\b"
)
_AFTER_AN_ACT = re.compile(r"\b(?:Act|Ordinance),?(?: \d{4})?,? \(?$")
_SET_ASIDE_BEFORE = re.compile(r"(?i)notwithstanding[^.;,]{0,60}$")
_SET_ASIDE_AFTER = re.compile(
    r"[^.;]{0,60}\b(?:superseded|waived|(?:not be|not) applicable|(?:does|shall|will) not apply)"
)

_LAW_NAME = re.compile(
    r"(?:[「｢『](?P<quoted>[^「｢『」｣』]*(?:법|법률|령|규칙|규정|기준|세칙|고시|조례))[」｣』]?"
    r"|(?:(?<!방)법|법률|령|규칙|감독규정|관한규정|세칙|고시|조례|(?<![가-힣])영)[」｣』”’\"'>\]]?)"
    r"(?:\([^()]*\))?(?:상|의|에서정한)?$"
)
# Words that only a law's own text has, which policies print in boxes between their paragraphs.
_LAW_TEXT = re.compile(
    r"대통령령|총리령|부령으로|이법에|[\[【<](?:관련)?법[규령]|^\W*[가-힣]{0,30}(?:법|법률|시행령|규칙|규정)\W*$"
)
_CITES = re.compile(r"(?:[은는을를의에와과,]|및|또는|부터|내지|참조)")


@dataclass(frozen=True, slots=True)
class CrossReference:
    """`line[start:end]` says it. `before` is the unspaced text that may name the contract it counts in.

    `law` ends with the name of the law it counts in. `near_law` is true where a law was cited or printed just before.
    """

    kind: Literal["article", "appendix"]
    word: str
    number: str
    start: int
    end: int
    title: str = ""
    before: str = ""
    law: str = ""
    near_law: bool = False
    overrides: bool = False

    @property
    def of_law(self) -> bool:
        return bool(self.law)


def read_references(line: str, *, near_law: bool = False) -> list[CrossReference]:
    """A heading or caption that the line begins with is no reference."""
    found = list(_english(line))
    if re.search(r"제\s*\d|별\s?[표첨]|부\s?표|붙\s?임", line):
        articles = list(_articles(line, near_law))
        found += [*articles, *_appendices(line, articles, near_law)]
    found.sort(key=lambda reference: reference.start)
    return found[1:] if is_caption(line) or _is_article_heading(line) else found


def prints_law(line: str) -> bool:
    unspaced = "".join(line.split())
    law_heading = (
        (article := _ARTICLE.search(unspaced)) and unspaced[0] in "[【<" and _law_before(unspaced[: article.start()])
    )
    return bool(law_heading or _LAW_TEXT.search(unspaced) or _is_article_heading(line))


def heading_number(title: str) -> tuple[str, str] | None:
    """The (word, number) by which references call the section with this title; the word is empty for "4.2 Claims"."""
    title = title.strip()
    if article := _ARTICLE.match("".join(title.split())):
        return "조", _article_number(article)
    if appendix := _APPENDIX_HEADING.match(title):
        return "".join(appendix["word"].split()), appendix["number"] or ""
    if english := _ENGLISH.match(title):
        return _english_word(english), english["number"]
    bare = re.match(r"(\d+[A-Z]{0,2}(?:\.\d+)*)[.)]?\s", title)
    return ("", bare[1]) if bare else None


def is_caption(line: str) -> bool:
    """Whether the line is a table's number and name, and no sentence."""
    line = line.strip()
    english = _ENGLISH.match(line)
    label = english if english and _english_word(english) in _ENGLISH_APPENDICES else _APPENDIX.match(line)
    return bool(label) and len(line) <= LONGEST_CAPTION and not re.search(r"다\.?$|\.$|참조", line)


def is_appendix_label(label: str) -> bool:
    english = any(_english_word(match) in _ENGLISH_APPENDICES for match in _ENGLISH.finditer(label))
    return english or bool(_APPENDIX.search(label))


def _is_article_heading(line: str) -> bool:
    unspaced = "".join(line.split()).lstrip("∙·•-[【<")
    article = _ARTICLE.match(unspaced)
    return bool(
        article
        and article["title"]
        and not _CITES.match(unspaced, article.end())
        and not unspaced[article.end() :].startswith("제")
    )


def _article_number(match: re.Match[str]) -> str:
    return match["number"] + (f"의{match['branch']}" if match["branch"] else "")


def _law_before(unspaced: str, spaced: str = "") -> str:
    """The end of the text, if a law's name ends it: exactly the name, where quotes or blanks show its start."""
    match = _LAW_NAME.search(unspaced)
    if not match:
        return "영" if spaced.split()[-1:] == ["영"] else ""
    last_word = re.split(r"[\s\[【<(]", spaced.rstrip())[-1]
    return match["quoted"] or (last_word if len(last_word) == len("상법") else re.sub(r"\([^()]*\)$|의$", "", unspaced))


def _articles(line: str, near_law: bool) -> Iterator[CrossReference]:
    """In "상법 제651조, 제652조" the second article counts where the first does."""
    unspaced = Unspaced(line)
    text, before, law, after_law, list_end = unspaced.text, "", "", False, None
    for match in _ARTICLE.finditer(text):
        start, end = unspaced.span(*match.span())
        if list_end is None or match.start() > list_end:
            after_law = (after_law or bool(law)) and "다." not in text[list_end or 0 : match.start()]
            before = text[max(0, match.start() - NAME_REACH) : match.start()]
            law = _law_before(before, line[:start])
        list_end = _end_of_list(text, match.end())
        yield CrossReference(
            "article",
            "조",
            _article_number(match),
            start,
            end,
            title=match["title"] or "",
            before=before,
            law=law,
            near_law=near_law or after_law,
            overrides=bool(_NOTWITHSTANDING.match(text, list_end)),
        )


def _end_of_list(text: str, place: int) -> int:
    while step := _ARTICLE.match(text, place) or _LIST_GOES_ON.match(text, place):
        place = step.end()
    return place


def _appendices(line: str, articles: list[CrossReference], near_law: bool) -> Iterator[CrossReference]:
    for match in _APPENDIX.finditer(line):
        # "규칙 제9조 제1항([별표2] 비급여대상)" is the law's table, unless the reader is sent to see it here.
        cited = [each.law for each in articles if 0 <= match.start() - each.end <= len(" ( ")]
        before = line[max(0, match.start() - NAME_REACH) : match.start()].rstrip("‘“( ")
        law = _law_before("".join(before.split()), before) or "".join(cited)
        sends_reader = "참조" in line[match.end() : match.end() + len(" 】 참조")]
        word, number = "".join(match["word"].split()), match["number"] or ""
        yield CrossReference(
            "appendix",
            word,
            number,
            match.start("word"),
            match.end(),
            law="" if sends_reader else law,
            near_law=near_law,
        )


def _english_word(match: re.Match[str]) -> str:
    return match["word"].lower().replace("annexure", "annex")


def _english(line: str) -> Iterator[CrossReference]:
    for match in _ENGLISH.finditer(line):
        word, (start, end) = _english_word(match), match.span()
        act = _OF_AN_ACT.match(line, end) or _AFTER_AN_ACT.search(line, 0, start)
        yield CrossReference(
            "appendix" if word in _ENGLISH_APPENDICES else "article",
            word,
            match["number"],
            start,
            end,
            law=act[0] if act else "",
            overrides=bool(_SET_ASIDE_BEFORE.search(line, 0, start) or _SET_ASIDE_AFTER.match(line, end)),
        )
