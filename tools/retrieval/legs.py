"""One leg's answer to one wording of a question."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tools.retrieval.catalog import Catalog, Positions, Scores

Leg = Literal["keyword", "vector"]


@dataclass(frozen=True, slots=True)
class RankedLeg:
    """Positions and their scores, best first.

    `strength` says how well the best of them matched. At 1 it is as likely right as a hit on one rare word.
    """

    leg: Leg
    scores: dict[int, float]
    strength: float


def best_positions(scores: Scores, catalog: Catalog, depth: int) -> Positions:
    """Best first, as far as the `depth`th different clause. Of equal scores, the earlier passage comes first."""
    reach, matching = depth * 4, np.flatnonzero(scores > 0)
    earned = scores[matching]  # np.partition is slow among many zeros
    while True:
        cut = np.partition(earned, -reach)[-reach] if reach < len(earned) else 0
        positions = matching[earned >= cut]
        positions = positions[np.argsort(-scores[positions], kind="stable")]
        firsts = np.sort(np.unique(catalog.clause[positions], return_index=True)[1])
        if len(firsts) > depth:
            return positions[: firsts[depth]]
        if cut <= 0:
            return positions
        reach *= 4


def first_copies(positions: Iterable[int], catalog: Catalog) -> dict[int, int]:
    """For each different clause, in order, the first position that has it."""
    listed = list(positions)
    firsts: dict[int, int] = {}
    for clause, position in zip(catalog.clause[listed].tolist(), listed, strict=True):
        firsts.setdefault(clause, position)
    return firsts
