"""What the documents that are asked know of a question's words and riders."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tools.answer.quote.pool import Pool
from tools.document.edges import Predicate
from tools.document.filters import SearchFilter
from tools.document.model import ContractKind
from tools.query.query import Query
from tools.query.riders import NamedRiders, other_variants, riders_named
from tools.retrieval.graph.maps import DocumentMap, map_of
from tools.retrieval.keyword.bm25 import load_bm25
from tools.retrieval.snapshot import open_snapshot
from tools.text.language import Language, language_of
from tools.text.terms import pairs_in

# Counts in a few passages say little, so rarity is drawn towards this value as if by this many passages more.
USUAL_RARITY = 0.7
USUAL_PASSAGES = 10
STRAY_LANGUAGE = 0.1  # a smaller share of the passages is tables and forms, not text in that language

TermSet = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`rarities` has the sets of terms that occur, each from 0 (in every passage) to 1."""

    rarities: Mapping[TermSet, float]
    languages: frozenset[Language]
    naming: NamedRiders
    other_variants: frozenset[str]  # contracts that differ from the one named only by a numeral
    carved_out: frozenset[str] = frozenset()  # labels of the articles that the named rider does not inherit
    set_aside: Mapping[str, set[str]] = field(default_factory=dict)  # the riders that override each label


def vocabulary_of_store(query: Query, pool: Pool, collection: str, filter: SearchFilter | None) -> Vocabulary:
    doc_ids, wanted = {passage.doc_id for passage in pool}, _wanted(query)
    with open_snapshot(collection, filter) as snapshot:
        bm25 = load_bm25(snapshot, {term for terms in wanted for term in terms})
        graphs = [map_of(snapshot, each.id) for each in snapshot.selection.documents if each.doc_id in doc_ids]
    english = snapshot.catalog.sides["english"]
    shares: dict[Language, float] = {"en": english.mean(), "ko": 1 - english.mean()} if len(english) else {}
    naming, variants = _riders(query, [pair for graph in graphs for pair in graph.contract_names])
    return Vocabulary(
        _rarities(wanted, lambda terms: len(bm25.matches(terms).positions), len(english)),
        frozenset(language for language, share in shares.items() if share > STRAY_LANGUAGE),
        naming,
        variants,
        frozenset(label for graph in graphs for label in graph.carved_out_by(naming.riders[:1])),
        _overriding_riders(graphs),
    )


def vocabulary_of_pool(query: Query, pool: Pool) -> Vocabulary:
    """For passages that a caller or the web supplied, which are all that is known of their documents."""
    texts = [
        clauses[0].setting.title.union(clauses[0].setting.above, *(each.terms for each in clauses))
        for clauses in filter(None, map(pool.clauses_of, pool))
    ]
    return Vocabulary(
        _rarities(_wanted(query), lambda terms: sum(text.issuperset(terms) for text in texts), len(texts)),
        frozenset(language_of(passage.content) for passage in pool),
        *_riders(query, [(passage.contract, passage.contract_kind) for passage in pool]),
    )


def _wanted(query: Query) -> set[TermSet]:
    """The wordings of the question and of its parts, and each noun as it is spelt."""
    concepts = [concept for each in (query, *query.parts) for concept in each.concepts]
    return {
        *(wording.terms for concept in concepts for wording in (*concept.own, *concept.alternatives)),
        *(tuple(pairs_in(concept.word)) for concept in concepts if concept.is_subject and len(concept.word) > 1),
    }


def _riders(query: Query, contracts: Sequence[tuple[str, ContractKind | None]]) -> tuple[NamedRiders, frozenset[str]]:
    return riders_named(query.riders, contracts), other_variants(query.variants, (name for name, _ in contracts))


def _overriding_riders(graphs: Sequence[DocumentMap]) -> dict[str, set[str]]:
    riders: dict[str, set[str]] = {}
    for graph in graphs:
        for edge in graph.having(Predicate.OVERRIDES):
            rider, article = graph.contract_at(edge.ordinal or 0), graph.section_at(edge.leads_to.start)
            if rider and article and rider.is_rider and rider != graph.contract_at(edge.leads_to.start):
                riders.setdefault(article.label, set()).add(rider.name)
    return riders


def _rarities(wanted: set[TermSet], count: Callable[[TermSet], int], total: int) -> dict[TermSet, float]:
    def idf(found: int) -> float:
        return math.log((total + 1) / (found + 0.5))

    return {
        terms: (total * idf(found) / idf(0) + USUAL_PASSAGES * USUAL_RARITY) / (total + USUAL_PASSAGES)
        for terms in wanted
        if (found := count(terms))
    }
