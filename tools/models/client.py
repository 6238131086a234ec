"""Which endpoint is called, and through which client. The libraries are slow to import, so they load on first use."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from tools.core.errors import ModelError
from tools.core.settings import get_settings

if TYPE_CHECKING:
    from openai import AsyncOpenAI, OpenAI

OPENAI_URL = "https://api.openai.com/v1"
SET_A_MODEL = "Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server."
# LangChain insists on a key even when it is handed a client, and local servers take any.
PLACEHOLDER_KEY: Any = "none"
CONNECT_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A server with OpenAI's API, and the settings that an error tells the user to check."""

    url: str
    key: SecretStr | None
    url_setting: str = "OPENAI_BASE_URL"
    key_setting: str = "OPENAI_API_KEY"

    @property
    def is_openai(self) -> bool:
        return self.url.rstrip("/") == OPENAI_URL


callers_client: ContextVar[OpenAI | AsyncOpenAI | None] = ContextVar("callers_client", default=None)
_clients: dict[tuple[asyncio.AbstractEventLoop, Endpoint], AsyncOpenAI] = {}


@contextmanager
def using_client(client: OpenAI | AsyncOpenAI | None) -> Iterator[None]:
    """Send the writer's calls through a caller's own client."""
    token = callers_client.set(client)
    try:
        yield
    finally:
        callers_client.reset(token)


def model_is_set() -> bool:
    return callers_client.get() is not None or get_settings().has_model


def endpoint_in_use() -> str:
    """The endpoint's URL. Cache keys include it, since two servers may give one name to different models."""
    own = callers_client.get()
    return str(own.base_url) if own else get_settings().openai_base_url or OPENAI_URL


def chat_endpoint() -> Endpoint:
    settings = get_settings()
    if not settings.has_model:
        raise ModelError(f"No model is set. {SET_A_MODEL}")
    return Endpoint(settings.openai_base_url or OPENAI_URL, settings.openai_api_key)


def embedding_endpoint() -> Endpoint | None:
    """The chat model's, unless embeddings have their own. The chat model's key never goes to another address."""
    settings = get_settings()
    url, key = settings.gakju_embedding_base_url, settings.gakju_embedding_api_key
    if url or key:
        url = url or settings.openai_base_url or OPENAI_URL
        return Endpoint(url, key, "GAKJU_EMBEDDING_BASE_URL", "GAKJU_EMBEDDING_API_KEY")
    return chat_endpoint() if settings.has_model else None


async def shared_client(endpoint: Endpoint) -> AsyncOpenAI:
    """The running event loop's client. Each loop has its own, as connections belong to the loop that opened them."""
    key = (asyncio.get_running_loop(), endpoint)

    def build() -> AsyncOpenAI:
        from openai import AsyncOpenAI, Timeout

        api_key = endpoint.key.get_secret_value() if endpoint.key else PLACEHOLDER_KEY
        # Retries and deadlines are in calls.py: the client's own would retry an empty quota.
        timeout = Timeout(None, connect=CONNECT_SECONDS)
        client = AsyncOpenAI(api_key=api_key, base_url=endpoint.url, max_retries=0, timeout=timeout)
        # Each of these imports its module on first use.
        _ = client.chat.completions, client.embeddings, client.models
        return client

    if key not in _clients:
        for closed in [old for old in list(_clients) if old[0].is_closed()]:
            _clients.pop(closed, None)
        _clients.setdefault(key, await asyncio.to_thread(build))
    return _clients[key]
