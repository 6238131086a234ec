"""Shows the closest provisions while the model is still planning."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from langgraph.pregel import Pregel
from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.retrieval import retrieval
from nodes.rag_workflow.state import RagState
from nodes.rag_workflow.synthesis import writers_inputs
from nodes.steps import Update
from tools.answer.claims import Answer
from tools.answer.render.preview import closest_provisions
from tools.core.errors import GakjuError
from tools.query.plans import plan_by_rule
from tools.query.query import read_query


def preview_with(
    answer_generator: Pregel[Any, Any, Any, Any],
) -> Callable[[RagState, Runtime[Context]], Awaitable[Update]]:
    async def preview(state: RagState, runtime: Runtime[Context]) -> Update:
        """Nothing of it stays in the state, and its failure does not end the run."""
        if (await asyncio.to_thread(read_query, state.turn.question)).wanted_list:
            return {}  # a whole list waits for no writer
        try:
            answer = await _quoted_answer(state, runtime, answer_generator)
        except GakjuError as error:
            return {"warnings": [f"The closest provisions could not be shown first. {error}"]}
        if text := closest_provisions(state.turn.question, answer):
            runtime.stream_writer({"type": "draft", "offset": 0, "text": text, "preview": True})
        return {}

    return preview


async def _quoted_answer(
    state: RagState, runtime: Runtime[Context], answer_generator: Pregel[Any, Any, Any, Any]
) -> Answer:
    assert state.conversation and state.settled
    plan = plan_by_rule(state.conversation, state.settled)
    state = state.model_copy(update={"mode": "extractive", "plan": plan, "ready": [task.id for task in plan.subtasks]})
    found = await retrieval(state, runtime.override(stream_writer=lambda _: None))
    context = context_of(runtime).model_copy(update={"use_model": False})
    output = await answer_generator.ainvoke(writers_inputs(state.model_copy(update=found)), context=context)
    if output["error"]:
        raise GakjuError(output["error"])
    return Answer.model_validate({**output, "markdown": output["answer"]})
