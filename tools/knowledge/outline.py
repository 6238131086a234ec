"""A document's sections as the graph sees them: numbered, grouped into contracts, each with its passages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tools.documents import Document, SectionKind
from tools.knowledge.names import label_of, name_key, without_numbering
from tools.knowledge.references import heading_number

Path = tuple[str, ...]

_MAIN_TERMS = re.compile(r"보통약관|주계약|주보험|기본계약")
_RIDER = re.compile(r"특약")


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


class Outline:
    def __init__(self, document: Document) -> None:
        self.nodes: list[Node] = []
        self._owners: dict[int, Node] = {}
        self._read(document)
        self.contracts = [node for node in self.nodes if node.is_contract]
        self._contracts = {node.path: node for node in reversed(self.contracts)}
        self._numbered: dict[tuple[str, str], list[Node]] = defaultdict(list)
        self._members: dict[Path, list[Node]] = defaultdict(list)
        for node in self.nodes:
            self._members[node.scope].append(node)
            if node.number:
                self._numbered[node.number].append(node)

    def owner(self, ordinal: int) -> Node | None:
        return self._owners.get(ordinal)

    def numbered(self, word: str, number: str) -> list[Node]:
        return self._numbered.get((word, number), [])

    def members(self, scope: Path) -> list[Node]:
        return self._members.get(scope, [])

    def contract(self, scope: Path) -> Node | None:
        return self._contracts.get(scope)

    def main_terms(self, seen_from: Node) -> Node | None:
        """A booklet may hold several products; a rider belongs to the main terms printed last before it."""
        earlier = [main for main in self._main_terms if main.passages.start <= seen_from.passages.start]
        return earlier[-1] if earlier else next(iter(self._main_terms), None)

    def rider_above(self, node: Node) -> Node | None:
        """The rider that a 추가특별약관 adds to: the one it is printed under, or else after."""
        riders = [
            rider
            for rider in self.contracts
            if is_rider(rider.path) and rider.path != node.scope and rider.passages.start <= node.passages.start
        ]
        parents = [rider for rider in riders if node.path[: len(rider.path)] == rider.path]
        return next(reversed(parents or [rider for rider in riders if "추가특약" not in rider.key]), None)

    @cached_property
    def _main_terms(self) -> list[Node]:
        binding = [node for node in self.contracts if node.kind == "body" and not is_rider(node.path)]
        named = [node for node in binding if _MAIN_TERMS.search(name_key("".join(node.path)))]
        return named or binding[:1]

    def _read(self, document: Document) -> None:
        """Every run of passages under one path is a node, also where that path has no text of its own."""
        runs: list[list[int]] = []  # depth, first passage, end
        open_runs: list[list[int]] = []
        previous: Path = ()
        for ordinal, passage in enumerate(document.passages):
            path = passage.path
            shared = next((n for n, (a, b) in enumerate(zip(path, previous, strict=False)) if a != b), None)
            del open_runs[min(len(path), len(previous)) if shared is None else shared :]
            for depth in range(len(open_runs) + 1, len(path) + 1):
                open_runs.append([depth, ordinal, ordinal])
                runs.append(open_runs[-1])
            for run in open_runs:
                run[2] = ordinal + 1
            previous = path

        sections = {section.path: section for section in document.sections}
        for depth, start, end in runs:
            first = document.passages[start]
            path = first.path[:depth]
            section = sections.get(path) or sections.get(first.path)
            scope = section.scope if section and len(section.scope) <= depth else ()
            node = Node(path, scope, section.kind if section else "body", range(start, end))
            self.nodes.append(node)
            self._owners.update(dict.fromkeys(node.passages, node))


def is_rider(scope: Path) -> bool:
    key = name_key(scope[-1]) if scope else ""
    return bool(_RIDER.search(key)) and "보통약관" not in key
