"""Decides which section a reference points at. No link is better than a wrong one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from tools.domain.contracts import MAIN_WORD, RIDER_WORD, RULES_WORD
from tools.structure.links.cross_references import REACH, CrossReference
from tools.structure.links.directory import Directory, Target, around
from tools.text.names import letters
from tools.text.numbering.grammar import DIVISION

SAME_TITLE = 70  # of 100: drafters quote titles loosely
MISNUMBERED = 0.7  # confidence where the title fits and the number does not, which makes the link a hint
SHORTEST_LAW_NAME = 4

_CONNECTIVE = r"(?:제\d+[편장절관][가-힣]{0,14}?){0,3}(?:의|중|상|에서정한|에서정하는)?$"
_MAIN_TERMS = re.compile(MAIN_WORD + _CONNECTIVE)
_THIS_CONTRACT = re.compile(rf"(?:이|본)(?:추가)?(?:{RIDER_WORD}|약관){_CONNECTIVE}")
_SOME_RIDER = re.compile(rf"{RIDER_WORD}(?:이하[가-힣]{{2,12}}합니다)?{_CONNECTIVE}")
# After these, "특별약관" has no name before it.
_UNNAMED_RIDER = re.compile(
    rf"(?:^|[^\w\s)Ⅰ-Ⅻ]|[은는을를에와과여며고서]\s|(?:및|또는|해당|당해|상기)\s?)\s*+{RIDER_WORD}"
)
# The name of another set of rules. 이 학칙 is this one, and a bare 규정 may be any provision.
_OTHER_RULES = re.compile(
    rf"(?<![가-힣])(?<!\b[이본동]\s)(?![이본동]?규정)(?P<name>[가-힣]{{0,40}}{RULES_WORD})[」｣』]?\s*+$"
)
_PART = re.compile(rf"{DIVISION}(?<!관)(?=[가-힣]{{0,14}}$)")


@dataclass(frozen=True, slots=True)
class Resolution:
    """With no `target`, the reference is broken, unless it is `outside`: to a law that the document does not print."""

    target: Target | None = None
    confidence: float = 1.0
    outside: bool = False


def resolve(reference: CrossReference, index: int, line: str, directory: Directory) -> Resolution:
    """`reference` is in `line`, of the section at `index`."""
    source, number = directory.sections[index], reference.number
    if reference.law:
        return Resolution(_in_law(reference, index, directory), outside=True)
    if source.kind == "statute":  # laws are printed in excerpts, so a missing article is no fault
        own = directory.in_contract.get((source.contract, number), []) if source.contract is not None else []
        return Resolution(_nearest(own, index, directory), outside=True)
    if number.is_appendix:
        said = letters(line[max(0, reference.start - REACH) : reference.end + REACH])
        return Resolution(_appendix(reference, said, index, directory), outside=reference.near_law)
    if number.is_article:
        return _article(reference, index, directory)
    numbered = directory.numbered.get(number) or directory.numbered.get(number._replace(unit=""), [])
    return Resolution(_nearest(numbered, index, directory))


def _nearest(targets: Sequence[Target], index: int, directory: Directory) -> Target | None:
    source = directory.sections[index]

    def distance(target: Target) -> tuple[bool, int, bool, int]:
        path = target.section.path
        shared = sum(path[:depth] == source.path[:depth] for depth in range(1, len(path) + 1))
        return (
            target.section.kind == "front_matter",
            -shared,
            target.section.kind == "appendix",
            abs(target.index - index),
        )

    return min(around(targets, index), key=distance, default=None)


def _in_law(reference: CrossReference, index: int, directory: Directory) -> Target | None:
    """`reference.law` ends with the law's name. 상법 is also how 국가배상법 ends, so a short name must be all of it."""
    said = letters(reference.law)
    endings = [said, *(said[start:] for start in range(len(said) - SHORTEST_LAW_NAME + 1))]
    printed = (target for name in endings for target in directory.of_law.get((name, reference.number), ()))
    return next((each for each in printed if each.index != index and _title_allows(reference, each)), None)


