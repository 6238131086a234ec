"""Questions as vectors that can be compared with the stored ones."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tools.core.cache import BoundedCache
from tools.core.errors import ModelError
from tools.core.notices import Notice
from tools.core.usage import Usage
from tools.models import Embedder, current_embedder
from tools.store.index.embeddings import recorded_model
from tools.text.personal_numbers import mask_personal_numbers

Vector = NDArray[np.float32]

CACHED_QUERIES = 2_048
TIMEOUT_SECONDS = 15  # keywords are at hand, so a search does not wait long for vectors
NO_VECTORS = "No passage has a vector yet. Unless an ingest is adding them, run `gakju db reembed`."

_cache: BoundedCache[Vector] = BoundedCache(CACHED_QUERIES)


@dataclass(frozen=True, slots=True)
class QueryVectors:
    """A vector for each text, or else none, and why."""

    vectors: Sequence[Vector] = ()
    usage: Usage = field(default_factory=Usage)
    problem: str | None = None

    @property
    def warnings(self) -> list[str]:
        return [Notice.KEYWORDS_ONLY.format(cause=self.problem)] if self.problem else []


async def query_vectors(texts: Sequence[str]) -> QueryVectors:
    """Those that are not cached are embedded in one request."""
    if not (texts and (embedder := current_embedder())):
        return QueryVectors()
    stored = await asyncio.to_thread(recorded_model)
    if stored is None:
        return QueryVectors(problem=NO_VECTORS)
    if problem := stored.mismatch(embedder.name, embedder.dimensions):
        return QueryVectors(problem=problem)

    origin = embedder, stored
    known = {text: vector for text in texts if (vector := _cache.get((origin, text))) is not None}
    usage = Usage()
    if missing := [text for text in dict.fromkeys(texts) if text not in known]:
        try:
            rows, usage = await embedder.embed([*map(mask_personal_numbers, missing)], "query", TIMEOUT_SECONDS)
        except ModelError as error:
            return QueryVectors(problem=str(error))
        if problem := stored.mismatch(stored.name, rows.shape[1]) or _unusable(rows, embedder):
            return QueryVectors(usage=usage, problem=problem)
        for text, row in zip(missing, rows, strict=True):
            known[text] = row / np.linalg.norm(row)  # long vectors would overflow half precision
            _cache.put((origin, text), known[text])
    return QueryVectors([known[text] for text in texts], usage)


def _unusable(rows: NDArray[np.float32], embedder: Embedder) -> str | None:
    if np.isfinite(rows).all() and rows.any(axis=1).all():
        return None
    return f"{embedder.query_model} sent a vector that is empty or not numbers. Check {embedder.setting}."
