"""Fills in the output, and lets go of the evidence."""

from langgraph.runtime import Runtime

from nodes.answer_generator.state import AnswerState, Metadata, Request
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.scope import conclude
from tools.core.errors import GakjuError


async def finish(state: AnswerState, runtime: Runtime[Context]) -> Update:
    result, scope = state.result, state.settled
    of_scope: Update = {"scope": None, "not_held": [], "clarification": None}
    if result and scope and state.conversation:
        try:
            concluded = await conclude(result, scope, state.conversation)
        except GakjuError as error:
            result, of_scope["error"] = None, str(error)
        else:
            result = concluded.answer
            of_scope = {"scope": concluded.scope, "not_held": concluded.not_held, "clarification": scope.clarification}
            if scope.has_notices or not scope.is_searched:
                runtime.stream_writer({"type": "sentence", "text": result.markdown})
    return {
        **of_scope,
        "success": result is not None,
        "status": result.status if result else "error",
        "answer": result.markdown if result else "",
        "claims": result.claims if result else [],
        "citations": result.citations if result else [],
        "unanswered": result.unanswered if result else [],
        "metadata": _metadata(state, context_of(runtime)),
        "request": Request(),
        "result": None,
        "conversation": None,
        "settled": None,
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
