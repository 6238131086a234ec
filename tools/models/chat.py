"""Chat calls: for JSON of a given form, or for a stream of text."""

from __future__ import annotations

import asyncio
import base64
import json
from bisect import bisect_left
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, SecretStr

from tools.core.errors import ModelError, PromptSizeError
from tools.core.settings import get_settings
from tools.core.usage import Usage
from tools.models.calls import JOB_PATIENCE, Call
from tools.models.client import PLACEHOLDER_KEY, Endpoint, callers_client, chat_endpoint, shared_client
from tools.models.failures import cut_short, refused
from tools.models.replies import ReplyText, Schema, parse_reply
from tools.models.slots import slot
from tools.models.tokens import check_read_whole, fills_a_context, most_tokens

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage, BaseMessage
    from langchain_core.runnables import RunnableConfig
    from langchain_openai import ChatOpenAI
    from openai import AsyncOpenAI, OpenAI

# LangGraph leaves calls with this tag out of the `messages` stream: raw tokens are unchecked.
UNSTREAMED: RunnableConfig = {"tags": ["nostream"]}
FINISHED = {"stop", "eos", "eos_token", "end_turn"}  # servers' words for a reply that the model itself ended
MOST_CHUNKS = 50_000  # a model that repeats itself keeps its stream flowing for ever
# A prompt may be a context's length by chance. With this added, it then gets a higher count.
PADDING = " Reply with one word." * 100
REPLY_SHARE, LONGEST_REPLY = 0.25, 4_096  # of the context, and tokens: what is kept free for the reply


@dataclass(frozen=True)
class ChatModel:
    """A chat model and how to call it.

    `timeout` bounds, in seconds, the wait for a reply or for the next piece of a stream. `reasoning_effort` is sent to
    a model that is known to take that level, and with `effort_is_chosen` to any that may reason.
    """

    name: str
    temperature: float | None = None
    timeout: float = 60
    reasoning_effort: str | None = None
    effort_is_chosen: bool = False
    patience: float = 0  # seconds to wait for a rate limit, if longer than `timeout`

    def for_a_job(self) -> ChatModel:
        """The same model for work that nobody sits waiting for."""
        return replace(self, patience=JOB_PATIENCE)

    async def structured(
        self, schema: type[Schema], system: str, user: str, image: bytes | None = None
    ) -> tuple[Schema, Usage]:
        """Ask for a reply in the form of `schema`, and return it with what the call cost.

        `schema` must suit strict structured output: no defaults and no free-form dict. `image` is a PNG or JPEG.
        """
        call = self._call(chat_endpoint())
        self._check_fits(system, user, schema)
        chat = await self._chat(await shared_client(call.endpoint), streaming=False)
        messages = _messages(_with_schema(system, schema), user, image)
        # Given the class itself, the client would parse the reply, and fail on a thought or a fence.
        form = {"type": "json_schema", "json_schema": _strict_form(schema)}
        async with slot("chat"):
            reply = await call.make(lambda: chat.ainvoke(messages, UNSTREAMED, response_format=form))
        usage = _usage_of(reply)
        await self._check_read_whole(call, system, user, usage.input_tokens)
        if reply.additional_kwargs.get("refusal"):
            raise refused(self.name)
        return parse_reply(schema, reply.text, self.name), usage

    async def stream(self, system: str, user: str, opening: str = "") -> AsyncGenerator[str | Usage]:
        """Pieces of text as they come, then what the call cost. `opening` is how the reply should begin."""
        own = callers_client.get()
        call = self._call(Endpoint(str(own.base_url), SecretStr(own.api_key)) if own else chat_endpoint())
        self._check_fits(system, user)
        client = own or await shared_client(call.endpoint)
        chat = await self._chat(client, streaming=True)
        text, usage, endings, has_words = ReplyText(opening), Usage(calls=1), set[str](), False
        chunks = _chunks(call, chat, _messages(system, user), blocking=chat.client is client.chat.completions)
        async with slot("chat"), aclosing(chunks):
            async for chunk in chunks:
                # Chunks are not added up, since a server may repeat the reason and the running count in each.
                usage = _usage_of(chunk) if chunk.usage_metadata else usage
                endings.add(chunk.response_metadata.get("finish_reason", "").lower())
                if piece := text.feed(chunk.text):
                    has_words = True
                    yield piece
        await self._check_read_whole(call, system, user, usage.input_tokens)
        if not (endings & FINISHED and endings <= {"", *FINISHED}):
            raise refused(self.name) if "content_filter" in endings else cut_short(self.name)
        if rest := text.flush(self.name):
            yield rest
        elif not has_words:  # LangChain drops the words of a streamed refusal
            raise refused(self.name)
        yield usage

    def room(self, system: str, schema: type[BaseModel] | None = None, extra: int = 0) -> int | None:
        """The tokens left for the user's message, or None if no context is set. `extra` is kept free too."""
        if not (context := get_settings().gakju_context_tokens):
            return None
        kept_free = min(int(context * REPLY_SHARE), LONGEST_REPLY) + extra
        return context - kept_free - most_tokens(_with_schema(system, schema))

    def fits(self, system: str, user: str, schema: type[BaseModel] | None = None, extra: int = 0) -> bool:
        return (room := self.room(system, schema, extra)) is None or most_tokens(user) <= room

    def most_that_fit(
        self, system: str, request: Callable[[int], str], count: int, schema: type[BaseModel] | None = None
    ) -> int:
        """How many of `count` items fit, where `request(n)` is the user's message with the first n. 0 if none does."""
        if self.room(system, schema) is None or self.fits(system, request(count), schema):
            return count
        return bisect_left(range(1, count), True, key=lambda n: not self.fits(system, request(n), schema))

    def _check_fits(self, system: str, user: str, schema: type[BaseModel] | None = None) -> None:
        if not self.fits(system, user, schema):
            raise PromptSizeError(
                f"The least that {self.name} must read does not fit in {get_settings().gakju_context_tokens:,} tokens. "
                "Give the model a longer context, and raise GAKJU_CONTEXT_TOKENS."
            )

    async def _check_read_whole(self, call: Call, system: str, user: str, counted: int) -> None:
        if call.endpoint.is_openai:  # which refuses a prompt that is too long
            return
        if not (fills_a_context(counted) and await self._count_of(call, system + PADDING, user) > counted):
            check_read_whole(self.name, f"{system}\n{user}", counted)

    async def _count_of(self, call: Call, system: str, user: str) -> int:
        """The server's count of a prompt's tokens, or 0 if it gives none, which leaves a suspected cut standing."""
        if callers_client.get():
            return 0
        chat = await self._chat(await shared_client(call.endpoint), streaming=False)
        try:
            async with slot("chat"):
                reply = await call.make_once(lambda: chat.ainvoke(_messages(system, user), UNSTREAMED, max_tokens=1))
        except ModelError:
            return 0
        return _usage_of(reply).input_tokens

    def _call(self, endpoint: Endpoint) -> Call:
        return Call(self.name, endpoint, self.timeout, self.patience)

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
                stream_chunk_timeout=None,
                # Left unset, a client that streams `messages` would turn every call into a stream.
                streaming=streaming,
                # Ollama, vLLM and llama.cpp all have chat completions.
                use_responses_api=False,
                api_key=PLACEHOLDER_KEY,
                **given,
            )
            known: dict[str, Any] = dict(chat.profile or {})
            is_taken = self.reasoning_effort in known.get("reasoning_effort_levels", ())
            if is_taken or (self.effort_is_chosen and known.get("reasoning_output", True)):
                chat.reasoning_effort = self.reasoning_effort
            return chat

        return await asyncio.to_thread(build)


