"""Weighted reciprocal rank fusion."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from tools.retrieval.catalog import Catalog
from tools.retrieval.legs import Leg, RankedLeg, first_copies

RRF_K = 60
# Neighbouring ranks differ by under 2%, so a leg with a tenth of the weight still reorders the other's best hits.
# Only legs of like strength should blend; otherwise the stronger must all but decide.
SHARPNESS = 6
MIN_STRENGTH = 0.01


@dataclass(slots=True)
class FusedHit:
    position: int
    score: float = 0.0
    legs: set[Leg] = field(default_factory=set)


def fuse(
    wordings: Sequence[Sequence[RankedLeg]], catalog: Catalog, unembedded: Collection[int] = ()
) -> Iterator[FusedHit]:
    """Best first, from each wording's legs. A ranking on its own keeps its scores.

    Word-for-word repeats count as one clause, for which the first ranking's copy stands. All copies follow at the end.
    A passage that is still `unembedded` gets both legs' weight from its keywords, or any with a vector would pass it.
    """
    weighted = [pair for legs in wordings for pair in _weighted([ranking for ranking in legs if ranking.scores])]
    if len(weighted) == 1:  # most callers want only the first few, so each hit is made when it is asked for
        [(only, _, _)] = weighted
        firsts = sorted(first_copies(only.scores, catalog).values(), key=only.scores.__getitem__, reverse=True)
        yield from (FusedHit(position, only.scores[position], {only.leg}) for position in firsts)
    else:
        yield from _by_reciprocal_rank(weighted, catalog, unembedded)
    yield from (FusedHit(position, legs={ranking.leg}) for ranking, *_ in weighted for position in ranking.scores)


def _by_reciprocal_rank(
    weighted: Sequence[tuple[RankedLeg, float, float]], catalog: Catalog, unembedded: Collection[int]
) -> list[FusedHit]:
    clauses: dict[int, FusedHit] = {}
    for ranking, weight, whole in weighted:
        for rank, (clause, position) in enumerate(first_copies(ranking.scores, catalog).items(), 1):
            candidate = clauses.setdefault(clause, FusedHit(position))
            share = whole if position in unembedded else weight
            candidate.score += share / (RRF_K + rank)
            candidate.legs.add(ranking.leg)
    return sorted(clauses.values(), key=lambda candidate: -candidate.score)


def _weighted(legs: Sequence[RankedLeg]) -> Iterator[tuple[RankedLeg, float, float]]:
    """Each leg with its share of its wording's say, and the whole. Wordings that matched decently have equal say."""
    strengths = [max(ranking.strength, MIN_STRENGTH) for ranking in legs]
    total = sum(strength**SHARPNESS for strength in strengths)
    for ranking, strength in zip(legs, strengths, strict=True):
        whole = min(1, max(strengths))
        yield ranking, whole * strength**SHARPNESS / total, whole
