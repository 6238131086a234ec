"""Looks on the web when the documents fall short."""

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.rag_workflow.state import RagState
from nodes.steps import Update, report
from tools.models.web_search import WebSearchError, search_web


async def web_search(state: RagState, runtime: Runtime[Context]) -> Update:
    """Search in the asker's own words. A model's wording of a follow-up may hold text from earlier answers."""
    report(runtime, "web_search", "Searching the web")
    words = state.conversation.words if state.conversation else ""
    try:
        return {"web_evidence": await search_web(words or state.turn.question)}
    except WebSearchError as error:
        return {"web_evidence": [], "warnings": [str(error)]}
