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
    fresh = {
        **dict.fromkeys(BriefedInput.__annotations__),
        **AnswerState(mode=context_of(runtime).mode).model_dump(),
        "warnings": Overwrite([]),
        "usage": Overwrite(asdict(Usage())),
    }
    try:
        return fresh | {"request": checked(Request, {**state, "query": checked_question(state.get("query"))})}
    except InputError as error:
        return fresh | {"error": str(error)}
