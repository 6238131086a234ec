"""Ends a turn: chooses what to show, adds it to the thread, and lets go of the evidence."""

from datetime import UTC, datetime
from typing import Any

from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from nodes.context import Context, context_of
from nodes.rag_workflow.state import Attempt, RagState, Turn
from nodes.steps import Update, add_new
from tools.answer.citations import Citation
from tools.answer.claims import Answer
from tools.answer.render.composer import Composer
from tools.answer.render.phrases import phrases_for
from tools.answer.scope import conclude, reply_without_search
from tools.core.errors import GakjuError
from tools.core.notices import Notice

# Each checkpoint holds the whole list, so this bounds a thread's size.
MAX_MESSAGES = 100
# What a message needs to be shown again with its own citations.
_KEPT_ON_MESSAGE = (
    "status",
    "mode",
    "claims",
    "citations",
    "scope",
    "not_held",
    "clarification",
    "confidence_score",
    "web_search_used",
    "warnings",
    "error",
)
_LET_GO: Update = {
    "turn": Turn(),
    "settled": None,
    "plan": None,
    "observations": [],
    "later_evidence": None,
    "web_evidence": None,
    "attempt": None,
    "best": None,
}


async def finish(state: RagState, runtime: Runtime[Context]) -> Update:
    try:
        output = await _concluded(state, context_of(runtime))
    except GakjuError as error:
        state = state.model_copy(update={"error": str(error)})
        output = _output(state, None) | {"error": state.error}
    doubts = _doubts(output["citations"])
    known = {**output, "mode": state.mode, "warnings": add_new(state.warnings, doubts), "error": state.error}
    details = {
        **{key: known[key] for key in _KEPT_ON_MESSAGE},
        **state.turn.model_dump(include={"collection", "filter"}),
        "answered_at": datetime.now(UTC).isoformat(),
    }
    answer = AIMessage(output["final_answer"], response_metadata={"gakju": to_jsonable_python(details)})
    too_old = [RemoveMessage(str(message.id)) for message in state.messages[: 1 - MAX_MESSAGES]]
    return {**output, **_LET_GO, "warnings": doubts, "messages": [*too_old, answer]}


def failed_output(error: str, context: Context) -> Update:
    """The output of a run that could not start."""
    state = RagState(error=error, mode=context.mode)
    rest = state.model_dump(include={"mode", "messages", "iteration_count", "usage", "warnings", "error"})
    return _output(state, None) | rest


async def _concluded(state: RagState, context: Context) -> Update:
    """The output, with what the turn's scope adds to it. A greeting and an error have no scope."""
    if state.error or not (state.settled and state.conversation):
        return _output(state, None if state.error else _shown(state, context))
    scope = state.settled
    shown = (
        _shown(state, context)
        if scope.is_searched
        else Attempt(answer=reply_without_search(scope, state.turn.question))
    )
    concluded = await conclude(shown.answer, scope, state.conversation)
    of_scope = {"scope": concluded.scope, "not_held": concluded.not_held, "clarification": scope.clarification}
    return _output(state, shown.model_copy(update={"answer": concluded.answer})) | of_scope


def _doubts(citations: list[Citation]) -> list[str]:
    return [
        Notice.PAGE_MISREAD.format(page=cite.page, name=cite.source, doubt=cite.doubt)
        for cite in citations
        if cite.doubt
    ]


def _shown(state: RagState, context: Context) -> Attempt:
    if state.attempt is None:
        return Attempt(answer=Answer(status="answered", markdown=phrases_for(state.turn.question).greeting))
    attempt, best = state.attempt, state.best
    if attempt.passed or state.mode == "extractive" or best is None:
        return attempt
    if attempt.declined and state.iteration_count < context.max_iterations:
        return attempt
    if best.answer.supported and best.grade and best.grade.overall_score < context.replan_grade:
        # Its sentences are true, but they answer something else.
        declined = Composer(state.turn.question, state.evidence).close(reason="only_shared_words")
        return best.model_copy(update={"answer": declined})
    return best


def _output(state: RagState, shown: Attempt | None) -> dict[str, Any]:
    citations = shown.answer.citations if shown else []
    observed = {seen.subtask: seen for seen in state.observations}
    subtasks = [
        {**task.model_dump(), "filter": seen.filter if seen else task.filter, "hits": len(seen.hits) if seen else None}
        for task in (state.plan.subtasks if state.plan else ())
        for seen in [observed.get(task.id)]
    ]
    return {
        "status": shown.answer.status if shown else "error",
        "final_answer": shown.answer.markdown if shown else state.error,
        "claims": shown.answer.claims if shown else [],
        "citations": citations,
        "scope": None,
        "not_held": [],
        "clarification": None,
        "confidence_score": shown and shown.confidence,
        "hallucination_check": shown and shown.check,
        "answer_grade": shown and shown.grade,
        "subtasks": subtasks,
        "documents_used": list(dict.fromkeys(citation.source for citation in citations if citation.source)),
        "web_search_used": state.web_evidence is not None,
    }
