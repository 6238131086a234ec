"""A document's sections as the graph sees them: numbered, grouped into contracts, each with its passages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tools.document.model import Document, SectionKind
from tools.structure.links.cross_references import heading_number, is_caption
from tools.text.names import is_rider, label_of, name_key, without_numbering

Path = tuple[str, ...]

UNNAMED_MAIN_TERMS = "보통약관"

_MAIN_TERMS = re.compile(r"보통약관|주계약(?!.*특약)|주보험|기본계약")


@dataclass(frozen=True)
class Node:
    """A section. `passages` are its own and its children's."""

    path: Path
    scope: Path
    kind: SectionKind
    passages: range

    @cached_property
    def label(self) -> str:
        return label_of(self.path, self.scope)

    @cached_property
    def name(self) -> str:
        return without_numbering(self.path[-1])

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @cached_property
    def number(self) -> tuple[str, str] | None:
        return heading_number(self.path[-1])

    @property
    def is_contract(self) -> bool:
        return self.path == self.scope

    @property
    def is_article(self) -> bool:
        return self.number is not None and self.number[0] == "조"


class Outline:
    def __init__(self, document: Document) -> None:
        self.nodes = _with_main_terms(list(_nodes_of(document)))
        self.contracts = [node for node in self.nodes if node.is_contract]
        self._owners = {ordinal: node for node in self.nodes for ordinal in node.passages}
        self._numbered: dict[tuple[str, str], list[Node]] = defaultdict(list)
        self._members: dict[Path, list[Node]] = defaultdict(list)
        for node in self.nodes:
            self._members[node.scope].append(node)
        for node in (*self.nodes, *self._captioned_tables(document)):
            if node.number:
                self._numbered[node.number].append(node)

    def owner(self, ordinal: int) -> Node | None:
        return self._owners.get(ordinal)

    def numbered(self, word: str, number: str) -> list[Node]:
        return self._numbered.get((word, number), [])

    def contract_of(self, node: Node) -> Node | None:
        holding = (c for c in self._members.get(node.scope, ()) if c.is_contract and node.passages.start in c.passages)
        return next(holding, None)

    def members(self, node: Node) -> list[Node]:
        """The sections of the node's contract. A booklet may print two contracts of one name."""
        contract = self.contract_of(node)
        return [each for each in self._members[node.scope] if not contract or each.passages.start in contract.passages]

    def main_terms(self, seen_from: Node) -> list[Node]:
        """The main terms printed last before this section, and then any parts of them that count from 제1조 again."""
        heads = self._main_heads
        index = max((n for n, head in enumerate(heads) if head.passages.start <= seen_from.passages.start), default=0)
        if not heads:
            return []
        start, end = heads[index].passages.start, heads[index + 1].passages.start if heads[index + 1 :] else None
        return [
            node
            for node in self._non_riders
            if start <= node.passages.start and not (end and node.passages.start >= end)
        ]

    def rider_above(self, node: Node) -> Node | None:
        """The rider that a 추가특별약관 adds to: the one it is printed under, or else after."""
        if not node.scope or "추가특약" not in name_key(node.scope[-1]):
            return None
        riders = [
            rider
            for rider in self.contracts
            if is_rider(rider.path) and rider.path != node.scope and rider.passages.start <= node.passages.start
        ]
        parents = [rider for rider in riders if node.path[: len(rider.path)] == rider.path]
        return next(reversed(parents or [rider for rider in riders if "추가특약" not in rider.key]), None)

    @cached_property
    def _non_riders(self) -> list[Node]:
        return [
            node
            for node in self.contracts
            if node.kind == "body" and not is_rider(node.path) and any(each.is_article for each in self.members(node))
        ]

    @cached_property
    def _main_heads(self) -> list[Node]:
        """Where each product's main terms begin."""
        heads: list[Node] = []
        previous: Node | None = None
        for node in self._non_riders:
            if _MAIN_TERMS.search(name_key("".join(node.path))):
                continues = previous and previous.path[0] == node.path[0] and previous.path != node.path
                heads += [] if continues else [node]
                previous = node
        return heads or self._non_riders[:1]

    def _captioned_tables(self, document: Document) -> Iterator[Node]:
        """A small 부표 is printed inside the article that cites it, and is no section of its own."""
        seen = {(node.scope, node.number) for node in self.nodes}
        for ordinal, passage in enumerate(document.passages):
            owner = self.owner(ordinal)
            for line in filter(is_caption, passage.page_content.split("\n")):
                if owner and owner.kind != "front_matter" and (owner.scope, heading_number(line)) not in seen:
                    seen.add((owner.scope, heading_number(line)))
                    yield Node(
                        (*owner.path, line.strip()), owner.scope, owner.kind, range(ordinal, owner.passages.stop)
                    )


def _nodes_of(document: Document) -> Iterator[Node]:
    """Every run of passages under one path is a node, also where that path has no text of its own."""
    sections = {section.path: section for section in document.sections}
    for depth, passages in _runs([passage.path for passage in document.passages]):
        whole_path = document.passages[passages.start].path
        section = sections.get(whole_path[:depth]) or sections.get(whole_path)
        scope = section.scope if section and len(section.scope) <= depth else ()
        yield Node(whole_path[:depth], scope, section.kind if section else "body", passages)


def _runs(paths: Sequence[Path]) -> Iterator[tuple[int, range]]:
    for start, path in enumerate(paths):
        for depth in range(1, len(path) + 1):
            if start == 0 or paths[start - 1][:depth] != path[:depth]:
                end = next((n for n in range(start, len(paths)) if paths[n][:depth] != path[:depth]), len(paths))
                yield depth, range(start, end)


def _with_main_terms(nodes: list[Node]) -> list[Node]:
    """Main terms may begin at 제1편 with no heading of their own, though their riders call them 보통약관."""
    loose = [node for node in nodes if node.is_article and node.kind == "body" and not node.scope]
    first_rider = next((node.passages.start for node in nodes if is_rider(node.scope)), None)
    loose = [node for node in loose if first_rider is not None and node.passages.stop <= first_rider]
    if not loose or any(node.is_contract and _MAIN_TERMS.search(node.key) for node in nodes if node.kind == "body"):
        return nodes
    scope, passages = (UNNAMED_MAIN_TERMS,), range(loose[0].passages.start, loose[-1].passages.stop)
    adopted = [
        replace(node, path=scope + node.path, scope=scope)
        if not node.scope and node.passages.start in passages
        else node
        for node in nodes
    ]
    return sorted(
        [Node(scope, scope, "body", passages), *adopted], key=lambda node: (node.passages.start, len(node.path))
    )
