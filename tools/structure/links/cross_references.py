"""Reads the references in a line, with the law or title that each gives. `targets` finds where they lead."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tools.domain.contracts import LAW_WORD
from tools.text.numbering.grammar import ARTICLE, Number, Numbered
from tools.text.numbering.headings import CITES_ON, heading_number
from tools.text.numbering.mentions import numbers_cited

REACH = 120  # characters on each side of a number that may say whose it is and what is said of it
LONGEST_CAPTION = 70

_TITLE = (
    r"\s?[(\[【〔](?!\d+\)|[\[【])(?P<title>(?:[^()\[\]【】〔〕]|\([^()]{0,60}\)|\[[^\[\]]{0,60}\]){1,70})[)\]】〕]"
)
_PLACE_IN_IT = r"(?:\s?의?\s?제?\s?(?:\d{1,2}|[①-⑳])\s?항)?(?:\s?제?\s?\d{1,3}\s?호)?"
_AFTER_ARTICLE = re.compile(rf"(?:{_TITLE})?{_PLACE_IN_IT}")
_LIST_GOES_ON = re.compile(
    r"(?:\s|제?\s?(?:\d+|[①-⑳])\s?[항호]|[가-하]\s?목|각\s?호|본문|단서|[,·ㆍ∙․~'‘’]|및|또는|내지|부터|까지|와|과|이나|의\s?\d*)*+"
)
_NOTWITHSTANDING = re.compile(r"(?:규정|내용|에서정한[가-힣]{0,6}?)?에도?불구하고")

_OF_AN_ACT = re.compile(
    r"(?:\s?\(\w+\))*,?\s+of\s+(?:the\s+)?(?:said\s+|that\s+)?(?:[A-Z(\d][\w()\-,’']*+\s+|(?:of|and|the)\s+){0,10}"
    r"(?:Act|Code|Regulations?|Rules|Ordinance|Order|Laws)\b"
)
_AFTER_AN_ACT = re.compile(r"\b(?:Act|Ordinance),?(?: \d{4})?,? \(?$")
_SET_ASIDE_BEFORE = re.compile(r"(?i)notwithstanding[^.;,]{0,60}$")
_SET_ASIDE_AFTER = re.compile(
    r"[^.;]{0,60}\b(?:superseded|waived|(?:not be|not) applicable|(?:does|shall|will) not apply)"
)

# A law's name may be followed by its date or its short name, inside its quotes or outside them.
_AFTER_A_NAME = re.compile(r"(?:\([^()]*+\)|\[[^\[\]]*+\]|[」｣』”’\"'>\]]){0,8}+(?:상|의|에서정한)?$")
_ENDS_AS_LAW = re.compile(rf"(?:{LAW_WORD}|령|감독규정|관한규정)$")
_QUOTED_LAW = re.compile(rf"[「｢『](?P<name>[^「｢『」｣』]*(?:{LAW_WORD}|령|규정|기준))$")
# Words that only a law's own text has, which policies print in boxes between their paragraphs.
_LAW_TEXT = re.compile(
    r"대통령령|총리령|부령으로|이법에|[\[【<](?:관련)?법[규령]|^\W*+[가-힣]{0,30}(?:법|법률|시행령|규칙|규정)\W*+$"
)
_BOXED_ARTICLE = re.compile(rf"\s*+[\[【<](?P<law>[^\d]{{2,60}}){ARTICLE}")


@dataclass(frozen=True, slots=True)
class CrossReference:
    """`line[start:end]` states it. `before` is the text that may name the contract in which it counts.

    `law` ends with the name of the law in which it counts. `near_law` says that a law was cited or printed just before.
    """

    number: Number
    start: int
    end: int
    title: str = ""
    before: str = ""
    law: str = ""
    near_law: bool = False
    overrides: bool = False


def read_references(line: str, *, near_law: bool = False) -> list[CrossReference]:
    """In order. A heading or caption that the line begins with is no reference."""
    cited = numbers_cited(line)
    if not cited:
        return []
    articles = list(_articles(line, [each for each in cited if each.number.is_article], near_law))
    laws = {each.end: each.law for each in articles}
    others = [
        _english(line, each) if each.number.unit.isascii() else _appendix(line, each, laws, near_law)
        for each in cited
        if not each.number.is_article
    ]
    found = sorted([*articles, *others], key=lambda reference: reference.start)
    return found[1:] if caption_number(line) or _is_article_heading(line) else found


def prints_law(line: str) -> bool:
    """Whether the line is the heading or the text of a law."""
    boxed = _BOXED_ARTICLE.match(line)
    return bool((boxed and _law_ending(boxed["law"])) or _LAW_TEXT.search(_unspaced(line)) or _is_article_heading(line))


def caption_number(line: str) -> Number | None:
    """The number of the table whose caption this line is."""
    line = line.strip()
    found = heading_number(line) if len(line) <= LONGEST_CAPTION else None
    return found.number if found and found.number.is_appendix and not re.search(r"[다.]$|참조", line) else None


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _is_article_heading(line: str) -> bool:
    text = line[: 2 * REACH].lstrip("∙·•-[【< ")
    found = heading_number(text) if text.startswith("제") else None
    after = _AFTER_ARTICLE.match(text, found.end) if found and found.number.is_article else None
    if not (after and after["title"]):
        return False
    return not CITES_ON.match(text, after.end("title") + 1) and not text[after.end() :].lstrip().startswith("제")


def _law_ending(before: str) -> str:
    """The end of the text, if a law's name ends it: exactly the name, where quotes or blanks show its start."""
    text = _AFTER_A_NAME.sub("", _unspaced(before), count=1)
    last_word = re.split(r"[\s\[【<(]", before.rstrip())[-1]
    if quoted := _QUOTED_LAW.search(text):
        return quoted["name"]
    if not _ENDS_AS_LAW.search(text):
        return "영" if last_word == "영" else ""
    return last_word if len(last_word) == len("상법") else text


