"""Joins the checks into one judgement of the attempt, and keeps the best attempt so far."""

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.state import Attempt, HallucinationCheck, RagState
from nodes.steps import Update
from tools.answer.claims import Answer, statements_of
from tools.answer.compare.table import TableComposer
from tools.answer.render.composer import Composer
from tools.answer.render.phrases import phrases_for


async def review(state: RagState, runtime: Runtime[Context]) -> Update:
    if not (state.attempt and state.uses_model) or state.attempt.declined:
        return {"remarks": []}
    context, answer, grade = context_of(runtime), state.attempt.answer, state.grade
    confidence = state.grounding.confidence if state.grounding else None
    kept = _supported_part(answer, state)
    # A piece of advice that code has already left out does no harm. A missing condition does.
    harmless = {claim.text for claim in answer.claims if claim.part == "insight" and not claim.supported}
    faulty = [claim for claim in kept.claims if not claim.supported and claim.text not in harmless]
    is_grounded = state.grounding is not None and not faulty
    check = HallucinationCheck(
        is_grounded=is_grounded,
        problematic_claims=[claim.text for claim in kept.claims if not claim.supported],
        confidence=confidence,
    )
    passed = is_grounded and (confidence or 0) >= context.min_confidence and bool(grade and not grade.needs_improvement)
    judged = {"answer": answer if passed else kept, "confidence": confidence, "check": check, "grade": grade}
    attempt = state.attempt.model_copy(update=judged | {"passed": passed})
    # Low confidence is the evidence's fault, and a grade that passes needs no mending.
    remarks = [f'"{claim.text}": {claim.problem}' for claim in faulty]
    remarks += grade.remarks or ["Answer what was asked, directly."] if grade and grade.needs_improvement else []
    return {"attempt": attempt, "best": max(filter(None, [attempt, state.best]), key=_merit), "remarks": remarks}


def _supported_part(answer: Answer, state: RagState) -> Answer:
    """The answer without what the grounding check rejected, marked as partial."""
    faults = state.grounding.faults if state.grounding else {}
    question, compared = state.turn.question, state.plan.compared if state.plan else {}
    caution = phrases_for(question).partial
    composer = (
        TableComposer(question, state.evidence, caution=caution, compared=compared)
        if compared
        else Composer(question, state.evidence, caution=caution)
    )
    for position, statement in enumerate(statements_of(answer.claims, answer.citations)):
        composer.add(statement.model_copy(update={"problem": statement.problem or faults.get(str(position))}))
    return composer.close(unanswered=answer.unanswered)


def _merit(attempt: Attempt) -> tuple[bool, bool, float]:
    is_grounded = bool(attempt.check and attempt.check.is_grounded)
    return bool(attempt.answer.supported), is_grounded, attempt.grade.overall_score if attempt.grade else 0
