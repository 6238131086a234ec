"""The one module that talks to OpenAI, or to a server with the same API.

Every failure leaves here as a ModelError that names its cause and holds no key. The client libraries take seconds to
import, so they load on the first call, in a thread.
"""

from __future__ import annotations

import asyncio
import base64
import datetime
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from tools.errors import BadReplyError, ModelError
from tools.retirements import known_shutdown
from tools.settings import get_settings
from tools.usage import Usage

if TYPE_CHECKING:
    import numpy as np
    from langchain_core.messages import AIMessage, BaseMessage
    from langchain_core.runnables import RunnableConfig
    from langchain_openai import ChatOpenAI
    from numpy.typing import NDArray
    from openai import AsyncOpenAI, OpenAI

Schema = TypeVar("Schema", bound=BaseModel)

OPENAI_URL = "https://api.openai.com/v1"
# A token is at least one byte, so these keep to OpenAI's token limits with no tokenizer to download.
MAX_INPUT_BYTES = 8_192
MAX_REQUEST_BYTES = 300_000
MAX_REQUEST_INPUTS = 512
# LangGraph leaves calls with this tag out of the `messages` stream: raw tokens are unchecked.
UNSTREAMED: RunnableConfig = {"tags": ["nostream"]}
# LangChain insists on a key even when it is handed a client, and local servers take any.
_PLACEHOLDER_KEY: Any = "none"

_callers_client: ContextVar[OpenAI | AsyncOpenAI | None] = ContextVar("callers_client", default=None)
_clients: dict[tuple[asyncio.AbstractEventLoop, str, str], AsyncOpenAI] = {}


@contextmanager
def using_client(client: OpenAI | AsyncOpenAI | None) -> Iterator[None]:
    """Send the writer's calls through a caller's own client."""
    token = _callers_client.set(client)
    try:
        yield
    finally:
        _callers_client.reset(token)


def model_is_set() -> bool:
    return _callers_client.get() is not None or get_settings().has_model


def endpoint_in_use() -> str:
    """For cache keys: two servers may give one name to different models."""
    own = _callers_client.get()
    return str(own.base_url) if own else get_settings().openai_base_url or OPENAI_URL


@dataclass(frozen=True)
class ChatModel:
    """`timeout` bounds a whole call in seconds, its one retry included.

    `reasoning_effort` is sent only to a model that is known to take that level.
    """

    name: str
    temperature: float | None = None
    timeout: float = 60
    reasoning_effort: str | None = None

    async def structured(
        self, schema: type[Schema], system: str, user: str, image: bytes | None = None
    ) -> tuple[Schema, Usage]:
        """`schema` must suit strict structured output: no defaults and no free-form dict. `image` is a PNG or JPEG."""
        chat = await self._chat(await _shared_client(), streaming=False)
        runnable = chat.with_structured_output(schema, strict=True, include_raw=True)
        with _plain_errors(self.name, self.timeout):
            async with asyncio.timeout(self.timeout):
                reply: Any = await runnable.ainvoke(_messages(system, user, image), UNSTREAMED)
        if reply["parsed"] is None:
            raise _refused(self.name)
        return reply["parsed"], _usage_of(reply["raw"])

    async def stream(self, system: str, user: str) -> AsyncIterator[str | Usage]:
        """Pieces of text as they come, then what the call cost."""
        client = _callers_client.get() or await _shared_client()
        chat = await self._chat(client, streaming=True)
        chunks = _chunks(chat, _messages(system, user), blocking=chat.client is client.chat.completions)
        deadline = asyncio.get_running_loop().time() + self.timeout
        whole: Any = None
        while True:
            with _plain_errors(self.name, self.timeout):
                async with asyncio.timeout_at(deadline):
                    chunk = await anext(chunks, None)
            if chunk is None:
                break
            whole = chunk if whole is None else whole + chunk
            yield chunk.text
        if whole is None or whole.response_metadata.get("finish_reason") != "stop":
            raise _cut_short(self.name)
        if not whole.text.strip():  # LangChain drops the words of a streamed refusal
            raise _refused(self.name)
        yield _usage_of(whole)

    async def _chat(self, client: OpenAI | AsyncOpenAI, *, streaming: bool) -> ChatOpenAI:
        def build() -> ChatOpenAI:
            from langchain_openai import ChatOpenAI
            from openai import AsyncOpenAI

            completions = client.chat.completions
            given: dict[str, Any] = (
                {"root_async_client": client, "async_client": completions}
                if isinstance(client, AsyncOpenAI)
                else {"root_client": client, "client": completions}
            )
            chat = ChatOpenAI(
                model=self.name,
                temperature=self.temperature,
                stream_usage=True,
                # Left unset, a client that streams `messages` would turn every call into a stream.
                streaming=streaming,
                # Ollama, vLLM and llama.cpp all have chat completions.
                use_responses_api=False,
                api_key=_PLACEHOLDER_KEY,
                **given,
            )
            if self.reasoning_effort in (chat.profile or {}).get("reasoning_effort_levels", ()):
                chat.reasoning_effort = self.reasoning_effort
            return chat

        return await asyncio.to_thread(build)


