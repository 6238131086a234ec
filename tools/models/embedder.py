"""Texts to vectors."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tools.core.errors import BadReplyError
from tools.core.settings import get_settings
from tools.core.usage import Usage
from tools.models.client import PLACEHOLDER_KEY, shared_client
from tools.models.failures import plain_errors

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A token is at least one byte, so these keep to OpenAI's token limits with no tokenizer to download.
MAX_INPUT_BYTES = 8_192
MAX_REQUEST_BYTES = 300_000
MAX_REQUEST_INPUTS = 512


async def embed(texts: Sequence[str], timeout: float = 60) -> tuple[NDArray[np.float32], Usage]:
    """Embed the texts, a row for each, in as few requests as the limits allow. Only the first 8,192 bytes count."""
    import numpy as np

    name, client = get_settings().openai_embedding_model, await shared_client()

    def build() -> Any:
        from langchain_openai import OpenAIEmbeddings

        return OpenAIEmbeddings(
            model=name,
            async_client=client.embeddings,
            client=client.embeddings,
            openai_api_key=PLACEHOLDER_KEY,
            check_embedding_ctx_length=False,
        )

    embedder = await asyncio.to_thread(build)
    rows: list[list[float]] = []
    usage = Usage()
    for batch in _batches(texts):
        with plain_errors(name, timeout):
            async with asyncio.timeout(timeout):
                rows += await embedder.aembed_documents(batch)
        usage += Usage(embedding_calls=1)
    if len(rows) != len(texts) or len({len(row) for row in rows}) > 1:
        raise BadReplyError(f"{name} did not send one vector of one width for each text. Check OPENAI_EMBEDDING_MODEL.")
    return np.array(rows, dtype=np.float32), usage


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        data = text.encode(errors="replace")[:MAX_INPUT_BYTES] or b" "  # an empty input is refused
        if len(batch) == MAX_REQUEST_INPUTS or size + len(data) > MAX_REQUEST_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(data.decode(errors="ignore"))
        size += len(data)
    if batch:
        yield batch
