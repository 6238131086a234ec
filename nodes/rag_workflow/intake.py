"""Starts a turn: takes the run's inputs in, and clears all that the last turn left but its conversation."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langgraph.runtime import Runtime
from langgraph.types import Overwrite

from nodes.context import Context, context_of
from nodes.question import checked_question
from nodes.rag_workflow.state import Exchange, RagInput, RagOutput, RagState, Turn
from nodes.steps import Update
from tools.core.errors import InputError
from tools.core.usage import Usage
from tools.core.validation import checked
from tools.models.web_search import web_is_set
from tools.query.query import MAX_QUESTION_CHARACTERS
from tools.text.personal_numbers import mask_personal_numbers

MOST_MESSAGES_READ = 101
HISTORY_EXCHANGES = 3
HISTORY_ANSWER_CHARACTERS = 600


async def intake(state: RagInput, runtime: Runtime[Context]) -> Update:
    context = context_of(runtime)
    no_web = (
        ["Web search was allowed, but TAVILY_API_KEY is not set."] if context.allow_web and not web_is_set() else []
    )
    fresh = {
        **dict.fromkeys([*RagInput.__annotations__, *RagOutput.__annotations__]),
        **RagState(mode=context.mode).model_dump(exclude={"conversation"}),
        "model_failed": Overwrite(False),
        "warnings": Overwrite(no_web),
        "usage": Overwrite(asdict(Usage())),
    }
    messages = state.get("messages") or []
    typed = messages[-1].text if messages and isinstance(messages[-1], HumanMessage) else None
    asked = state.get("query") or typed
    try:
        question = checked_question(asked)
        # A dict, because LangGraph would send a message object back to the client on `messages`.
        # Under the same id, the masked question replaces the typed one.
        fresh["messages"] = [{"role": "user", "content": question, "id": messages[-1].id if asked == typed else None}]
        given = {"collection": context.collection_for(state.get("collection")), "filter": state.get("filter")}
        turn = checked(Turn, {**given, "question": question})
        earlier = [exchange.question for exchange in _exchanges(messages[-MOST_MESSAGES_READ:])]
        past = {"history": _exchanges(messages[-2 * HISTORY_EXCHANGES - 1 :]), "earlier": earlier}
        return fresh | {"turn": turn.model_copy(update={"filter": turn.filter.over(context.filter), **past})}
    except InputError as error:
        return fresh | {"error": str(error)}


def _exchanges(messages: Sequence[AnyMessage]) -> list[Exchange]:
    return [
        Exchange(
            question=mask_personal_numbers(asked.text)[:MAX_QUESTION_CHARACTERS],
            answer=mask_personal_numbers(answered.text)[:HISTORY_ANSWER_CHARACTERS],
        )
        for asked, answered in pairwise(messages)
        if isinstance(asked, HumanMessage) and isinstance(answered, AIMessage)
    ]
