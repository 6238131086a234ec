"""A question to a checked answer.

intake > documents > planning > executor <> retrieval > synthesis > hallucination and grader > review > finish,
and from review back to search_again, web_search, planning or synthesis
"""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from graphs.answer_generator import subgraph as answer_generator
from graphs.served import ServedGraph
from nodes.audit import closing_event, opening_event
from nodes.context import Context, context_of
from nodes.rag_workflow.documents import documents
from nodes.rag_workflow.executor import executor
from nodes.rag_workflow.finish import finish
from nodes.rag_workflow.grader import grader
from nodes.rag_workflow.hallucination import hallucination
from nodes.rag_workflow.intake import intake
from nodes.rag_workflow.planning import planning
from nodes.rag_workflow.preview import preview_with
from nodes.rag_workflow.retrieval import retrieval
from nodes.rag_workflow.review import review
from nodes.rag_workflow.search_again import search_again
from nodes.rag_workflow.state import RagInput, RagOutput, RagState
from nodes.rag_workflow.synthesis import synthesis_with
from nodes.rag_workflow.web_search import web_search
from nodes.steps import step
from tools.models.web_search import web_is_set

RECURSION_LIMIT = 50
PLANS_BEFORE_DECLINING = 2


def after_intake(state: RagState) -> Literal["documents", "finish"]:
    return "finish" if state.error else "documents"


def after_documents(state: RagState) -> list[Literal["planning", "preview", "finish"]]:
    scope = state.settled
    if not (scope and _has_documents(state)):
        return ["finish"]
    # A preview has no notices, so it could pass for cover that is not held, or for another product's terms.
    has_preview = state.uses_model and not (scope.is_undecided or scope.has_notices or scope.not_held)
    return ["planning", "preview"] if has_preview else ["planning"]


def after_planning(state: RagState) -> Literal["executor", "finish"]:
    return "executor" if _has_documents(state) and state.plan and state.plan.subtasks else "finish"


def _has_documents(state: RagState) -> bool:
    """A greeting has none, nor has a question that is asked back or whose product is not stored."""
    return bool(state.settled and state.settled.is_searched and not state.error)


def after_executor(state: RagState) -> Literal["retrieval", "synthesis", "finish"]:
    return "finish" if state.error else "retrieval" if state.ready else "synthesis"


def after_synthesis(state: RagState) -> list[Literal["hallucination", "grader", "review", "finish"]]:
    if state.error:
        return ["finish"]
    has_claims_to_judge = state.uses_model and state.attempt and state.attempt.answer.supported
    return ["hallucination", "grader"] if has_claims_to_judge else ["review"]


def after_review(
    state: RagState, runtime: Runtime[Context]
) -> Literal["finish", "search_again", "web_search", "planning", "synthesis"]:
    """Choose what follows a checked answer. The first rule that fits decides."""
    context, attempt = context_of(runtime), state.attempt
    if attempt is None or (state.mode == "llm" and state.model_failed):
        return "synthesis"  # to quote instead
    if state.iteration_count >= context.max_iterations:
        return "finish"
    is_unsure = attempt.confidence is not None and attempt.confidence < context.min_confidence
    has_searched = state.later_evidence is not None or state.web_evidence is not None
    if state.mode == "llm" and (attempt.answer.unanswered or is_unsure) and not has_searched:
        return "search_again"
    return _with_this_evidence(state, context)


def after_search_again(
    state: RagState, runtime: Runtime[Context]
) -> Literal["finish", "web_search", "planning", "synthesis"]:
    if state.error:
        return "finish"
    return "synthesis" if state.later_evidence else _with_this_evidence(state, context_of(runtime))


def _with_this_evidence(state: RagState, context: Context) -> Literal["finish", "web_search", "planning", "synthesis"]:
    attempt = state.attempt
    if attempt is None or attempt.passed:
        return "finish"
    web_is_open = context.allow_web and web_is_set() and state.web_evidence is None
    if state.mode == "extractive":
        return "web_search" if attempt.declined and web_is_open else "finish"
    is_grounded = attempt.check and attempt.check.is_grounded
    if web_is_open and (not is_grounded or (attempt.confidence or 0) < context.min_confidence):
        return "web_search"
    if attempt.declined:
        return "finish" if state.plans_made >= PLANS_BEFORE_DECLINING else "planning"
    if attempt.grade and attempt.grade.overall_score < context.replan_grade:
        return "planning"
    return "synthesis" if state.remarks else "finish"  # with no fault to mend, the same evidence gives the same answer


builder = StateGraph(RagState, Context, input_schema=RagInput, output_schema=RagOutput)
builder.add_node("intake", step(opening_event(intake)))
builder.add_node("documents", step(documents))
builder.add_node("planning", step(planning))
builder.add_node("preview", step(preview_with(answer_generator)))
builder.add_node("executor", step(executor))
builder.add_node("retrieval", step(retrieval))
builder.add_node("synthesis", step(synthesis_with(answer_generator)))
builder.add_node("hallucination", step(hallucination))
builder.add_node("grader", step(grader))
builder.add_node("review", step(review))
builder.add_node("search_again", step(search_again))
builder.add_node("web_search", step(web_search))
builder.add_node("finish", step(closing_event(finish)))

builder.add_edge(START, "intake")
builder.add_conditional_edges("intake", after_intake)
builder.add_conditional_edges("documents", after_documents, ["planning", "preview", "finish"])
builder.add_conditional_edges("planning", after_planning)
builder.add_conditional_edges("executor", after_executor)
builder.add_edge("preview", END)
builder.add_edge("retrieval", "executor")
builder.add_conditional_edges("synthesis", after_synthesis, ["hallucination", "grader", "review", "finish"])
builder.add_edge(["hallucination", "grader"], "review")
builder.add_conditional_edges("review", after_review)
builder.add_conditional_edges("search_again", after_search_again)
builder.add_edge("web_search", "synthesis")
builder.add_edge("finish", END)

graph = ServedGraph.of(builder.compile(name="rag_workflow")).with_config(recursion_limit=RECURSION_LIMIT)
