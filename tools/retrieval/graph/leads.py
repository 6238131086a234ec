"""From a passage to the others that must be read with it."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tools.document.edges import Edge, Predicate
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.document.model import Section, ancestors_of
from tools.query.query import Query
from tools.query.riders import riders_named
from tools.retrieval.graph.maps import DocumentMap, map_of, wholes_mentioned, wholes_of
from tools.retrieval.graph.relevance import Relevance
from tools.retrieval.graph.routes import route
from tools.retrieval.passages import passages_at
from tools.retrieval.snapshot import open_snapshot
from tools.retrieval.weights import WAYS, LeadRole, Way
from tools.store.graph.edges import read_keys
from tools.store.passages import PassageKey
from tools.text.names import name_key

SMALL_CONTRACT = 15  # passages; within a rider this small, a table that any article cites bears on them all


@dataclass(frozen=True, slots=True)
class Lead:
    """`passage` was reached from the one whose id is `origin`, over an edge that the words `evidence` state.

    `relevance` is how well it matches the question, against 1 for the best passage in the documents.
    """

    passage: SearchResult
    origin: str
    way: Way
    evidence: str
    relevance: float

    @property
    def role(self) -> LeadRole:
        return WAYS[self.way].role


@dataclass(frozen=True, slots=True)
class _Step:
    way: Way
    via: tuple[str, ...]  # the names that the route shows
    document_id: int
    passages: Sequence[int]
    evidence: str = ""


def leads_from(
    passages: Sequence[SearchResult], query: Query, *, collection: str, filter: SearchFilter | None = None
) -> list[Lead]:
    """For each edge, the passage at its end that best matches the question and that the filter allows.

    A passage of terms that the question's rider follows leads to itself, with a route that says whether it applies.
    """
    chosen: list[tuple[SearchResult, _Step, PassageKey, float]] = []
    with open_snapshot(collection, filter) as snapshot:
        relevance = Relevance(snapshot, query)
        keys = read_keys(snapshot.connection, [passage.chunk_id for passage in passages])
        for passage in passages:
            document_id, ordinal = keys.get(passage.chunk_id, (0, 0))
            if document_id not in snapshot.selection.document_ids:
                continue
            steps = list(_Walker(map_of(snapshot, document_id), ordinal, passage, query).steps())
            for _, title in wholes_mentioned(passage.content, wholes_of(snapshot)):
                if title.document_id and (title.document_id != document_id or ordinal not in title.passages):
                    here = passage.path[-1] if passage.path else passage.doc_title
                    steps.append(_Step("mentioned", (here,), title.document_id, title.passages))
            for step in steps:
                best = relevance.best(step.document_id, step.passages)
                if best and (best[0] != (document_id, ordinal) or step.way.endswith("inherited")):
                    chosen.append((passage, step, *best))
        found = passages_at(snapshot.connection, snapshot.selection, (key for _, _, key, _ in chosen))
    leads: dict[tuple[str, PassageKey], Lead] = {}
    for origin, step, key, score in chosen:
        if key in found:
            marks: dict[str, str | None] = {
                "search_type": "graph",
                "route": route(step.way, step.via, found[key].content),
            }
            marks["route_for"] = _contract_told_of(step.way, origin)
            lead = Lead(found[key].model_copy(update=marks), origin.chunk_id, step.way, step.evidence, score)
            leads.setdefault((origin.chunk_id, key), lead)
    return list(leads.values())


def _contract_told_of(way: Way, origin: SearchResult) -> str | None:
    """That one article cites another is no news. That terms elsewhere bind a rider, or do not, is."""
    if way in ("inherited", "not_inherited"):  # taken only for the rider that the question names
        return None
    return origin.contract if way in ("inherited_exclusion", "cited_exclusion", "exception") else ""


class _Walker:
    """The steps from one passage within its document. Where two reach the same passage, the earlier names the way."""

    def __init__(self, graph: DocumentMap, ordinal: int, passage: SearchResult, query: Query) -> None:
        self._graph, self._ordinal, self._passage, self._query = graph, ordinal, passage, query
        self._section, self._contract = graph.section_at(ordinal), graph.contract_at(ordinal)

    def steps(self) -> Iterator[_Step]:
        if self._section:
            yield from self._limits(self._section)
            yield from self._citations(self._section)
            yield from self._backwards(self._section)
            yield from self._definitions()
            yield from self._inherited()
            for _, title in self._graph.sections_mentioned(self._passage.content, self._ordinal):
                way: Way = "table" if _is_table(title.passages, self._graph) else "mentioned"
                yield self._step(way, (self._section.label,), title.passages)

    def _step(self, way: Way, via: tuple[str, ...], passages: Sequence[int], evidence: str = "") -> _Step:
        return _Step(way, via, self._graph.document_id, passages, evidence)

    def _stated_in(self, passages: range, *predicates: str) -> list[Edge]:
        return [edge for edge in self._graph.having(*predicates) if edge.ordinal in passages]

    def _limits(self, section: Section) -> Iterator[_Step]:
        home = self._contract.passages if self._contract else range(sys.maxsize)
        covers = {each.label: each for each in self._graph.lineage(section)}
        for edge in self._stated_in(home, Predicate.EXCLUDED_BY, Predicate.DETAILED_BY):
            stating = self._graph.section_at(edge.ordinal or 0)
            # Each cover of medical terms may have its own 제3조, under the same label.
            if edge.source not in covers or (stating and covers.get(stating.label, stating) is not stating):
                continue
            if edge.predicate == Predicate.DETAILED_BY:
                yield self._step("detail", (edge.source,), edge.leads_to)
                continue
            is_own = not self._contract or edge.leads_to.start in home
            via = edge.source if is_own or not self._contract else self._contract.name
            yield self._step("exclusion" if is_own else "inherited_exclusion", (via,), edge.leads_to)
            for cited in self._stated_in(edge.leads_to, Predicate.REFERS_TO):
                if _is_exclusion(cited, self._graph):
                    yield self._step("cited_exclusion", (cited.source,), cited.leads_to, cited.evidence)
            yield from self._exceptions(edge.leads_to)

    def _exceptions(self, exclusion: range) -> Iterator[_Step]:
        for edge in self._graph.having(Predicate.OVERRIDES):
            if edge.leads_to == exclusion and edge.ordinal is not None:
                yield self._step("exception", (edge.target,), [edge.ordinal], edge.evidence)

    def _citations(self, section: Section) -> Iterator[_Step]:
        here = range(self._ordinal, self._ordinal + 1)
        for edge in self._stated_in(here, Predicate.REFERS_TO, Predicate.OVERRIDES):
            if not edge.to_table:
                applies = edge.predicate == Predicate.REFERS_TO and section.role == "exclusion"
                way: Way = "cited_exclusion" if applies and _is_exclusion(edge, self._graph) else "cited"
                yield self._step(way, (edge.source,), edge.leads_to, edge.evidence)
        is_small = self._contract and len(self._contract.passages) <= SMALL_CONTRACT
        nearby = self._contract.passages if self._contract and is_small else section.passages
        for edge in self._stated_in(nearby, Predicate.REFERS_TO):
            if edge.to_table:
                yield self._step("table", (edge.source,), edge.leads_to, edge.evidence)

    def _backwards(self, section: Section) -> Iterator[_Step]:
        """From a limit or a table to the benefit that it serves, and from an exclusion to what sets it aside."""
        limits = [
            edge
            for edge in self._graph.having(Predicate.EXCLUDED_BY, Predicate.DETAILED_BY)
            if self._ordinal in edge.leads_to and self._graph.contract_at(edge.ordinal or 0) == self._contract
        ]
        citing = [e for e in self._graph.having(Predicate.REFERS_TO) if self._ordinal in e.leads_to]
        served = limits or [edge for edge in citing if edge.to_table]
        places = [edge.ordinal or 0 for edge in served]
        if not limits:
            # A table may be cited where a term is defined; what it decides is that contract's benefit.
            citers = {self._graph.contract_at(place) for place in places}
            grants = [
                e for e in self._graph.having(Predicate.GRANTS) if self._graph.contract_at(e.ordinal or 0) in citers
            ]
            places = [edge.leads_to.start for edge in grants] or places
        yield self._step("benefit", (section.label,), places)
        if section.role == "exclusion":
            yield from self._exceptions(section.passages)

    def _definitions(self) -> Iterator[_Step]:
        """A term means what the passage's own contract says, or else the nearest that this one follows."""
        asked = self._query.names
        defined = [edge for edge in self._graph.having(Predicate.DEFINES) if name_key(edge.target) in asked]
        wanted = [edge for edge in defined if name_key(edge.target) in name_key(self._passage.content)]
        chains = ancestors_of(self._contract, self._graph.contracts) if self._contract else ()
        contracts = [self._contract, *(chain[-1] for _, chain in chains)]
        for term in dict.fromkeys(name_key(edge.target) for edge in wanted):
            for contract in contracts:
                defining = [
                    edge
                    for edge in wanted
                    if name_key(edge.target) == term and self._graph.contract_at(edge.leads_to.start) == contract
                ]
                if defining:
                    edge = min(defining, key=lambda edge: _role_at_end(edge, self._graph) != "definitions")
                    yield self._step("definition", (edge.target,), edge.leads_to, edge.evidence)
                    break

    def _inherited(self) -> Iterator[_Step]:
        """Only for a rider that the question names: every rider inherits, so otherwise this says nothing."""
        named = riders_named(self._query.riders, self._graph.contract_names).riders[:1]
        for rider in (contract for contract in self._graph.contracts if contract.name in named):
            for _, chain in ancestors_of(rider, self._graph.contracts):
                carved = {
                    n for heir in chain[:-1] for index in heir.carves_out for n in self._graph.sections[index].passages
                }
                parent, via = chain[-1], tuple(contract.name for contract in chain)
                if self._contract == rider:
                    own = [n for n in parent.passages if n not in carved and self._graph.contract_at(n) == parent]
                    yield self._step("inherited", via, own)
                elif self._contract == parent:
                    is_carved = self._ordinal in carved
                    yield self._step(
                        "not_inherited" if is_carved else "inherited", via[:1] if is_carved else via, [self._ordinal]
                    )


def _is_exclusion(edge: Edge, graph: DocumentMap) -> bool:
    return _role_at_end(edge, graph) == "exclusion"


def _role_at_end(edge: Edge, graph: DocumentMap) -> str | None:
    section = graph.section_at(edge.leads_to.start)
    return section.role if section else None


def _is_table(passages: range, graph: DocumentMap) -> bool:
    section = graph.section_at(passages.start)
    return bool(section and any(each.number and each.number.is_appendix for each in graph.lineage(section)))