def _in_rules(name: str, reference: CrossReference, directory: Directory) -> Target | None:
    contract = directory.rules_named(name)
    numbered = [] if contract is None else directory.in_contract.get((contract, reference.number), [])
    return next((each for each in numbered if _title_allows(reference, each)), None)


def _title_allows(reference: CrossReference, target: Target) -> bool:
    return not (reference.title and target.words) or _title_confirms(reference, target)


def _title_confirms(reference: CrossReference, target: Target) -> bool:
    quoted, own = letters(reference.title), target.words
    return bool(quoted and own) and (quoted in own or own in quoted or fuzz.ratio(quoted, own) >= SAME_TITLE)


def _article(reference: CrossReference, index: int, directory: Directory) -> Resolution:
    source, before = directory.sections[index], letters(reference.before)
    if other := _OTHER_RULES.search(reference.before):
        return Resolution(_in_rules(other["name"], reference, directory), outside=True)
    named = _contracts_named(reference, before, index, directory)
    if not named and reference.near_law and not reference.title:
        return Resolution(outside=True)
    # An article counts in its own contract. Only its title can show that the drafter meant another.
    amended = [] if before.endswith("부칙") else directory.amended_by(source)
    implied = [*amended, source.contract], [directory.rider_above(source), *directory.main_terms(index)]
    meant, guessed = named or implied
    part = _PART.search(before)
    for contract in (*meant, *(each for each in guessed if each is not None)):
        fits = _title_allows if contract in meant else _title_confirms
        numbered = around(directory.in_contract.get((contract, reference.number), []), index)
        fitting = [each for each in numbered if each.section.kind != "statute" and fits(reference, each)]
        in_part = [each for each in fitting if part and part[0] in letters("".join(each.section.path))]
        if in_part or (fitting and not (part and (part[0], reference.number) in directory.in_part)):
            return Resolution(_nearest(in_part or fitting, index, directory))
    if not named and (reference.near_law or source.kind == "appendix" or "-" in reference.number.value):
        return Resolution(outside=True)
    titled = directory.titled.get((meant[0], letters(reference.title)), []) if meant and reference.title else []
    return Resolution(titled[0], MISNUMBERED) if len(titled) == 1 and not part else Resolution()


def _contracts_named(
    reference: CrossReference, before: str, index: int, directory: Directory
) -> tuple[Sequence[int | None], Sequence[int | None]] | None:
    """The contracts that the words before a number name, and those that they may mean; None if they name none."""
    source = directory.sections[index]
    if _MAIN_TERMS.search(before):
        return directory.main_terms(index) or [None], []
    rider = _SOME_RIDER.search(before)
    said = before[: rider.start()] + "추가" * rider[0].startswith("추가") if rider else ""
    if (named := directory.rider_named(said, index)) is not None:
        return [named], []
    if _THIS_CONTRACT.search(before):
        return [source.contract], []
    if not rider:
        return None
    own = [each for each in (directory.rider_above(source), source.contract) if each is not None]
    words = list(re.finditer(RIDER_WORD, reference.before))
    if words and any(each.end() == words[-1].end() for each in _UNNAMED_RIDER.finditer(reference.before)):
        return own, []
    return [each for each in own[:1] if directory.may_be_called(each, said)], [*directory.riders_like(said), *own]


def _appendix(reference: CrossReference, said: str, index: int, directory: Directory) -> Target | None:
    """Riders number their own tables from 1 too: prefer the one named, then the rider's own, then a shared one."""
    contract, number = directory.sections[index].contract, reference.number
    own = around(directory.in_contract.get((contract, number), []), index) if contract is not None else []
    shared = around(directory.shared.get(number, []), index)
    near = [*shared, *around(directory.numbered.get(number, []), index)]
    tables = sorted({each.index: each for each in near}.values(), key=lambda each: each.index)
    tables = [each for each in tables if each.section.kind not in ("front_matter", "statute")]
    named_own, named = ([each for each in group if each.words and each.words in said] for group in (own, tables))
    for group in (named_own, named, own, shared, tables if len(tables) == 1 else []):
        if group:
            return next((each for each in group if each.index >= index), group[-1])
    return None
