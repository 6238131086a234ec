"""Takes the run's inputs in and clears them, so that the thread's next run inherits nothing."""

from dataclasses import asdict

from langgraph.runtime import Runtime
from langgraph.types import Overwrite

from nodes.answer_generator.state import AnswerState, BriefedInput, Request
from nodes.context import Context, context_of
from nodes.question import checked_question
from nodes.steps import Update
from tools.core.errors import InputError
from tools.core.usage import Usage
from tools.core.validation import checked


async def intake(state: BriefedInput, runtime: Runtime[Context]) -> Update:
    context = context_of(runtime)
    fresh = {
        **dict.fromkeys(BriefedInput.__annotations__),
        **AnswerState(mode=context.mode).model_dump(),
        "warnings": Overwrite([]),
        "usage": Overwrite(asdict(Usage())),
    }
    try:
        request = checked(Request, {**state, "query": checked_question(state.get("query"))})
        if not request.brief:  # rag_workflow has applied its assistant's settings already
            filter = request.filter.over(context.filter) if request.filter else context.filter
            request = request.model_copy(
                update={"collection": request.collection or context.collection, "filter": filter}
            )
        return fresh | {"request": request}
    except InputError as error:
        return fresh | {"error": str(error)}
