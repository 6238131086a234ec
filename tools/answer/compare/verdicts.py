"""Checks a written sentence that sets documents against each other: "the same", "higher", "lower"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from tools.answer.citations import Citation
from tools.answer.claims import Statement
from tools.core.notices import Notice
from tools.domain.insurers import find_insurers, insurers_called
from tools.text.quantities import ARTICLE, BARE, Quantity, find_quantities

_MORE = r"많|높|[길깁긴]|[크큽큰]|늦"
_LESS = r"적[습다고은어게으]|낮|짧|작[습다고은아게으]|[빠빨][르릅른라]"
_DEGREE = r"(?:보다|더|가장|제일)\s?(?:[^\s,.]+\s){0,2}?"
_SAME = re.compile(
    r"(?<!다음과 )(?<!아래와 )같(?!은|이)|동일[하합해]|차이[가는]?\s?없|\b(?:the same|identical|equal)\b"
)
_ALL = re.compile(r"모두|둘\s?다|\b(?:both|all)\b")
_HIGHER = re.compile(rf"{_DEGREE}(?:{_MORE})|\b(?:higher|highest|longer|longest|larger|largest|greater|more)\b")
_LOWER = re.compile(rf"{_DEGREE}(?:{_LESS})|\b(?:lower|lowest|shorter|shortest|smaller|smallest|less)\b")
_DENIED = re.compile(r"지[는도]?\s?않|아[니닙]|\b(?:not|no|never)\b|n't")
_AND = re.compile(r"(?:[와과]|이?랑|및|,|\band)\s?$")
_THAN = re.compile(r"보다|에\s?비해")
# These set a document against others without naming them.
_OTHERS = re.compile(
    r"(?:다른|타|나머지|두|세|네|모든)\s?(?:상품|보험사|회사|약관|문서|곳)|타사|둘\s?다"
    r"|\b(?:others?|both|all) (?:\w+ )?(?:polic|product|insurer|document|plan)"
    rf"|(?:더|가장|제일)\s?(?:{_MORE}|{_LESS})\S*\W*$|\bis (?:the )?(?:same|(?:high|low|long|short)e(?:r|st))\W*$"
)


@dataclass(frozen=True, slots=True)
class _Name:
    start: int
    document: str


def verdict_problem(statement: Statement, labels: Mapping[str, str]) -> str | None:
    """Why a comparison cannot show this sentence, if it cannot. `labels` names each compared document, by source."""
    text, quoted = statement.text.lower(), _quoted_figures(statement.cites)
    names = _names_in(text, statement.cites, labels)
    is_higher, is_lower, is_same = (bool(pattern.search(text)) for pattern in (_HIGHER, _LOWER, _SAME))
    if any(name.document not in quoted for name in names) or (
        len(quoted) == 1 and _OTHERS.search(text) and not _OTHERS.search(" ".join(c.quote for c in statement.cites))
    ):
        return "it speaks of a document that it does not cite"
    if len(quoted) < 2:
        return None
    stated = _figures(text)
    if not stated or _DENIED.search(text) or is_higher + is_lower + is_same > 1:
        return "a sentence about several documents must give their figures and say one thing: the same, higher or lower"
    if is_higher or is_lower:
        return _order_problem(text, stated, names, quoted, sign=1 if is_higher else -1)
    if not (is_same or _ALL.search(text)):
        return Notice.BLENDED.format(what="terms")
    if len(quoted) < len(labels) and not names:
        return "it must cite every document, or name those that it speaks of"
    units = {figure.unit for figure in stated}
    values = [{(each.value, each.unit) for each in own if each.unit in units} for own in (stated, *quoted.values())]
    return None if all(own == values[0] for own in values) else "the figures that it quotes are not the same"


def _order_problem(
    text: str, stated: Sequence[Quantity], names: Sequence[_Name], quoted: Mapping[str, list[Quantity]], sign: int
) -> str | None:
    """Each figure belongs to the name before it. The sentence is about the first name that no "than" governs.

    Names that "and" joins to that one share its side.
    """
    owned: dict[str, list[Quantity]] = {document: [] for document in quoted}
    for figure in stated:
        before = [name.document for name in names if name.start < figure.start]
        if before and not all(figure.is_among(own) for own in quoted.values()):  # 1회당 is everyone's
            owned[before[-1]].append(figure)
    if not all(owned.values()):
        return "it must name each document that it cites, and give a differing figure after each name"
    if not all(figure.is_among(quoted[document]) for document, own in owned.items() for figure in own):
        return "it gives one document's figure to another"
    ends = [*(name.start for name in names[1:]), len(text)]
    is_fronted = bool(_THAN.search(text, names[0].start, ends[0])) or text.startswith(("compared", "against"))
    joined = takewhile(lambda name: _AND.search(text, 0, name.start), names[1:])
    subjects = [owned.pop(name.document) for name in ([names[-1]] if is_fronted else [names[0], *joined])]
    pairs = [pair for mine in subjects for other in owned.values() for pair in zip(mine, other, strict=False)]
    if pairs and all(mine.unit == theirs.unit and sign * (mine.value - theirs.value) > 0 for mine, theirs in pairs):
        return None
    return f"the figures that it quotes do not make that document's the {'higher' if sign > 0 else 'lower'}"


def _quoted_figures(cites: Sequence[Citation]) -> dict[str, list[Quantity]]:
    figures: dict[str, list[Quantity]] = {}
    for cite in cites:
        figures.setdefault(cite.document, []).extend(_figures(cite.quote))
    return figures


def _figures(text: str) -> list[Quantity]:
    return [figure for figure in find_quantities(text) if figure.unit not in (BARE, ARTICLE)]


def _names_in(text: str, cites: Sequence[Citation], labels: Mapping[str, str]) -> list[_Name]:
    """Where the sentence names a document, in order: by its whole label, or by an insurer that only it has."""
    found = [
        _Name(said.start(), source)
        for source, label in labels.items()
        if sum(label in other for other in labels.values()) == 1
        and (said := re.search(rf"(?<!\w){re.escape(label.lower())}", text))
    ]
    insurers = {source: {each for m in find_insurers(label) for each in m.insurers} for source, label in labels.items()}
    for cite in cites:
        insurers.setdefault(cite.document, set()).update(insurers_called(cite.issuer))
    for mention in find_insurers(text):
        meant = [source for source, own in insurers.items() if own.intersection(mention.insurers)]
        # 하나 is a name only where the sentence cites that insurer.
        if len(meant) == 1 and (not mention.is_everyday or any(cite.document == meant[0] for cite in cites)):
            found.append(_Name(mention.start, meant[0]))
    first_of_each = {name.document: name for name in sorted(found, key=lambda name: -name.start)}
    return sorted(first_of_each.values(), key=lambda name: name.start)
