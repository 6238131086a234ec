"""What the documents that are asked know of a question's words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.concepts import Wording
from tools.query.query import Query
from tools.query.riders import NamedRiders, riders_named
from tools.retrieval.graph.maps import map_of
from tools.retrieval.keyword.bm25 import NO_MATCHES, load_bm25
from tools.retrieval.snapshot import open_snapshot
from tools.text.language import Language, language_of
from tools.text.terms import terms_of_each

# Counts in a few passages say little, so rarity is drawn towards this value as if by this many passages more.
USUAL_RARITY = 0.7
USUAL_PASSAGES = 10
STRAY_LANGUAGE = 0.1  # a smaller share of the passages is tables and forms, not text in that language


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`rarities` has the wordings that occur, each from 0 (in every passage) to 1.

    `naming` says which riders the question names, and `carved_out` has the labels of the articles that the closest of
    them does not inherit.
    """

    rarities: Mapping[Wording, float]
    naming: NamedRiders
    languages: frozenset[Language]
    carved_out: frozenset[str] = frozenset()


def vocabulary_of_store(
    question: Query, evidence: Sequence[SearchResult], collection: str, filter: SearchFilter | None
) -> Vocabulary:
    doc_ids = {passage.doc_id for passage in evidence}
    with open_snapshot(collection, filter) as snapshot:
        bm25, english = load_bm25(snapshot, question.terms), snapshot.catalog.sides["english"]
        graphs = [
            map_of(snapshot, document.id) for document in snapshot.selection.documents if document.doc_id in doc_ids
        ]
    rarities = {
        wording: _smoothed(bm25.idf(bm25.matches(wording.terms)) / bm25.idf(NO_MATCHES), len(english))
        for wording in bm25.occurring(_wordings(question))
    }
    shares: dict[Language, float] = {"en": english.mean(), "ko": 1 - english.mean()} if len(english) else {}
    languages = frozenset(language for language, share in shares.items() if share > STRAY_LANGUAGE)
    naming = riders_named(question.riders, (pair for graph in graphs for pair in graph.contract_names))
    carved_out = frozenset(label for graph in graphs for label in graph.carved_out_by(naming.riders[:1]))
    return Vocabulary(rarities, naming, languages, carved_out)


def vocabulary_of_evidence(question: Query, evidence: Sequence[SearchResult]) -> Vocabulary:
    texts = [terms.distinct for terms in terms_of_each("\n".join((p.doc_title, *p.path, p.content)) for p in evidence)]
    counts = {wording: sum(terms >= set(wording.terms) for terms in texts) for wording in _wordings(question)}
    rarities = {
        wording: _smoothed(1 - math.log(count) / math.log(len(texts) + 1), len(texts))
        for wording, count in counts.items()
        if count
    }
    contracts = [(passage.contract, passage.contract_kind) for passage in evidence]
    return Vocabulary(
        rarities,
        riders_named(question.riders, contracts),
        frozenset(language_of(passage.content) for passage in evidence),
    )


def _wordings(question: Query) -> list[Wording]:
    return [wording for concept in question.concepts for wording in (*concept.own, *concept.alternatives)]


def _smoothed(rarity: float, passages: int) -> float:
    return (passages * rarity + USUAL_PASSAGES * USUAL_RARITY) / (passages + USUAL_PASSAGES)