async def embed(texts: Sequence[str], timeout: float = 60) -> tuple[NDArray[np.float32], Usage]:
    """One row for each text, from as few requests as the limits allow. Only a text's first 8,192 bytes count."""
    import numpy as np

    name, client = get_settings().openai_embedding_model, await _shared_client()

    def build() -> Any:
        from langchain_openai import OpenAIEmbeddings

        return OpenAIEmbeddings(
            model=name,
            async_client=client.embeddings,
            client=client.embeddings,
            openai_api_key=_PLACEHOLDER_KEY,
            check_embedding_ctx_length=False,
        )

    embedder = await asyncio.to_thread(build)
    rows: list[list[float]] = []
    usage = Usage()
    for batch in _batches(texts):
        with _plain_errors(name, timeout):
            async with asyncio.timeout(timeout):
                rows += await embedder.aembed_documents(batch)
        usage += Usage(embedding_calls=1)
    if len(rows) != len(texts) or len({len(row) for row in rows}) > 1:
        raise BadReplyError(f"{name} did not send one vector of one width for each text. Check OPENAI_EMBEDDING_MODEL.")
    return np.array(rows, dtype=np.float32), usage


async def served_models(timeout: float = 10) -> dict[str, datetime.date | None]:
    """The endpoint's models, each with its announced shutdown date."""
    client = await _shared_client()
    with _plain_errors("the model list", timeout):
        async with asyncio.timeout(timeout):
            dates = {model.id: model.shutdown_date async for model in client.models.list()}
        return {name: datetime.date.fromisoformat(date[:10]) if date else None for name, date in dates.items()}


async def _shared_client() -> AsyncOpenAI:
    """One for each event loop, because its connections belong to the loop that opened them."""
    settings = get_settings()
    if not settings.has_model:
        raise ModelError("No model is set. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server.")
    api_key = settings.openai_api_key.get_secret_value() if settings.openai_api_key else _PLACEHOLDER_KEY
    key = (asyncio.get_running_loop(), settings.openai_base_url or OPENAI_URL, api_key)

    def build() -> AsyncOpenAI:
        from openai import AsyncOpenAI

        client = AsyncOpenAI(api_key=api_key, base_url=key[1], max_retries=1)
        # Each of these imports its module on first use.
        _ = client.chat.completions, client.embeddings, client.models
        return client

    if key not in _clients:
        for closed in [old for old in list(_clients) if old[0].is_closed()]:
            _clients.pop(closed, None)
        _clients.setdefault(key, await asyncio.to_thread(build))
    return _clients[key]


def _messages(system: str, user: str, image: bytes | None = None) -> list[BaseMessage]:
    from langchain_core.messages import HumanMessage, SystemMessage

    if image is None:
        return [SystemMessage(system), HumanMessage(user)]
    kind = "jpeg" if image.startswith(b"\xff\xd8") else "png"
    url = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
    parts: Any = [{"type": "text", "text": user}, {"type": "image_url", "image_url": {"url": url}}]
    return [SystemMessage(system), HumanMessage(parts)]


async def _chunks(chat: ChatOpenAI, messages: list[BaseMessage], *, blocking: bool) -> AsyncIterator[AIMessage]:
    if blocking:
        chunks = chat.stream(messages, UNSTREAMED)
        while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
            yield chunk
    else:
        async for chunk in chat.astream(messages, UNSTREAMED):
            yield chunk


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


def _usage_of(message: AIMessage) -> Usage:
    tokens = message.usage_metadata
    return Usage(1, 0, tokens["input_tokens"], tokens["output_tokens"]) if tokens else Usage(calls=1)


def _refused(name: str) -> BadReplyError:
    return BadReplyError(f"{name} refused to reply. Reword the question, or choose another model.")


def _cut_short(name: str) -> BadReplyError:
    return BadReplyError(f"The reply from {name} was cut short. Try again.")


@contextmanager
def _plain_errors(name: str, timeout: float) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - a server that only resembles OpenAI makes the client raise anything
        raise _explain(error, name, timeout) from None


def _explain(error: Exception, name: str, timeout: float) -> ModelError:
    import openai

    match error:
        case TimeoutError() | openai.APITimeoutError():
            return ModelError(f"{name} timed out after {timeout:g} s. Try again, or raise model_timeout.")
        case openai.APIStatusError():
            return ModelError(_explain_status(error.status_code, name, _without_keys(error.body or error.message)))
        case openai.APIConnectionError():
            return ModelError(f"The connection to {name} failed or was cut. Check the network and OPENAI_BASE_URL.")
        case openai.LengthFinishReasonError():
            return _cut_short(name)
        case openai.ContentFilterFinishReasonError():
            return _refused(name)
        case ValidationError():
            return BadReplyError(f"{name} did not send the JSON asked for. Choose a model with structured output.")
    return ModelError(f"The reply from {name} could not be read ({type(error).__name__}: {_without_keys(error)}).")


def _explain_status(status: int, name: str, detail: str) -> str:
    shutdown = known_shutdown(name)
    if status in (401, 403):
        return f"The model endpoint refused the key (HTTP {status}). Check OPENAI_API_KEY."
    if status == 404 and shutdown and shutdown.date <= datetime.date.today():
        return f"{name} was retired on {shutdown.date}. Use {shutdown.successor}."
    if status == 404:
        return f"{name} was not found (HTTP 404): it is retired or misspelt. `gakju doctor` checks the names."
    if status == 429:
        return f"{name} is over its rate limit or quota (HTTP 429: {detail}). Wait, or check the account."
    return f"{name} failed (HTTP {status}: {detail})."


def _without_keys(problem: object) -> str:
    """A server may repeat the key in its error."""
    text = str(problem.get("message", problem) if isinstance(problem, dict) else problem)
    own = _callers_client.get()
    configured = get_settings().openai_api_key
    for key in filter(None, (own and own.api_key, configured and configured.get_secret_value())):
        text = text.replace(str(key), "[key]")
    return " ".join(re.sub(r"\bsk-[\w*-]+", "[key]", text).split())[:200]
