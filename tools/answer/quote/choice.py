"""Choose the provisions that decide a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from tools.answer.quote.articles import place_asked_for, whole_place
from tools.answer.quote.candidates import Candidate, rank_clauses
from tools.answer.quote.clause_source import ClauseSource
from tools.answer.quote.companions import (
    add_binding_terms,
    add_carve_outs,
    add_context,
    add_figure,
    add_limits,
    add_runners_up,
    role_beside_answer,
)
from tools.answer.quote.confidence import confidence_in, is_answered
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.provisions import Provision
from tools.answer.quote.topics import Ask, read_ask
from tools.answer.quote.vocabulary import vocabulary_of_evidence, vocabulary_of_store
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.query import read_query
from tools.retrieval.graph.leads import Lead, leads_from
from tools.structure.tree.evidence import with_structure

QUOTING_POOL = 20  # search hits to choose from
SURE_OF_PART = 0.6  # the confidence at which the answer to a second question stands beside the first


@dataclass(frozen=True, slots=True)
class Quoting:
    """`provisions` come most decisive first. `missing_terms` are the question's words that the documents lack."""

    provisions: tuple[Provision, ...] = ()
    confidence: float = 0.0
    declined: Literal["nothing_found", "only_shared_words", "other_language"] | None = None
    missing_terms: tuple[str, ...] = ()


def choose_provisions(
    question: str, evidence: Sequence[SearchResult], collection: str | None = None, filter: SearchFilter | None = None
) -> Quoting:
    """With a `collection`, provisions may also come from passages that edges lead to, within `filter`."""
    read, evidence, clauses = read_query(question), [*map(with_structure, evidence)], ClauseSource(collection)
    clauses.fetch(evidence)
    vocabulary = (
        vocabulary_of_store(read, evidence, collection, filter)
        if collection
        else vocabulary_of_evidence(read, evidence)
    )
    ask = read_ask(read, vocabulary, evidence, clauses)

    def leads_of(passage: SearchResult) -> list[Lead]:
        return leads_from([passage], read, collection=collection, filter=filter) if collection else []

    ranked = rank_clauses(ask, evidence)
    if place := place_asked_for(ask, ranked, evidence):
        if provisions := whole_place(ask, place):
            return Quoting(provisions, 1.0)
        ranked = place
    elif read.only_asks_for_text:
        return Quoting(declined="nothing_found")

    missing = tuple(topic.concept.word for topic in ask.missing)
    if answer := _answer(ask, ranked, evidence, leads_of):
        return Quoting(*answer, missing_terms=missing)
    if vocabulary.languages and read.language not in vocabulary.languages:
        return Quoting(declined="other_language")
    return Quoting(declined="only_shared_words" if evidence else "nothing_found", missing_terms=missing)


def _answer(
    ask: Ask,
    ranked: Sequence[Candidate],
    evidence: Sequence[SearchResult],
    leads_of: Callable[[SearchResult], list[Lead]],
) -> tuple[tuple[Provision, ...], float] | None:
    """The provisions and the confidence in them, or None if they would only share words with the question."""
    if not ranked:
        return None
    excerpts, best = Excerpts(), ranked[0]
    excerpts.add(best, "answer")
    leads = leads_of(best.passage)
    add_figure(excerpts, ask, ranked, leads)
    add_limits(excerpts, ask, leads)
    # So far these are one provision, so all their words count towards the question.
    answered, confidence = is_answered(ask, excerpts.chosen), confidence_in(ask, excerpts.chosen)
    for part in ask.parts:
        if (of_part := rank_clauses(part, evidence)[:1]) and is_answered(part, of_part):
            is_sure = confidence_in(part, of_part) >= SURE_OF_PART
            excerpts.add(of_part[0], "answer" if is_sure else role_beside_answer(of_part[0]))
            answered = True
    if not answered:
        return None
    add_binding_terms(excerpts, ranked)
    add_carve_outs(excerpts, ask, ranked)
    add_runners_up(excerpts, ask, ranked, confidence)
    add_context(excerpts, ranked)
    return excerpts.provisions, confidence
