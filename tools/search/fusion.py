"""Weighted reciprocal rank fusion."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.search.catalog import Catalog
from tools.search.ranking import Leg, Ranking, first_copies

RRF_K = 60


@dataclass(slots=True)
class Candidate:
    position: int
    score: float = 0.0
    legs: set[Leg] = field(default_factory=set)


def fuse(rankings: Sequence[Ranking], catalog: Catalog) -> list[Candidate]:
    """Best first. Word-for-word repeats count as one clause, and its further copies come after everything else.

    The copy that stands for a clause is the first ranking's. A ranking on its own keeps its scores.
    """
    rankings = [ranking for ranking in rankings if ranking.scores]
    clauses: dict[int, Candidate] = {}
    for ranking, weight in zip(rankings, _weights(rankings), strict=True):
        for rank, (clause, position) in enumerate(first_copies(ranking.scores, catalog).items(), 1):
            candidate = clauses.setdefault(clause, Candidate(position))
            candidate.score += weight / (RRF_K + rank) if len(rankings) > 1 else ranking.scores[position]
            candidate.legs.add(ranking.leg)
    repeats = [Candidate(position, legs={ranking.leg}) for ranking in rankings for position in ranking.scores]
    return sorted(clauses.values(), key=lambda candidate: -candidate.score) + repeats


def _weights(rankings: Sequence[Ranking]) -> list[float]:
    return [ranking.strength for ranking in rankings]
