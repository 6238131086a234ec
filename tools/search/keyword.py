"""The keyword leg: how well the words of a question match each passage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.search.bm25 import Bm25
from tools.search.catalog import Catalog, Scores
from tools.search.ranking import Ranking, best_positions
from tools.search.scope import Scope
from tools.store.postings import read_postings
from tools.text.question import Concept, Question

PAIR_WEIGHT = 0.4
ALTERNATIVE_WEIGHT = 0.8  # the glossary's word for a thing counts a little less than the asker's own


@dataclass(frozen=True, slots=True)
class Scored:
    """`ceiling` is the score of a passage that would be full of every word of the question."""

    question: Question
    scores: Scores
    ceiling: float


def load_bm25(scope: Scope, terms: set[str]) -> Bm25:
    return Bm25(scope.catalog, read_postings(scope.connection, terms, scope.selection.document_ids))


def rank_by_keyword(scope: Scope, scored: Scored, depth: int) -> Ranking:
    scores = scored.scores * scope.allowed
    positions = best_positions(scores, scope.catalog, depth)
    strength = float(scores[positions[0]]) / scored.ceiling if len(positions) else 0
    return Ranking("keyword", dict(zip(positions.tolist(), scores[positions].tolist(), strict=True)), strength)


def score_questions(scope: Scope, questions: Sequence[Question]) -> list[Scored]:
    bm25 = load_bm25(scope, {term for question in questions for term in question.terms})
    return [_score(question, bm25, scope.catalog) for question in questions]


def _score(question: Question, bm25: Bm25, catalog: Catalog) -> Scored:
    size = len(catalog)
    scores = np.zeros(size, np.float32)
    for concept in question.concepts:
        scores += _best_wording(concept, bm25, size)
    for pair in question.pairs:
        matches = bm25.matches([pair])
        scores[matches.positions] += PAIR_WEIGHT * bm25.idf(matches) * matches.saturated
    return Scored(question, scores * catalog.authority, 20)


def _best_wording(concept: Concept, bm25: Bm25, size: int) -> Scores:
    """A passage earns a concept once, however many words it has for it."""
    best = np.zeros(size, np.float32)
    for wording in (*concept.own, *concept.alternatives):
        matches = bm25.matches(wording.terms)
        weight = bm25.idf(matches) * (1 if wording in concept.own else ALTERNATIVE_WEIGHT * wording.share)
        best[matches.positions] = np.maximum(best[matches.positions], weight * matches.saturated)
    return best
