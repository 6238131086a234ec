"""Chat calls: for JSON of a given form, or for a stream of text."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from tools.core.usage import Usage
from tools.models.client import PLACEHOLDER_KEY, callers_client, shared_client
from tools.models.failures import cut_short, plain_errors, refused

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage, BaseMessage
    from langchain_core.runnables import RunnableConfig
    from langchain_openai import ChatOpenAI
    from openai import AsyncOpenAI, OpenAI

Schema = TypeVar("Schema", bound=BaseModel)

# LangGraph leaves calls with this tag out of the `messages` stream: raw tokens are unchecked.
UNSTREAMED: RunnableConfig = {"tags": ["nostream"]}


@dataclass(frozen=True)
class ChatModel:
    """A chat model and how to call it.

    `timeout` bounds a whole call in seconds, its one retry included. `reasoning_effort` is sent only to a model that
    is known to take that level.
    """

    name: str
    temperature: float | None = None
    timeout: float = 60
    reasoning_effort: str | None = None

    async def structured(
        self, schema: type[Schema], system: str, user: str, image: bytes | None = None
    ) -> tuple[Schema, Usage]:
        """Ask for a reply in the form of `schema`, and return it with what the call cost.

        `schema` must suit strict structured output: no defaults and no free-form dict. `image` is a PNG or JPEG.
        """
        chat = await self._chat(await shared_client(), streaming=False)
        runnable = chat.with_structured_output(schema, strict=True, include_raw=True)
        with plain_errors(self.name, self.timeout):
            async with asyncio.timeout(self.timeout):
                reply: Any = await runnable.ainvoke(_messages(system, user, image), UNSTREAMED)
        if reply["parsed"] is None:
            raise refused(self.name)
        return reply["parsed"], _usage_of(reply["raw"])

    async def stream(self, system: str, user: str) -> AsyncIterator[str | Usage]:
        """Pieces of text as they come, then what the call cost."""
        client = callers_client.get() or await shared_client()
        chat = await self._chat(client, streaming=True)
        chunks = _chunks(chat, _messages(system, user), blocking=chat.client is client.chat.completions)
        deadline = asyncio.get_running_loop().time() + self.timeout
        whole: Any = None
        while True:
            with plain_errors(self.name, self.timeout):
                async with asyncio.timeout_at(deadline):
                    chunk = await anext(chunks, None)
            if chunk is None:
                break
            whole = chunk if whole is None else whole + chunk
            yield chunk.text
        if whole is None or whole.response_metadata.get("finish_reason") != "stop":
            raise cut_short(self.name)
        if not whole.text.strip():  # LangChain drops the words of a streamed refusal
            raise refused(self.name)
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
                api_key=PLACEHOLDER_KEY,
                **given,
            )
            if self.reasoning_effort in (chat.profile or {}).get("reasoning_effort_levels", ()):
                chat.reasoning_effort = self.reasoning_effort
            return chat

        return await asyncio.to_thread(build)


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


def _usage_of(message: AIMessage) -> Usage:
    tokens = message.usage_metadata
    return Usage(1, 0, tokens["input_tokens"], tokens["output_tokens"]) if tokens else Usage(calls=1)
