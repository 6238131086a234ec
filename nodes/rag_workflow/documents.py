"""Reads the question in its conversation, and settles which documents it is put to."""

import asyncio
from functools import partial

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.rag_workflow.state import RagState
from nodes.steps import Update, report
from tools.answer.scope import settle
from tools.query.conversation import Conversation, is_greeting, read_turn
from tools.query.focus import AllowedShelf
from tools.query.plans import Plan
from tools.retrieval.survey import headings_of, survey


async def documents(state: RagState, runtime: Runtime[Context]) -> Update:
    turn = state.turn
    if is_greeting(turn.question):
        return {"plan": Plan(strategy="greeting"), "mode": "extractive"}
    report(runtime, "planning", "Choosing the documents")
    allowed = await asyncio.to_thread(survey, turn.collection, turn.filter)
    conversation, scope = await settle(await asyncio.to_thread(_read, state, allowed), allowed, turn.filter)
    return {
        "conversation": conversation,
        "settled": scope,
        "turn": turn.model_copy(update={"question": conversation.question, "earlier": []}),
        "warnings": list(scope.warnings),
    }


def _read(state: RagState, allowed: AllowedShelf) -> Conversation:
    """A thread that has only messages, from 0.1.0 or from a client that keeps them itself, is read from its start."""
    turn, last = state.turn, state.conversation
    earlier = [question for question in turn.earlier if not is_greeting(question)] if last is None else []
    if last is None or last.collection != turn.collection:
        last = Conversation(collection=turn.collection)
    for question in (*earlier, turn.question):
        last = read_turn(question, last, allowed, partial(headings_of, turn.collection))
    return last
