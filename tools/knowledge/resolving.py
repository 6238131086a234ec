"""Decide which section a reference points at."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from tools.knowledge.names import name_key
from tools.knowledge.outline import Node, Outline, Path, is_rider
from tools.knowledge.references import Reference

SAME_TITLE = 70  # of 100: drafters quote titles loosely
MISNUMBERED = 0.7  # confidence where the title fits and the number does not, which makes the edge a hint
SHORTEST_CONTRACT_NAME = 4

_CONNECTIVE = r"(?:제\d+[편장절관][가-힣]{0,14}?)*(?:의|중|상|에서정한|에서정하는)?$"
_MAIN_TERMS = re.compile(r"(?:보통약관|주계약|주계약약관|주보험약관|기본계약)" + _CONNECTIVE)
_THIS_CONTRACT = re.compile(r"(?:이|본)(?:추가)?(?:특약|약관)" + _CONNECTIVE)
_SOME_RIDER = re.compile(r"특약(?:이하[가-힣]{2,12}합니다)?" + _CONNECTIVE)
_PART = re.compile(r"제\d+[편장절]")


@dataclass(frozen=True, slots=True)
class Resolution:
    """With no `target`, the reference is broken, unless it is `outside`: to a law that the document does not print."""

    target: Node | None = None
    confidence: float = 1.0
    outside: bool = False


def resolve(reference: Reference, source: Node, line: str, outline: Outline) -> Resolution:
    if reference.of_law:
        return _in_law(reference, source, outline)
    if source.kind == "statute":
        # Laws are printed in excerpts, so a missing article is no fault.
        own = [node for node in _candidates(reference, outline) if source.scope and node.scope == source.scope]
        return Resolution(_nearest(own, source), outside=True)
    if reference.kind == "appendix":
        return Resolution(_appendix(reference, source, line, outline))
    if reference.word != "조":
        return Resolution(_nearest(_candidates(reference, outline), source))
    return _article(reference, source, outline)


def contract_named_at_end(key: str, source: Node, outline: Outline) -> Node | None:
    """The contract whose name `key` ends with: the longest such name, and of equals the nearest."""
    named = [c for c in outline.contracts if len(c.key) >= SHORTEST_CONTRACT_NAME and key.endswith(c.key)]
    longest = max((len(contract.key) for contract in named), default=0)
    return _nearest([contract for contract in named if len(contract.key) == longest], source)


def _candidates(reference: Reference, outline: Outline) -> list[Node]:
    found = outline.numbered(reference.word, reference.number)
    if not found and reference.kind == "article" and reference.word != "조":
        found = outline.numbered("", reference.number)
    return [node for node in found if node.kind != "front_matter"] or found


def _nearest(nodes: list[Node], source: Node) -> Node | None:
    def distance(node: Node) -> tuple[bool, bool, int, int]:
        shared = sum(node.path[:depth] == source.path[:depth] for depth in range(1, len(node.path) + 1))
        return (
            node.kind != "body",
            node.scope != source.scope,
            -shared,
            abs(node.passages.start - source.passages.start),
        )

    return min(nodes, key=distance, default=None)


def _in_law(reference: Reference, source: Node, outline: Outline) -> Resolution:
    before = name_key(reference.before).removesuffix("의")
    printed = [
        node
        for node in _candidates(reference, outline)
        if node.kind == "statute" and (law := outline.contract(node.scope)) and law.key and before.endswith(law.key)
    ]
    # 상법 is also how 자동차손해배상법 ends.
    printed.sort(key=lambda node: -len(name_key(node.scope[-1])))
    fitting = [node for node in printed if not reference.title or _same_title(reference.title, node)]
    return Resolution(next((node for node in fitting if node != source), None), outside=True)


def _same_title(title: str, node: Node) -> bool:
    quoted = name_key(title)
    return not node.key or quoted in node.key or node.key in quoted or fuzz.ratio(quoted, node.key) >= SAME_TITLE


def _article(reference: Reference, source: Node, outline: Outline) -> Resolution:
    named = _named_scopes(reference, source, outline)
    if not named and reference.after_law and not reference.title:
        return Resolution(outside=True)
    scopes = named or _unnamed_scopes(reference, source, outline)
    candidates = [node for node in _candidates(reference, outline) if node.kind != "statute"]
    if parts := _PART.findall(name_key(reference.before)[-20:]):
        candidates = [node for node in candidates if parts[-1] in name_key("".join(node.path))] or candidates
    for scope in scopes:
        fitting = [
            n for n in candidates if n.scope == scope and (not reference.title or _same_title(reference.title, n))
        ]
        if fitting:
            return Resolution(_nearest(fitting, source))
    if reference.after_law and not named:
        return Resolution(outside=True)
    for scope in scopes if reference.title else ():
        if titled := [node for node in outline.members(scope) if node.key == name_key(reference.title)]:
            return Resolution(_nearest(titled, source), MISNUMBERED)
    return Resolution()


def _named_scopes(reference: Reference, source: Node, outline: Outline) -> list[Path]:
    before = name_key(reference.before)
    if _MAIN_TERMS.search(before):
        return _main_scopes(source, outline)
    rider = _SOME_RIDER.search(before)
    if rider and (named := contract_named_at_end(before[: rider.start()] + "특약", source, outline)):
        return [named.path]
    if _THIS_CONTRACT.search(before):
        return [source.scope]
    if not rider:
        return []
    # A rider's name that is shortened or misprinted. Only a title can confirm the guess.
    guesses = (
        [above.path] if (above := outline.rider_above(source)) and "추가특약" in name_key("".join(source.scope)) else []
    )
    if reference.title:
        alike = [
            (fuzz.partial_ratio(c.key, before[-len(c.key) - 4 :]), c) for c in outline.contracts if is_rider(c.path)
        ]
        guesses = [c.path for score, c in sorted(alike, key=lambda pair: -pair[0])[:2] if score >= 85] + guesses
    return [*guesses, source.scope]


def _main_scopes(source: Node, outline: Outline) -> list[Path]:
    """Main terms may come in parts that each count from 제1조."""
    main = outline.main_terms(source)
    if main is None:
        return [()]
    parts = [c.path for c in outline.contracts if c.path[0] == main.path[0] and not is_rider(c.path)]
    return parts if main.path in parts and len(main.path) > 1 else [main.path, *parts]


def _unnamed_scopes(reference: Reference, source: Node, outline: Outline) -> list[Path]:
    """An article counts in its own contract. Only its title can show that the drafter meant another."""
    if not source.scope:
        return [(), *_main_scopes(source, outline)] if reference.title or source.kind == "body" else [()]
    if not reference.title:
        return [source.scope]
    above = outline.rider_above(source) if "추가특약" in name_key(source.scope[-1]) else None
    return [source.scope, *([above.path] if above else []), *_main_scopes(source, outline)]


def _appendix(reference: Reference, source: Node, line: str, outline: Outline) -> Node | None:
    """Riders number their own tables from 1 too: prefer the one named, then the rider's own, then a shared one."""
    said = name_key(line)
    candidates = [node for node in _candidates(reference, outline) if node.kind != "statute"]
    own = [node for node in candidates if node.scope == source.scope and source.scope]
    named = [node for node in candidates if node.key and node.key in said]
    shared = [node for node in candidates if not is_rider(node.scope)]
    for group in (
        [node for node in named if node in own],
        named,
        own,
        shared,
        candidates if len(candidates) == 1 else [],
    ):
        if group:
            later = [node for node in group if node.passages.start >= source.passages.start]
            return later[0] if later else group[-1]
    return None
