"""Has the model grade how well the answer serves the question."""

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import GRADER, grading_request
from nodes.rag_workflow.replies import Marks
from nodes.rag_workflow.state import Grade, RagState
from nodes.steps import Update, report
from tools.core.errors import ModelError


async def grader(state: RagState, runtime: Runtime[Context]) -> Update:
    assert state.attempt
    report(runtime, "grader", "Grading the answer")
    context = context_of(runtime)
    request = grading_request(state.meaning, state.attempt.answer)
    try:
        marks, usage = await context.chat_model.structured(Marks, GRADER, request)
    except ModelError as error:
        return without_model("grading its answer", error)
    # Clarity cannot make up for answering the wrong thing, or only a part.
    weighted = 0.4 * marks.relevance + 0.4 * marks.completeness + 0.2 * marks.clarity
    overall = round(min(weighted, marks.relevance, marks.completeness), 3)
    grade = Grade(**marks.model_dump(), overall_score=overall, needs_improvement=overall < context.min_grade)
    return {"grade": grade, "usage": usage}
