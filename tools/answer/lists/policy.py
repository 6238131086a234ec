"""A stored document as lists read it: by contract and by article, and only as far as the caller's filter allows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tools.answer.citations import Citation, cite_span
from tools.answer.placed_clauses import PlacedClause, clauses_in
from tools.core.errors import NotFoundError
from tools.document.filters import SearchFilter
from tools.document.model import Contract, Section
from tools.domain.products import product_label
from tools.domain.topics import cover_topics
from tools.retrieval.graph.maps import map_of
from tools.retrieval.snapshot import open_snapshot
from tools.store.index.selection import selected_keys
from tools.store.passages import load_evidence, load_evidence_by_key


@dataclass(frozen=True)
class Policy:
    """`allowed` are the ordinals of the passages that may be shown, or None for all."""

    id: int
    collection: str
    source: str
    label: str
    sections: Sequence[Section]
    contracts: Sequence[Contract]
    allowed: frozenset[int] | None = None

    @cached_property
    def terms(self) -> dict[Contract | None, list[Section]]:
        """The binding sections of the main terms and of each rider, parts included. None holds those of no contract."""
        owned: dict[Contract | None, list[Section]] = {}
        for section in self.sections:
            if section.kind == "body" and self._ordinals(section):
                owned.setdefault(self.contract_of(section), []).append(section)
        return owned

    @property
    def riders(self) -> list[Contract]:
        return [contract for contract in self.terms if contract and contract.is_rider]

    @property
    def main_terms(self) -> list[Contract | None]:
        """A book may have several, one for each plan. One with no contracts at all is its own main terms."""
        return [contract for contract in self.terms if contract and contract.kind == "main"] or [None]

    def of_the_kind_of(self, contract: Contract) -> list[Contract]:
        """The riders that give the same kind of cover, itself included if it is one."""
        kinds = set(cover_topics(contract.name))
        return [rider for rider in self.riders if rider == contract or kinds.intersection(cover_topics(rider.name))]

    def section_at(self, path: tuple[str, ...]) -> Section | None:
        return next((each for each in self.sections if each.path == path and each.kind == "body"), None)

    def contract_of(self, section: Section) -> Contract | None:
        contract = None if section.contract is None else self.contracts[section.contract]
        while contract and contract.is_part and contract.parent is not None:
            contract = self.contracts[contract.parent]
        return contract

    def articles(self, contract: Contract | None, is_wanted: Callable[[Section], bool]) -> list[Section]:
        """The contract's outermost sections that are wanted. A chapter is none, whatever its title."""
        found: list[Section] = []
        for section in self.terms.get(contract, ()):
            is_group = section.path == section.scope or section.path in self._above_articles
            if is_wanted(section) and not is_group and not (found and section.passages.start in found[-1].passages):
                found.append(section)
        return found

    def clauses_of(self, sections: Sequence[Section]) -> list[PlacedClause]:
        """The clauses of the sections and of those under them, in reading order."""
        return self.clauses_of_each([sections])[0]

    def clauses_of_each(self, groups: Sequence[Sequence[Section]]) -> list[list[PlacedClause]]:
        """The same for several groups of sections, in one reading of the store."""
        keys = [[(self.id, ordinal) for section in group for ordinal in self._ordinals(section)] for group in groups]
        passages = load_evidence_by_key([key for own in keys for key in own])
        clauses = defaultdict(list)
        for each in clauses_in(list(passages.values()), self.collection):
            clauses[each.passage.chunk_id].append(each)
        return [
            _each_once(each for key in own if key in passages for each in clauses[passages[key].chunk_id])
            for own in keys
        ]

    def openings_of(self, sections: Sequence[Section]) -> list[Citation]:
        """The first line of each section."""
        passages = load_evidence([(self.id, self._ordinals(section)[0]) for section in sections])
        if len(passages) < len(sections):
            raise NotFoundError(f"{self.source} has just been replaced or removed. Try again.")
        return [cite_span(each, (0, len(each.own_words.partition("\n")[0]))) for each in passages]

    @cached_property
    def _above_articles(self) -> set[tuple[str, ...]]:
        return {each.path[:depth] for each in self.sections if each.is_article for depth in range(len(each.path))}

    def _ordinals(self, section: Section) -> list[int]:
        return [ordinal for ordinal in section.passages if self.allowed is None or ordinal in self.allowed]


def load_policies(collection: str, filter: SearchFilter, most: int = 2) -> list[Policy]:
    """The documents that the filter selects. If they are more than `most`, none."""
    with open_snapshot(collection, filter) as snapshot:
        selection = snapshot.selection
        if len(selection.documents) > most:
            return []
        keys = None if selection.takes_whole_documents else selected_keys(snapshot.connection, selection)
        policies = []
        for document in selection.documents:
            outline = map_of(snapshot, document.id)
            allowed = None if keys is None else frozenset(ordinal for owner, ordinal in keys if owner == document.id)
            named = document.id, collection, document.source, product_label(document.issuer, document.title)
            policies.append(Policy(*named, outline.sections, outline.contracts, allowed))
    return policies


def _each_once(clauses: Iterable[PlacedClause]) -> list[PlacedClause]:
    """A list that is cut into several passages has its lead-in at the head of each."""
    kept: list[PlacedClause] = []
    first_in: dict[tuple[tuple[str, ...], str], str] = {}
    for each in clauses:
        chunk_id = first_in.setdefault((each.passage.path, each.clause.text), each.passage.chunk_id)
        if chunk_id == each.passage.chunk_id or not each.clause.items:
            kept.append(each)
    return kept
