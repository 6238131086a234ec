"""Wrappers for the first and the last step of an answering graph, which put a server's runs on the audit trail.

The command's and Python's runs have no user, and no record.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from langgraph.config import get_config
from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from nodes.context import Context, context_of
from nodes.question import checked_question
from nodes.steps import Update
from tools.core.errors import DatabaseError, GakjuError
from tools.core.usage import Usage
from tools.core.users import current_user
from tools.store import audit, checkpoints, threads

State = TypeVar("State")
Step = Callable[[State, Runtime[Context]], Awaitable[Update]]


def opening_event(first: Step[State]) -> Step[State]:
    """Record the question once the first step has accepted it. A question that cannot be recorded is not answered."""

    @wraps(first)
    async def recording(state: Any, runtime: Runtime[Context]) -> Update:
        update = await first(state, runtime)
        if current_user() and not update.get("error"):
            try:
                await asyncio.to_thread(_record_question, state, context_of(runtime), get_config()["configurable"])
            except GakjuError as error:
                return update | {"error": str(error)}
        return update

    return recording


def closing_event(last: Step[State]) -> Step[State]:
    """Add the answer's status, cost, editions and citations to the question's event."""

    @wraps(last)
    async def recording(state: Any, runtime: Runtime[Context]) -> Update:
        update = await last(state, runtime)
        if current_user() and (run_id := get_config()["configurable"].get("run_id")):
            try:
                await asyncio.to_thread(_record_answer, str(run_id), dict(state) | update)
            except DatabaseError as error:
                return update | {
                    "warnings": [*update.get("warnings", ()), f"The audit trail lacks this answer. {error}"]
                }
        return update

    return recording


def _record_question(inputs: Mapping[str, Any], context: Context, run: Mapping[str, Any]) -> None:
    run_id, thread_id = (run.get(name) and str(run[name]) for name in ("run_id", "thread_id"))
    if thread_id:
        threads.use_thread(thread_id)  # a stateless run that is kept has only now got its thread
        checkpoints.trim_checkpoints(thread_id)
    question = checked_question(inputs.get("query") or inputs["messages"][-1].text)
    collection = context.collection_for(inputs.get("collection"))
    asked = (to_jsonable_python(inputs.get("filter")) or {}).get("sources") or ()
    audit.record_question(question, collection=collection, asked=asked, run_id=run_id, thread_id=thread_id)


def _record_answer(run_id: str, known: Mapping[str, Any]) -> None:
    output = to_jsonable_python({name: known.get(name) for name in ("status", "usage", "scope", "citations")})
    audit.record_answer(
        run_id,
        status=output["status"],
        usage=Usage(**output["usage"]),
        asked=(output["scope"] or {}).get("sources") or (),
        citations=output["citations"],
        answered=known["conversation"].question if output["scope"] and known.get("conversation") else "",
    )
