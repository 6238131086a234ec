"""Picks the subtasks that can run now, and words the dependent ones from what was observed."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import REWORDER, rewording_request
from nodes.rag_workflow.replies import VARIATIONS, Rewording
from nodes.rag_workflow.state import RagState
from nodes.steps import Update
from tools.core.errors import ModelError
from tools.core.usage import Usage
from tools.models import ChatModel
from tools.query.plans import Subtask, ready_subtasks


async def executor(state: RagState, runtime: Runtime[Context]) -> Update:
    assert state.plan
    ready = ready_subtasks(state.plan.subtasks, [observation.subtask for observation in state.observations])
    update: Update = {"ready": [subtask.id for subtask in ready]}
    dependent = [subtask for subtask in ready if subtask.dependencies]
    if state.error or not (dependent and state.uses_model):
        return update
    try:
        spent = await asyncio.gather(*(_reword(task, state, context_of(runtime).chat_model) for task in dependent))
    except ModelError as error:
        return update | without_model("wording a search", error)
    return update | {"plan": state.plan, "usage": sum(spent, Usage())}


async def _reword(subtask: Subtask, state: RagState, model: ChatModel) -> Usage:
    observed = [hit for seen in state.observations if seen.subtask in subtask.dependencies for hit in seen.hits]
    if not observed:
        return Usage()
    reply, usage = await model.structured(
        Rewording, REWORDER, rewording_request(state.meaning, subtask.query, observed)
    )
    subtask.query, subtask.variations = reply.query.strip() or subtask.query, reply.variations[:VARIATIONS]
    return usage