def _articles(line: str, cited: list[Numbered], near_law: bool) -> Iterator[CrossReference]:
    """In "상법 제651조, 제652조" the second article counts where the first does, and is treated alike."""
    run: list[CrossReference] = []
    run_end, after_law = 0, False
    for number, start, end in cited:
        if run and start < run[-1].end:
            continue  # part of the title before it
        if run and start > run_end:
            after_law = (after_law or bool(run[0].law)) and "다." not in line[run_end:start]
            yield from _closed(run, line, run_end)
            run = []
        after = _AFTER_ARTICLE.match(line, end)
        assert after
        before = run[0].before if run else line[max(0, start - REACH) : start]
        law = run[0].law if run else _law_ending(before)
        run.append(CrossReference(number, start, after.end(), after["title"] or "", before, law, near_law or after_law))
        joiner = _LIST_GOES_ON.match(line, after.end())
        run_end = joiner.end() if joiner else after.end()
    yield from _closed(run, line, run_end)


def _closed(run: list[CrossReference], line: str, end: int) -> list[CrossReference]:
    overrides = bool(_NOTWITHSTANDING.match(_unspaced(line[end : end + REACH])))
    return [replace(each, overrides=overrides) for each in run]


def _appendix(line: str, cited: Numbered, laws: dict[int, str], near_law: bool) -> CrossReference:
    """In "규칙 제9조 제1항([별표2] 비급여대상)" the table is the law's, unless the reader is sent to see it here."""
    number, start, end = cited
    law = _law_ending(line[max(0, start - REACH) : start].rstrip("‘“([【<〔「〈＜ "))
    law = law or "".join(laws.get(start - gap, "") for gap in range(len(" ( [ ")))
    sends_reader = "참조" in line[end : end + len(" 】 참조")]
    return CrossReference(number, start, end, law="" if sends_reader else law, near_law=near_law)


def _english(line: str, cited: Numbered) -> CrossReference:
    number, start, end = cited
    before, after = line[max(0, start - REACH) : start], line[end : end + 2 * REACH]
    act = _OF_AN_ACT.match(after) or _AFTER_AN_ACT.search(before)
    overrides = bool(_SET_ASIDE_BEFORE.search(before) or _SET_ASIDE_AFTER.match(after))
    return CrossReference(number, start, end, law=act[0] if act else "", overrides=overrides)