@cache
def _strict_form(schema: type[BaseModel]) -> dict[str, Any]:
    from openai import pydantic_function_tool

    return {"schema": pydantic_function_tool(schema)["function"]["parameters"], "name": schema.__name__, "strict": True}


def _with_schema(system: str, schema: type[BaseModel] | None) -> str:
    if not (schema and get_settings().gakju_schema_in_prompt):
        return system
    form = json.dumps(schema.model_json_schema(), ensure_ascii=False, separators=(",", ":"))
    return f"{system}\n\nReply with one JSON object and nothing else. It must match this JSON Schema:\n{form}"


def _messages(system: str, user: str, image: bytes | None = None) -> list[BaseMessage]:
    from langchain_core.messages import HumanMessage, SystemMessage

    if image is None:
        return [SystemMessage(system), HumanMessage(user)]
    kind = "jpeg" if image.startswith(b"\xff\xd8") else "png"
    url = f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
    parts: Any = [{"type": "text", "text": user}, {"type": "image_url", "image_url": {"url": url}}]
    return [SystemMessage(system), HumanMessage(parts)]


async def _chunks(
    call: Call, chat: ChatOpenAI, messages: list[BaseMessage], *, blocking: bool
) -> AsyncGenerator[AIMessage]:
    """Each chunk has the whole timeout. The request is made again only while none has come."""

    async def received() -> AsyncGenerator[AIMessage]:
        if blocking:
            stream = chat.stream(messages, UNSTREAMED)
            while (chunk := await asyncio.to_thread(next, stream, None)) is not None:
                yield chunk
        else:
            async for chunk in chat.astream(messages, UNSTREAMED):
                yield chunk

    async def begin() -> tuple[AsyncGenerator[AIMessage], AIMessage | None]:
        chunks = received()
        return chunks, await anext(chunks, None)

    # A caller's client retries as the caller has set it to.
    chunks, chunk = await (call.make_once if callers_client.get() else call.make)(begin)
    async with aclosing(chunks):
        for _ in range(MOST_CHUNKS):
            if chunk is None:
                return
            yield chunk
            chunk = await call.make_once(lambda: anext(chunks, None))


def _usage_of(message: AIMessage) -> Usage:
    tokens = message.usage_metadata
    return Usage(1, 0, tokens["input_tokens"], tokens["output_tokens"]) if tokens else Usage(calls=1)
