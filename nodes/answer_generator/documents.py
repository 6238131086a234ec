"""Where the passages are still to be fetched, settles which documents they come from, as rag_workflow does."""

import asyncio
from functools import partial

from langgraph.runtime import Runtime

from nodes.answer_generator.state import AnswerState, Brief
from nodes.context import Context
from nodes.steps import Update
from tools.answer.scope import reply_without_search, settle
from tools.core.defaults import DEFAULT_COLLECTION
from tools.document.filters import SearchFilter
from tools.query.conversation import Conversation, read_turn
from tools.retrieval.survey import headings_of, survey


async def documents(state: AnswerState, runtime: Runtime[Context]) -> Update:
    request = state.request
    collection, filter = request.collection or DEFAULT_COLLECTION, request.filter or SearchFilter()
    allowed = await asyncio.to_thread(survey, collection, filter)
    start, headings = Conversation(collection=collection), partial(headings_of, collection)
    conversation, scope = await settle(
        await asyncio.to_thread(read_turn, request.query, start, allowed, headings), allowed, filter
    )
    # This graph has no plan to take a question's pages over, so there they stay among its words.
    is_reworded = conversation.words != request.query and conversation.places == SearchFilter()
    brief = Brief(
        meaning=conversation.words if is_reworded else "", compared=scope.compared, is_streamed=not scope.has_notices
    )
    return {
        "request": request.model_copy(update={"collection": collection, "filter": scope.filter, "brief": brief}),
        "conversation": conversation,
        "settled": scope,
        "result": None if scope.is_searched else reply_without_search(scope, request.query),
        "warnings": list(scope.warnings),
    }
