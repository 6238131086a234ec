"""Gives passages their vectors. It runs after a document is saved, so a failure costs only the vectors."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tools.core.errors import BadReplyError, ModelError, QuotaError
from tools.core.notices import Notice
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.core.usage import Usage
from tools.models import Embedder, required_embedder
from tools.models.calls import JOB_PATIENCE
from tools.models.passagewise import ModelWork
from tools.store.index import embeddings as store
from tools.store.index.embeddings import EmbeddingModel, ToEmbed
from tools.store.index.sides import text_hash

BATCH = 128  # passages; what a failure or a kill can lose
LOCAL_BATCH = 16  # in this process, where a question waits for the batch to end
LEAST_TIMEOUT = 120  # seconds; a server with no GPU is slow over a batch
PROBE, PROBE_SECONDS = "probe", 30
MOST_REFUSALS = 20  # then the trouble is not with single texts


@dataclass
class _Run:
    """`model` is None until a first reply shows its width."""

    embedder: Embedder
    model: EmbeddingModel | None
    progress: OnProgress
    done: int = 0
    usage: Usage = field(default_factory=Usage)
    refusals: list[str] = field(default_factory=list)

    @property
    def refused(self) -> str | None:
        return f"Texts that were not embedded: {len(self.refusals)}. {self.refusals[0]}" if self.refusals else None

    async def embed_passages(self, selection: ToEmbed) -> None:
        """Passages that lack a vector get it at once; for others it waits in the cache."""
        total = await asyncio.to_thread(store.count_passages, selection)
        after, size = (0, 0), BATCH if self.embedder.endpoint else LOCAL_BATCH
        while total and (batch := await asyncio.to_thread(store.next_batch, selection, after=after, size=size)).keys:
            self.progress(Progress(Notice.EMBEDDING.value, self.done, total))
            await self._cache(batch.texts)
            if self.model and selection.gaps_only:
                await asyncio.to_thread(store.fill_from_cache, self.model, batch.keys)
            self.done, after = self.done + len(batch.keys), batch.keys[-1]
            self.progress(Progress(Notice.EMBEDDING.value, self.done, total))

    async def _cache(self, texts: Mapping[bytes, str]) -> None:
        cached = await asyncio.to_thread(store.cached_hashes, self.model, texts) if self.model else set()
        if missing := [text for digest, text in texts.items() if digest not in cached]:
            await self._embed(missing)

    async def _embed(self, texts: Sequence[str]) -> None:
        """A working endpoint that refuses a batch gets it in halves, so that one text cannot hold up the rest."""
        try:
            vectors, usage = await self.embedder.embed(texts, timeout=_timeout(), patience=JOB_PATIENCE)
        except ModelError as error:
            if isinstance(error, QuotaError) or len(self.refusals) >= MOST_REFUSALS:
                raise
            self.usage += (await self.embedder.embed([PROBE], timeout=PROBE_SECONDS))[1]
            if len(texts) == 1:
                self.refusals.append(str(error))
            else:
                await self._embed(texts[: len(texts) // 2])
                await self._embed(texts[len(texts) // 2 :])
        else:
            self.usage += usage
            await self._store(texts, vectors)

    async def _store(self, texts: Sequence[str], vectors: NDArray[np.float32]) -> None:
        name, lengths = self.embedder.name, np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and vectors.size):
            raise BadReplyError(f"{name} sent vectors that are not numbers. Check {self.embedder.setting}.")
        self.model = self.model or EmbeddingModel(name, vectors.shape[1])
        if problem := self.model.mismatch(name, vectors.shape[1]):
            raise ModelError(problem)
        # Cosine ignores length, and unit vectors are safe in half precision.
        rows = (vectors / np.where(lengths > 0, lengths, 1)).tolist()
        await asyncio.to_thread(store.cache_vectors, self.model, dict(zip(map(text_hash, texts), rows, strict=True)))


def _timeout() -> float:
    return max(get_settings().gakju_model_timeout, LEAST_TIMEOUT)


async def embed_gaps(embedder: Embedder, selection: ToEmbed, progress: OnProgress = ignore_progress) -> ModelWork:
    """Each batch is stored as it comes, so the next run goes on where a killed one stopped."""
    run = _Run(embedder, await asyncio.to_thread(store.recorded_model), progress)
    problem = run.model.mismatch(embedder.name, embedder.dimensions) if run.model else None
    if not problem:
        try:
            await run.embed_passages(selection)
            problem = run.refused
        except ModelError as error:
            problem = str(error)
    consequence = "Passages without a vector are found by keyword; a later ingest or `gakju db reembed` fills the gap."
    return ModelWork(run.done, run.usage, problem and f"{problem} {consequence}")


async def reembed(*, force: bool = False, progress: OnProgress = ignore_progress) -> ModelWork:
    """Bring every collection to the model in the settings. Raises ModelError; a second run resumes.

    The old vectors stay until all the new ones are ready. `force` is for a model that changed under the same name.
    """
    embedder = required_embedder()
    probe, usage = await embedder.embed([PROBE], timeout=_timeout(), patience=JOB_PATIENCE)
    model = EmbeddingModel(embedder.name, probe.shape[1])
    run = _Run(embedder, model, progress, usage=usage)
    if force:
        await asyncio.to_thread(store.clear_cache, model)
    if force or model != await asyncio.to_thread(store.recorded_model):
        await run.embed_passages(ToEmbed(gaps_only=False))
        run.refusals.clear()  # they become gaps, and are tried again below
        progress(Progress("Building the vector index"))
        await asyncio.to_thread(store.switch_model, model)
    await run.embed_passages(ToEmbed())
    return ModelWork(run.done, run.usage, run.refused)
