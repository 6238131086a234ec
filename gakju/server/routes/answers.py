"""Search and single answers. They run in the request, so they never wait in the server's queue."""

import asyncio

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from gakju.api import asearch
from gakju.server.replies import QUESTION, Emit, Event, streamed
from graphs import calls
from nodes.question import checked_question
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, InputError, NotFoundError
from tools.document.filters import SearchFilter
from tools.query.query import MAX_QUESTION_CHARACTERS
from tools.retrieval.hits import Hits
from tools.retrieval.snapshot import open_snapshot

MAX_HITS = 100

router = APIRouter(dependencies=QUESTION)


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: str
    collection: str | None = None
    filter: SearchFilter | None = None


class Search(Question):
    query: str = Field(default="", max_length=MAX_QUESTION_CHARACTERS)
    k: int = Field(default=5, ge=1, le=MAX_HITS)


@router.post("/search")
async def search(body: Search) -> Hits:
    """The passages that best match the query. With none, those that the filter matches, in reading order."""
    if not body.query.strip() and body.filter is None:
        raise InputError("Give a query, a filter or both.")
    return await asearch(body.query, collection=body.collection or DEFAULT_COLLECTION, filter=body.filter, k=body.k)


@router.post("/chat")
async def chat(body: Question) -> StreamingResponse:
    """answer_generator's Markdown, a checked sentence at a time."""
    inputs = body.model_dump(mode="json") | {"query": checked_question(body.query)}
    await asyncio.to_thread(_check_names, body)

    async def answer(emit: Emit) -> None:
        async for event in calls.stream_answer(inputs):
            if event["type"] == "sentence":
                emit(event)
            elif event["type"] == "answer":
                if event["output"]["error"]:
                    raise GakjuError(event["output"]["error"])
                for warning in event["output"]["warnings"]:
                    emit({"type": "warning", "warning": warning})

    return await streamed(answer, _as_text, "text/plain")


def _check_names(question: Question) -> None:
    """The graph would report an unknown source as it does any failure, with nothing to choose an HTTP status by."""
    collection = question.collection or DEFAULT_COLLECTION
    with open_snapshot(collection, question.filter) as snapshot:
        if not snapshot.selection.document_ids:
            raise NotFoundError(f"Collection {collection!r} has no documents. POST one to /api/docs.")


def _as_text(event: Event) -> bytes:
    kind = event["type"]
    return (event["text"] if kind == "sentence" else f"\n\n> {kind}: {event[kind]}").encode()
