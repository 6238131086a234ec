"""Runs a plan's subtasks in dependency order, and words the dependent ones from what was observed."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import REWORDER, rewording_request
from nodes.rag_workflow.replies import VARIATIONS, Rewording
from nodes.rag_workflow.retrieval import retrieval
from nodes.rag_workflow.state import RagState
from nodes.steps import Update
from tools.answer.strongest_evidence import ranks_in
from tools.core.errors import ModelError
from tools.core.usage import Usage
from tools.models import ChatModel
from tools.query.plans import Subtask, ready_subtasks


async def executor(state: RagState, runtime: Runtime[Context]) -> Update:
    """Send the subtasks that wait on nothing to `retrieval`. When it returns, run the ones that waited for them.

    Those later rounds all run inside this step, so a plan takes the same number of steps however long its chain is.
    """
    if not state.observations:
        return {"ready": [subtask.id for subtask in _ready(state)]}
    update: Update = {"usage": Usage(), "warnings": []}
    while ready := _ready(state.model_copy(update=update)):
        update["ready"] = [subtask.id for subtask in ready]
        update = _joined(update, await _reword_all(ready, state.model_copy(update=update), context_of(runtime)))
        update = _joined(update, await retrieval(state.model_copy(update=update), runtime))
    return update | {"ready": []}


def _ready(state: RagState) -> list[Subtask]:
    assert state.plan
    return ready_subtasks(state.plan.subtasks, [observation.subtask for observation in state.observations])


def _joined(first: Update, second: Update) -> Update:
    """Two updates as one. Usage and warnings add up, as they do in the state."""
    return first | second | {key: first[key] + second[key] for key in ("usage", "warnings") if key in second}


async def _reword_all(subtasks: list[Subtask], state: RagState, context: Context) -> Update:
    if not state.uses_model:
        return {}
    try:
        spent = await asyncio.gather(*(_reword(subtask, state, context.chat_model) for subtask in subtasks))
    except ModelError as error:
        return without_model("wording a search", error)
    return {"plan": state.plan, "usage": sum(spent, Usage())}


async def _reword(subtask: Subtask, state: RagState, model: ChatModel) -> Usage:
    searches = [seen.hits for seen in state.observations if seen.subtask in subtask.dependencies]
    observed, ranks = [hit for hits in searches for hit in hits], ranks_in(searches)
    if not observed:
        return Usage()

    def request(depth: int) -> str:
        return rewording_request(state.meaning, subtask.query, [hit for hit in observed if ranks[hit.chunk_id] < depth])

    depth = model.most_that_fit(REWORDER, request, max(map(len, searches)), Rewording)
    reply, usage = await model.structured(Rewording, REWORDER, request(max(depth, 1)))
    subtask.query, subtask.variations = reply.query.strip() or subtask.query, reply.variations[:VARIATIONS]
    return usage
