"""Looks on the web when the documents fall short."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.rag_workflow.state import RagState, Turn
from nodes.steps import Update, report
from tools.models.web_search import WebSearchError, search_web
from tools.query.holdings import Holdings
from tools.query.rules import plan_by_rule


async def web_search(state: RagState, runtime: Runtime[Context]) -> Update:
    report(runtime, "web_search", "Searching the web")
    try:
        return {"web_evidence": await search_web(await asyncio.to_thread(_in_own_words, state.turn))}
    except WebSearchError as error:
        return {"web_evidence": [], "warnings": [str(error)]}


def _in_own_words(turn: Turn) -> str:
    """By rule, because the model's wording of a follow-up may hold document text from earlier answers."""
    earlier = [exchange.question for exchange in turn.history]
    return plan_by_rule(turn.question, earlier, Holdings({})).question or turn.question
