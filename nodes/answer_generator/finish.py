"""Fills in the output, and lets go of the evidence."""

from langgraph.runtime import Runtime

from nodes.answer_generator.state import AnswerState, Metadata, Request
from nodes.context import Context, context_of
from nodes.steps import Update


async def finish(state: AnswerState, runtime: Runtime[Context]) -> Update:
    result = state.result
    return {
        "success": result is not None,
        "status": result.status if result else "error",
        "answer": result.markdown if result else "",
        "claims": result.claims if result else [],
        "citations": result.citations if result else [],
        "unanswered": result.unanswered if result else [],
        "metadata": _metadata(state, context_of(runtime)),
        "request": Request(),
        "result": None,
    }


def _metadata(state: AnswerState, context: Context) -> Metadata:
    request, result, has_model = state.request, state.result, state.mode == "llm"
    return {
        "model": context.chat_model.name if has_model else None,
        "temperature": context.temperature if has_model else None,
        "tokens_used": state.usage.total_tokens if has_model and result else None,
        "num_chunks": len(request.vector_results or ()),
        "num_relations": len(request.graph_relations or ()),
        "num_rules": len(request.ontology_rules or ()),
        "citation_rate": len(result.supported) / len(result.claims) if result and result.claims else None,
    }
