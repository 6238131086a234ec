"""The vector leg: how near each passage is to a question in meaning."""

import numpy as np

from tools.search.query_vectors import Vector
from tools.search.ranking import Ranking
from tools.search.scope import Scope
from tools.store.passages import PassageKey
from tools.store.vectors import nearest

MAX_COMPARED_EXACTLY = 2_000  # passages; beyond this, HNSW is faster


def similarities(scope: Scope, vector: Vector, depth: int) -> dict[PassageKey, float]:
    few = int(scope.allowed.sum()) <= MAX_COMPARED_EXACTLY
    return nearest(vector.tolist(), scope.selection, limit=depth, exactly=few)


def rank_by_vector(scope: Scope, found: dict[PassageKey, float]) -> Ranking:
    """Only a passage's lead over the last one found counts: every model has a scale of its own."""
    if not found:
        return Ranking("vector", {}, 0)
    positions, cosines = scope.catalog.positions(list(found)), np.array(list(found.values()))
    leads = (cosines - cosines.min()) * scope.catalog.authority[positions]
    order = np.argsort(-leads, kind="stable")
    return Ranking("vector", dict(zip(positions[order].tolist(), cosines[order].tolist(), strict=True)), 0.5)
