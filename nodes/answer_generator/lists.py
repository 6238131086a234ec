"""A question for a whole list is answered from the stored structure, in the same way with and without a model."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import stream
from nodes.answer_generator.state import AnswerState
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.lists import ListRequest, answer_with_lists
from tools.document.filters import SearchFilter


async def lists(state: AnswerState, runtime: Runtime[Context]) -> Update:
    request = state.request
    if not (request.brief and request.collection):  # the evidence is a caller's or the web's, and is all that counts
        return {}
    found, filter = request.vector_results or (), request.filter or SearchFilter()
    asked = ListRequest(
        request.query, request.meaning, found, request.collection, filter, context_of(runtime).sure_from
    )
    # Where the rules are in doubt, a model that reads the evidence does better.
    result = await asyncio.to_thread(answer_with_lists, asked, only_if_sure=state.mode == "llm")
    if result is None:
        return {}
    stream(result.markdown, request, runtime)
    return {"result": result, "mode": "extractive"}
