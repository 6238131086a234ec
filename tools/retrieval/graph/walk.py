"""The centre term of a question, and the relations within two hops of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.document.edges import Edge, Predicate
from tools.document.evidence import GraphRelation, OntologyRule
from tools.document.filters import SearchFilter
from tools.query.query import Query, read_query
from tools.retrieval.graph.graph import Graph
from tools.retrieval.snapshot import open_snapshot
from tools.retrieval.weights import worth_of
from tools.text.names import name_key
from tools.text.plain_text import clean_text

SECOND_HOP = 0.7  # what an edge is worth against the edge that led to it
MOST_EXPANDED = 12  # neighbours whose own edges are read


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """`relations` come most telling first, and each after the one that leads to it."""

    center_term: str | None = None
    relations: list[GraphRelation] = field(default_factory=list)


def relations_for(
    question: str,
    *,
    collection: str,
    filter: SearchFilter | None = None,
    center_term: str | None = None,
    limit: int = 10,
) -> Neighbourhood:
    """Only relations that a passage within `filter` states. Imported ones have no passage, so any filter omits them."""
    query = read_query(question)
    with open_snapshot(collection, filter) as snapshot:
        graph = Graph(snapshot, query, collection, imported=filter in (None, SearchFilter()))
        names = graph.called(clean_text(center_term)) if center_term else graph.named_in(query)
        for name in names:
            if edges := _two_hops(graph, name, query):
                return Neighbourhood(name, [_relation(edge) for edge in edges[:limit]])
    return Neighbourhood(center_term)


def rules_for(relations: Sequence[GraphRelation], *, collection: str) -> list[OntologyRule]:
    """Only the rules whose predicates these relations use."""
    from tools.ingest.relations.ontology import Ontology  # its package brings every reader, and few answers need it

    predicates = dict.fromkeys(relation.predicate for relation in relations)
    ontology = Ontology.of(collection) if predicates else Ontology()
    return [rule for predicate in predicates for rule in ontology.explaining(predicate)]


def _two_hops(graph: Graph, centre: str, query: Query) -> list[Edge]:
    asked, centre_key = query.names - {name_key(centre)}, name_key(centre)

    def worth(edge: Edge) -> float:
        joins_asked_terms = bool(asked & {name_key(edge.source), name_key(edge.target)})
        return worth_of(edge.predicate) * edge.confidence * (1 + graph.relevance(edge) + joins_asked_terms)

    first = sorted(graph.edges_at([centre]), key=worth, reverse=True)
    worths = {edge: worth(edge) for edge in first}
    arrivals = [(edge, _far_end(edge, centre_key)) for edge in first[:MOST_EXPANDED]]
    for edge in graph.edges_at([name for _, name in arrivals], incoming_mentions=False):
        if arrival := next((before for before, name in arrivals if _continues(edge, before, name)), None):
            worths.setdefault(edge, min(worths[arrival], SECOND_HOP * (worths[arrival] * worth(edge)) ** 0.5))
    distinct: dict[tuple[str, str, str], Edge] = {}
    for edge in sorted(worths, key=worths.__getitem__, reverse=True):
        distinct.setdefault((name_key(edge.source), edge.predicate, name_key(edge.target)), edge)
    return list(distinct.values())


def _far_end(edge: Edge, key: str) -> str:
    return edge.target if name_key(edge.source) == key else edge.source


def _continues(edge: Edge, arrival: Edge, name: str) -> bool:
    """Two policies may both have a 보통약관 제5조, and a hundred riders cite it: rules' edges go forwards, at home."""
    key = name_key(name)
    if edge.origin != "rule":
        return key in (name_key(edge.source), name_key(edge.target))
    if arrival.predicate == Predicate.INHERITS_FROM and edge.predicate == Predicate.GRANTS:
        return False  # a rider inherits the main terms' rules, not their benefit
    at_home = edge.document_id == arrival.document_id or arrival.predicate == Predicate.MENTIONS
    return (
        name_key(edge.source) == key and edge.predicate != Predicate.DEFINES and (at_home or arrival.origin != "rule")
    )


def _relation(edge: Edge) -> GraphRelation:
    return GraphRelation(
        source=edge.source,
        predicate=edge.predicate,
        target=edge.target,
        confidence=edge.confidence,
        evidence=edge.evidence or None,
        chunk_id=edge.chunk_id,
    )
