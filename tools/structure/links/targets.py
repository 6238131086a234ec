"""Decide which section a reference points at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from tools.structure.links.cross_references import CrossReference
from tools.structure.links.outline import Node, Outline
from tools.text.names import contract_key, is_rider, name_key

SAME_TITLE = 70  # of 100: drafters quote titles loosely
SAME_RIDER = 80
MISNUMBERED = 0.7  # confidence where the title fits and the number does not, which makes the edge a hint
SHORTEST_CONTRACT_NAME = 4

_CONNECTIVE = r"(?P<parts>(?:제\d+[편장절관][가-힣]{0,14}?)*)(?:의|중|상|에서정한|에서정하는)?$"
_MAIN_TERMS = re.compile(r"(?:보통약관|주계약|주계약약관|주보험약관|기본계약)" + _CONNECTIVE)
_THIS_CONTRACT = re.compile(r"(?:이|본)(?:추가)?(?:특약|약관)" + _CONNECTIVE)
_SOME_RIDER = re.compile(r"특약(?:이하[가-힣]{2,12}합니다)?" + _CONNECTIVE)
_PART = re.compile(r"(제\d+[편장절])[가-힣]{0,14}$")


@dataclass(frozen=True, slots=True)
class Resolution:
    """With no `target`, the reference is broken, unless it is `outside`: to a law that the document does not print."""

    target: Node | None = None
    confidence: float = 1.0
    outside: bool = False


def resolve(reference: CrossReference, source: Node, line: str, outline: Outline) -> Resolution:
    numbered = outline.numbered(reference.word, reference.number)
    if reference.of_law:
        return Resolution(_in_law(reference, numbered, source), outside=True)
    if source.kind == "statute":
        # Laws are printed in excerpts, so a missing article is no fault.
        return Resolution(
            _nearest([n for n in numbered if source.scope and n.scope == source.scope], source), outside=True
        )
    numbered = [node for node in numbered if node.kind != "statute"]
    if reference.kind == "appendix":
        return Resolution(_appendix(numbered, source, line), outside=reference.near_law)
    if reference.word != "조":
        return Resolution(_nearest(numbered or outline.numbered("", reference.number), source))
    return _article(reference, numbered, source, outline)


def contract_named_at_end(key: str, source: Node, outline: Outline) -> Node | None:
    """The contract whose name `key` ends with: the longest such name, and of equals the nearest."""
    names = {contract: name for contract in outline.contracts if key.endswith(name := contract_key(contract.name))}
    longest = max([SHORTEST_CONTRACT_NAME, *map(len, names.values())])
    return _nearest([contract for contract, name in names.items() if len(name) == longest], source)


def _nearest(nodes: Sequence[Node], source: Node) -> Node | None:
    def distance(node: Node) -> tuple[bool, int, int]:
        shared = sum(node.path[:depth] == source.path[:depth] for depth in range(1, len(node.path) + 1))
        return node.kind == "front_matter", -shared, abs(node.passages.start - source.passages.start)

    return min(nodes, key=distance, default=None)


def _in_law(reference: CrossReference, numbered: Sequence[Node], source: Node) -> Node | None:
    law = name_key(reference.law)
    printed = [
        node
        for node in numbered
        if node.kind == "statute" and node != source and _title_fits(reference, node)
        if any(_is_law_called(law, name) for name in node.path[:-1])
    ]
    return next(iter(printed), None)


def _is_law_called(said: str, heading: str) -> bool:
    """`said` ends with the law's name. 상법 is also how 국가배상법 ends, so a short name must be all of the word."""
    name = name_key(re.sub(r"^\W*법\s*규\s*\d*\W*|^\W*\d+\W+|\[시행.*|\(약칭.*", "", heading))
    return bool(name) and (said == name or (len(name) >= SHORTEST_CONTRACT_NAME and said.endswith(name)))


def _title_fits(reference: CrossReference, node: Node) -> bool:
    quoted = name_key(reference.title)
    return quoted in node.key or node.key in quoted or fuzz.ratio(quoted, node.key) >= SAME_TITLE


def _article(reference: CrossReference, numbered: Sequence[Node], source: Node, outline: Outline) -> Resolution:
    named = _contracts_named(reference, source, outline)
    may_be_law = not named and (reference.near_law or source.kind == "appendix" or "-" in reference.number)
    if not named and reference.near_law and not reference.title:
        return Resolution(outside=True)
    groups = [outline.members(node) for node in named or _contracts_implied(reference, source, outline)]
    if part := _PART.search(name_key(reference.before)):
        numbered = [node for node in numbered if part[1] in name_key("".join(node.path))] or numbered
    for members in groups:
        if fitting := [node for node in numbered if _title_fits(reference, node) and node in members]:
            return Resolution(_nearest(fitting, source))
    if may_be_law:
        return Resolution(outside=True)
    titled = [node for node in groups[0] if node.is_article and node.key == name_key(reference.title)] if groups else []
    return Resolution(titled[0], MISNUMBERED) if len(titled) == 1 and reference.title and not part else Resolution()


def _contracts_named(reference: CrossReference, source: Node, outline: Outline) -> list[Node]:
    """The likeliest first."""
    before = name_key(reference.before)
    if _MAIN_TERMS.search(before):
        return outline.main_terms(source) or [source][: not source.scope]
    rider = _SOME_RIDER.search(before)
    if rider and (named := contract_named_at_end(before[: rider.start()] + "특약", source, outline)):
        return [named]
    if _THIS_CONTRACT.search(before):
        return [source]
    if not rider:
        return []
    # A rider's name that is shortened or misprinted. Only the article's title can confirm a guess.
    said = before[: rider.start()] + "특약"
    likeness = {
        c: fuzz.ratio(c.key, said[-len(c.key) :]) for c in outline.contracts if reference.title and is_rider(c.path)
    }
    alike = sorted((c for c in likeness if likeness[c] >= SAME_RIDER), key=lambda c: -likeness[c])
    return [*alike, *filter(None, [outline.rider_above(source)]), source]


def _contracts_implied(reference: CrossReference, source: Node, outline: Outline) -> list[Node]:
    """An article counts in its own contract. Only its title can show that the drafter meant another."""
    if not reference.title:
        return [source]
    return [source, *filter(None, [outline.rider_above(source)]), *outline.main_terms(source)]


def _appendix(numbered: Sequence[Node], source: Node, line: str) -> Node | None:
    """Riders number their own tables from 1 too: prefer the one named, then the rider's own, then a shared one."""
    said = name_key(line)
    tables = [node for node in numbered if node.kind != "front_matter"]
    own = [node for node in tables if node.scope == source.scope and source.scope]
    named = [node for node in tables if node.key and node.key in said]
    shared = [node for node in tables if not is_rider(node.scope)]
    for group in ([node for node in named if node in own], named, own, shared, tables if len(tables) == 1 else []):
        if group:
            return next((node for node in group if node.passages.stop > source.passages.start), group[-1])
    return None
