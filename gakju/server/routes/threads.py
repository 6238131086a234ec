"""Conversations with rag_workflow, and what their readers thought of the answers."""

import asyncio
from contextlib import aclosing
from itertools import pairwise
from typing import Annotated, Any
from uuid import UUID, uuid4

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from langchain_core.messages import HumanMessage
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_jsonable_python

from gakju.server.replies import BODY_ONLY, QUESTION, Emit, as_lines
from gakju.server.routes.answers import Question
from graphs import calls
from graphs.threads import claiming, open_checkpointer
from nodes.context import Context
from nodes.question import checked_question
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError, NotFoundError
from tools.core.notices import Coded, codes_of
from tools.store import threads
from tools.store.documents import checked_collection
from tools.store.feedback import Feedback, feedback_on_thread, list_feedback, save_feedback
from tools.store.retention import erase_threads
from tools.text.personal_numbers import mask_personal_numbers
from tools.text.plain_text import clean_text

MAX_COMMENT_CHARACTERS = 2_000

Limit = Annotated[int, Query(ge=1, le=1_000)]
Offset = Annotated[int, Query(ge=0, le=1_000_000_000)]

router = APIRouter()


class Turn(Question):
    thread_id: UUID | None = Field(default=None, description="Leave it out to start a thread.")
    allow_web: bool = False


class Verdict(BaseModel):
    model_config = ConfigDict(extra="forbid")

    thread_id: str
    message_id: str
    helpful: bool
    comment: str | None = Field(default=None, max_length=MAX_COMMENT_CHARACTERS)


@router.post("/ask", dependencies=QUESTION)
async def ask(body: Turn) -> StreamingResponse:
    """One turn of rag_workflow as lines of JSON: the thread, its progress and drafts, then the answer."""
    question, collection = checked_question(body.query), checked_collection(await _collection_of(body))
    thread_id, context = str(body.thread_id or uuid4()), Context(allow_web=body.allow_web)
    inputs = {"query": question, "collection": collection, "filter": to_jsonable_python(body.filter)}

    async def answer(emit: Emit) -> None:
        async with aclosing(calls.stream_turn(inputs, thread_id, context)) as events:
            event = await anext(events)  # by now the thread is claimed
            await asyncio.to_thread(threads.list_thread, thread_id, collection=collection, title=question)
            emit({"type": "thread", "thread_id": thread_id, "question": question})
            while event["type"] != "answer":
                emit(event)
                event = await anext(events)
        message_id = event["output"].pop("messages")[-1].id
        emit({**event, "thread_id": thread_id, "message_id": message_id, "codes": _codes_in(event["output"])})

    return await as_lines(answer)


@router.get("/threads")
def list_threads(
    collection: str = DEFAULT_COLLECTION, limit: Limit = 50, offset: Offset = 0
) -> dict[str, list[threads.ListedThread]]:
    """The caller's threads of /api/ask, the one used last first."""
    return {"threads": threads.list_threads(collection, limit=limit, offset=offset)}


@router.get("/threads/{thread_id}")
async def read_thread(thread_id: UUID) -> dict[str, Any]:
    """Each answered question with its own citations and feedback. `title` is the first question, answered or not."""
    turns = await _turns(str(thread_id))
    title = turns[0]["question"] if turns else (await _listed(thread_id)).title
    feedback = await asyncio.to_thread(feedback_on_thread, str(thread_id))
    for turn in turns:
        given = feedback.get(turn["message_id"])
        turn["feedback"] = given and given.model_dump(include={"helpful", "comment"})
        turn["codes"] = _codes_in(turn)
    return {"thread_id": thread_id, "title": title, "turns": turns}


@router.delete("/threads/{thread_id}")
async def delete_thread(thread_id: UUID) -> threads.ListedThread:
    """With its checkpoints, its feedback's comments and its questions on the audit trail."""
    listed = await _listed(thread_id)
    async with claiming(listed.thread_id):
        await asyncio.to_thread(erase_threads, [listed.thread_id])
    return listed


@router.post("/feedback", dependencies=BODY_ONLY)
async def give_feedback(body: Verdict) -> Feedback:
    """On an answer of any rag_workflow thread. It replaces earlier feedback on that answer."""
    thread_id = clean_text(body.thread_id)
    turn = next((turn for turn in await _turns(thread_id) if turn["message_id"] == body.message_id), None)
    if turn is None:
        raise NotFoundError("That thread has no such answer. Send its thread_id and the id of the answer's message.")
    feedback = Feedback(
        thread_id=thread_id,
        message_id=body.message_id,
        helpful=body.helpful,
        comment=mask_personal_numbers(clean_text(body.comment or "")).strip(),
        collection=turn["collection"],
        question=mask_personal_numbers(clean_text(turn["question"])),
        filter=turn["filter"] or {},
        answer=turn["final_answer"],
        citations=turn["citations"],
    )
    return await asyncio.to_thread(save_feedback, feedback)


@router.get("/feedback")
def read_feedback(
    collection: str = DEFAULT_COLLECTION, helpful: bool | None = None, limit: Limit = 100, offset: Offset = 0
) -> dict[str, list[Feedback]]:
    """Newest first, each with its question, answer and citations."""
    return {"feedback": list_feedback(collection, helpful=helpful, limit=limit, offset=offset)}


def _codes_in(answer: dict[str, Any]) -> dict[str, Coded]:
    return codes_of([*answer["warnings"], *(claim.get("problem") for claim in answer["claims"])])


async def _collection_of(turn: Turn) -> str:
    """A thread is listed under one collection, and its follow-ups lean on answers from there."""
    own = await _collection_so_far(turn.thread_id) if turn.thread_id else None
    if own and turn.collection and turn.collection != own:
        raise InputError(f"This thread is in the collection {own!r}. Leave out collection, or start another thread.")
    return own or turn.collection or DEFAULT_COLLECTION


async def _collection_so_far(thread_id: UUID) -> str | None:
    if listed := await asyncio.to_thread(threads.find_thread, str(thread_id)):
        return listed.collection
    turns = await _turns(str(thread_id))  # a thread of the SDK is not listed
    return turns[-1]["collection"] if turns else None


async def _turns(thread_id: str) -> list[dict[str, Any]]:
    """No turns for another user's thread, as for one that does not exist."""
    if not await asyncio.to_thread(threads.is_own_thread, thread_id):
        return []
    async with open_checkpointer() as checkpointer:
        checkpoint = await checkpointer.aget({"configurable": {"thread_id": thread_id}})
    messages = checkpoint["channel_values"].get("messages", []) if checkpoint else []
    return [
        {"question": asked.text, "message_id": answer.id, "final_answer": answer.text, **details}
        for asked, answer in pairwise(messages)
        if isinstance(asked, HumanMessage) and (details := answer.response_metadata.get("gakju"))
    ]


async def _listed(thread_id: UUID) -> threads.ListedThread:
    if listed := await asyncio.to_thread(threads.find_thread, str(thread_id)):
        return listed
    raise NotFoundError(threads.NO_SUCH_THREAD)
