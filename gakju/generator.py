"""answer_generator as a class, for callers who bring their own evidence."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic_core import to_jsonable_python

from gakju.twins import blocking, blocking_iterator
from graphs import calls
from graphs.calls import Json
from nodes.context import Context
from tools.answer.context import Given
from tools.core.errors import GakjuError
from tools.core.validation import checked
from tools.document.evidence import GraphRelation, OntologyRule, SearchResult
from tools.models import using_client

if TYPE_CHECKING:
    from openai import AsyncOpenAI, OpenAI

CONCURRENT_ANSWERS = 8


class RAGAnswerGenerator:
    """With no `openai_client`, the settings decide the model; with none set, answers are quoted.

    Evidence that is None is fetched from the store, and an empty list means none.
    """

    def __init__(self, openai_client: OpenAI | AsyncOpenAI | None = None, *, context: Context | None = None) -> None:
        self._client = openai_client
        self._context = context or Context()

    async def agenerate_answer(
        self,
        query: str,
        vector_results: Given[SearchResult] | None = None,
        graph_relations: Given[GraphRelation] | None = None,
        ontology_rules: Given[OntologyRule] | None = None,
        center_term: str | None = None,
        model: str | None = None,
        temperature: float | None = None,
    ) -> Json:
        """The graph's output. A failure is `success: False`, with `error` and `context`."""
        inputs = _inputs(query, vector_results, graph_relations, ontology_rules, center_term)
        with using_client(self._client):
            return await calls.generate_answer(inputs, self._context_with(model, temperature))

    async def agenerate_answer_streaming(
        self,
        query: str,
        vector_results: Given[SearchResult] | None = None,
        graph_relations: Given[GraphRelation] | None = None,
        ontology_rules: Given[OntologyRule] | None = None,
        center_term: str | None = None,
        model: str | None = None,
        temperature: float | None = None,
    ) -> AsyncIterator[str]:
        """The answer, a checked sentence at a time. A failure raises GakjuError: what came before it is not whole."""
        inputs = _inputs(query, vector_results, graph_relations, ontology_rules, center_term)
        with using_client(self._client):
            async for event in calls.stream_answer(inputs, self._context_with(model, temperature)):
                if event["type"] == "sentence":
                    yield event["text"]
                elif event["type"] == "answer" and event["output"]["error"]:
                    raise GakjuError(event["output"]["error"])

    async def agenerate_answers(self, requests: Iterable[Mapping[str, Any]]) -> list[Json]:
        """A batch, side by side and in order. Each request holds the arguments of `generate_answer`."""
        turns = asyncio.Semaphore(CONCURRENT_ANSWERS)

        async def answer(request: Mapping[str, Any]) -> Json:
            async with turns:
                return await self.agenerate_answer(**request)

        return await asyncio.gather(*map(answer, requests))

    generate_answer = blocking(agenerate_answer)
    generate_answer_streaming = blocking_iterator(agenerate_answer_streaming)
    generate_answers = blocking(agenerate_answers)

    def _context_with(self, model: str | None, temperature: float | None) -> Context:
        given = {"model": model, "temperature": temperature}
        return self._context.model_copy(update=checked(Context, given).model_dump(exclude_unset=True))


def _inputs(query: str, chunks: object, relations: object, rules: object, center_term: str | None) -> Json:
    evidence = {"vector_results": chunks, "graph_relations": relations, "ontology_rules": rules}
    return {"query": query, "center_term": center_term, **to_jsonable_python(evidence, fallback=_plain)}


def _plain(value: object) -> object:
    """Vector libraries give their scores and ids as NumPy numbers."""
    return value.item() if isinstance(value, np.generic) else str(value)
