"""Checks of a document's tree that need no key. Each finds what a well-cut document hardly ever has.

python -m evals.trees FILE.pdf...
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from tools.document.model import Section
from tools.readers.pdf.blocks import read_by_layout
from tools.structure.tree.sections import build_tree
from tools.text.numbering.headings import appendix_label, article_number, division_unit

LONG_TITLE = 12  # characters
LISTED_LINES = 4
FRAGMENTS = 3
LONG_TEXT = 1500  # characters
ARTICLES_IN_TEXT = 5

_NUMBER = re.compile(
    r"\W{0,2}(?P<before>제|별표|부표|붙임|법규|[A-Z][A-Za-z]+ )?\s?"
    r"(?P<digits>\d+(?:[-.]\d+)*)(?P<after>[조관장절편.)\]】>\s])"
)
_GOES_ON = re.compile(r"(?:[은는을를의에와과]|에서|으로|니다\.?)\s|다\.\n|[a-z]{2,}\s|[,.)]")
_DEFINES = re.compile(r"\b(?:is|are|means?|refers?|includes?)\b")  # a defined term is its own heading
_STOPS_SHORT = re.compile(r"(?:[을를은에와,]|\s및|\s또는|하고|\s(?:the|of|and|or|to|in|for))$")
_LISTED = re.compile(r"[.·…]{5,}\s?\d+$", re.MULTILINE)
_FRAGMENT = re.compile(r"^[가-힣]$", re.MULTILINE)
_BINDING = re.compile(r"분류표|등급표|지급\s?기준|한도금액|법률|법령|법규|시행령")
_OTHER_MATTER = re.compile(r"^.{0,30}(?:분류표|권리\s?안내문?|취급\s?방침|처리\s?방침)\W?$", re.MULTILINE)

Faults = Iterator[tuple[Section, str]]


@dataclass(frozen=True, slots=True)
class Fault:
    check: str
    page: int
    title: str
    detail: str


def find_faults(sections: Sequence[Section]) -> list[Fault]:
    return [
        Fault(check.__name__, section.page_start, section.title, detail)
        for check in CHECKS
        for section, detail in check(sections)
    ]


def _number(title: str) -> tuple[str, tuple[int, ...]] | None:
    """The style of the title's number, such as 제#조 or #-#., and its value."""
    match = _NUMBER.match(title)
    if not match:
        return None
    style = f"{match['before'] or ''}{re.sub('[0-9]+', '#', match['digits'])}{match['after']}"
    return style, tuple(map(int, re.findall("[0-9]+", match["digits"])))


def numbers_fall(sections: Sequence[Section]) -> Faults:
    """A section's number is lower than its sibling's before it."""
    latest: dict[tuple[int | None, str], tuple[tuple[int, ...], str]] = {}
    for section in sections:
        if section.kind != "front_matter" and (number := _number(section.title)):
            style, value = number
            before, title = latest.get((section.parent, style), (value, ""))
            if value < before:
                yield section, f"after {title}"
            latest[section.parent, style] = value, section.title


def sibling_nested(sections: Sequence[Section]) -> Faults:
    """A section lies under one whose numbering it continues, as 3-9 under 3-8."""
    for section in sections:
        own, above = _number(section.title), _number(section.path[-2]) if len(section.path) > 1 else None
        if own and above and own[0] == above[0] and own[1] == (*above[1][:-1], above[1][-1] + 1):
            yield section, f"under {section.path[-2]}"


def cut_mid_sentence(sections: Sequence[Section]) -> Faults:
    """A section's text starts as the rest of a sentence, or its title is the start of one."""
    for section in sections:
        if _GOES_ON.match(section.text) and not _DEFINES.search(section.text[:40]):
            yield section, f"starts {section.text[:30]!r}"
        elif len(section.title) > LONG_TITLE and _STOPS_SHORT.search(section.title):
            yield section, "its title stops short"
    for before, section in pairwise(sections):
        if before.kind == "body" and len(before.text) > LONG_TITLE and _STOPS_SHORT.search(before.text[-8:]):
            yield section, f"follows {before.text[-30:]!r}"


def stray_fragments(sections: Sequence[Section]) -> Faults:
    """Single syllables stand as paragraphs, as the letters of a tab or of a stacked label do."""
    for section in sections:
        if len(found := _FRAGMENT.findall(section.text)) >= FRAGMENTS:
            yield section, " ".join(found[:10])


def contents_in_text(sections: Sequence[Section]) -> Faults:
    """A page of the contents was read as text."""
    for section in sections:
        count = len(_LISTED.findall(section.text))
        if count >= LISTED_LINES and not re.search("(?i)색인|index", section.title):
            yield section, f"{count} lines with leaders"


def terms_as_front_matter(sections: Sequence[Section]) -> Faults:
    """A table or a statute after the terms is marked as not binding, so answers discount it."""
    first = next((index for index, section in enumerate(sections) if section.kind == "body"), len(sections))
    for section in sections[first:]:
        if section.kind == "front_matter" and _BINDING.search(section.title):
            yield section, "marked front_matter"


def heading_missed(sections: Sequence[Section]) -> Faults:
    """An article holds a line that starts an appendix or a notice, or a run of other articles."""
    for section in (section for section in sections if section.jo and section.kind == "body"):
        lines = section.text.splitlines()
        labels = [line for line in lines if appendix_label(line) and len(line) < 2 * LONG_TITLE]
        others = [line for line in lines if article_number(line) or division_unit(line)]
        found = [*labels, *_OTHER_MATTER.findall(section.text), *others[ARTICLES_IN_TEXT - 1 :]]
        if found and len(section.text) - section.text.index(found[0]) > LONG_TEXT:
            yield section, f"holds {found[0][:40]!r}"


CHECKS: tuple[Callable[[Sequence[Section]], Faults], ...] = (
    numbers_fall,
    sibling_nested,
    cut_mid_sentence,
    stray_fragments,
    contents_in_text,
    terms_as_front_matter,
    heading_missed,
)


def main(paths: Sequence[Path]) -> None:
    totals: Counter[str] = Counter()
    for path in paths:
        sections = build_tree(read_by_layout(path.read_bytes(), name=path.name)).sections
        totals["sections"] += len(sections)
        for finding in find_faults(sections):
            totals[finding.check] += 1
            print(f"{path.name} p.{finding.page} {finding.check}: {finding.title}: {finding.detail}")
    print(", ".join(f"{name} {count}" for name, count in totals.items()))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
