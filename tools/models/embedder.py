"""Texts to vectors, from an endpoint or from a model in this process."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from tools.core.errors import BadReplyError, ModelError
from tools.core.settings import PLAIN_FORM, get_settings
from tools.core.usage import Usage
from tools.models.calls import Call
from tools.models.client import PLACEHOLDER_KEY, Endpoint, embedding_endpoint, shared_client
from tools.models.local_embedder import embed_locally
from tools.models.slots import slot

if TYPE_CHECKING:
    import numpy as np
    from langchain_core.embeddings import Embeddings
    from numpy.typing import NDArray

Role = Literal["query", "passage"]

SET_AN_EMBEDDER = "Set GAKJU_EMBEDDINGS=local, GAKJU_EMBEDDING_BASE_URL or OPENAI_API_KEY."
# A token is at least one byte, so these keep to OpenAI's token limits with no tokenizer to download.
MAX_INPUT_BYTES = 8_192
MAX_REQUEST_BYTES = 300_000
MAX_REQUEST_INPUTS = 512
MAX_INPUTS_ELSEWHERE = 100  # Gemini's and Upstage's limit


@dataclass(frozen=True, slots=True)
class Embedder:
    """An embedding model and how to call it. With no `endpoint`, it runs in this process."""

    model: str
    endpoint: Endpoint | None
    dimensions: int | None
    query_model: str
    query_form: str
    passage_form: str

    @property
    def name(self) -> str:
        """What its vectors are stored under. Another form gives other vectors, so the form is a part of it."""
        return self.model if self.passage_form == PLAIN_FORM else f"{self.model} ({self.passage_form})"

    @property
    def setting(self) -> str:
        return "OPENAI_EMBEDDING_MODEL" if self.endpoint else "GAKJU_LOCAL_EMBEDDING_MODEL"

    async def embed(
        self, texts: Sequence[str], role: Role = "passage", timeout: float = 60, patience: float = 0
    ) -> tuple[NDArray[np.float32], Usage]:
        """Embed the texts, a row for each, in as few requests as the limits allow. Only the first 8,192 bytes count."""
        import numpy as np

        model, form = (self.query_model, self.query_form) if role == "query" else (self.model, self.passage_form)
        most = MAX_REQUEST_INPUTS if self.endpoint and self.endpoint.is_openai else MAX_INPUTS_ELSEWHERE
        rows: list[list[float]] = []
        usage = Usage()
        for batch in _batches([form.replace(PLAIN_FORM, text) for text in texts], most):
            if self.endpoint:
                call = Call(model, self.endpoint, timeout, patience)
                remote = await self._remote(model, self.endpoint)
                async with slot("embeddings"):
                    rows += await call.make(partial(remote.aembed_documents, batch))
            else:
                rows += await asyncio.to_thread(embed_locally, model, self.dimensions, batch)
            usage += Usage(embedding_calls=1)
        widths = {len(row) for row in rows}
        if len(rows) != len(texts) or len(widths) > 1:
            raise BadReplyError(f"{model} did not send one vector of one width for each text. Check {self.setting}.")
        if self.dimensions and widths - {self.dimensions}:
            raise ModelError(
                f"{model} gives vectors {min(widths)} wide, not {self.dimensions}. Unset GAKJU_EMBEDDING_DIMENSIONS."
            )
        return np.array(rows, dtype=np.float32), usage

    async def _remote(self, model: str, endpoint: Endpoint) -> Embeddings:
        client = await shared_client(endpoint)

        def build() -> Embeddings:
            from langchain_openai import OpenAIEmbeddings

            return OpenAIEmbeddings(
                model=model,
                dimensions=self.dimensions,
                async_client=client.embeddings,
                client=client.embeddings,
                openai_api_key=PLACEHOLDER_KEY,
                check_embedding_ctx_length=False,
            )

        return await asyncio.to_thread(build)


def current_embedder() -> Embedder | None:
    """The embedder that the settings name. None if they name none, or turn embeddings off."""
    settings = get_settings()
    is_local = settings.gakju_embeddings == "local"
    endpoint = embedding_endpoint() if settings.gakju_embeddings == "endpoint" else None
    if not (is_local or endpoint):
        return None
    model = settings.gakju_local_embedding_model if is_local else settings.openai_embedding_model
    return Embedder(
        model,
        endpoint,
        settings.gakju_embedding_dimensions,
        settings.gakju_embedding_query_model or model,
        settings.gakju_embedding_query_form,
        settings.gakju_embedding_passage_form,
    )


def required_embedder() -> Embedder:
    if embedder := current_embedder():
        return embedder
    if get_settings().gakju_embeddings == "off":
        raise ModelError("Embeddings are turned off. Unset GAKJU_EMBEDDINGS.")
    raise ModelError(f"No embedding model is set. {SET_AN_EMBEDDER}")


def _batches(texts: Sequence[str], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        data = text.encode(errors="replace")[:MAX_INPUT_BYTES] or b" "  # an empty input is refused
        if len(batch) == most or size + len(data) > MAX_REQUEST_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(data.decode(errors="ignore"))
        size += len(data)
    if batch:
        yield batch
