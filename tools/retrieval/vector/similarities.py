"""The vector leg: how near each passage is to a question in meaning.

One model puts unrelated texts at a cosine of 0.1 and another at 0.8, so only differences between cosines count here.
"""

from tools.retrieval.legs import RankedLeg, first_copies
from tools.retrieval.snapshot import Snapshot
from tools.retrieval.vector.query_vectors import Vector
from tools.store.index.vectors import nearest
from tools.store.passages import PassageKey

MAX_COMPARED_EXACTLY = 2_000  # passages; beyond this, HNSW is faster
RUNNER_UP = 10  # the best hit is compared with the one at this rank,
BACKGROUND = 100  # and both with the one at this
STRONGEST = 1.7  # the strength of a hit that stands alone


def similarities(snapshot: Snapshot, vector: Vector, depth: int) -> dict[PassageKey, float]:
    few = int(snapshot.allowed.sum()) <= MAX_COMPARED_EXACTLY
    return nearest(vector.tolist(), snapshot.selection, limit=depth, exactly=few)


def rank_by_vector(snapshot: Snapshot, found: dict[PassageKey, float]) -> RankedLeg:
    """`found` is best first."""
    cosines = dict(zip(snapshot.catalog.positions(list(found)).tolist(), found.values(), strict=True))
    floor, authority = min(cosines.values(), default=0), snapshot.catalog.authority
    order = sorted(cosines, key=lambda position: (floor - cosines[position]) * authority[position])
    distinct = [cosines[position] for position in first_copies(cosines, snapshot.catalog).values()]
    return RankedLeg("vector", {position: cosines[position] for position in order}, _strength(distinct[:BACKGROUND]))


def _strength(cosines: list[float]) -> float:
    """How far the best hit stands out from the next ones. A model that has understood nothing finds all alike."""
    if len(cosines) < RUNNER_UP:
        return STRONGEST / 2  # too few to tell
    runner_up = cosines[max(1, len(cosines) * RUNNER_UP // BACKGROUND - 1)]
    spread = cosines[0] - cosines[-1]
    return STRONGEST * (cosines[0] - runner_up) / spread if spread else 0
