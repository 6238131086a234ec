"""Has the model judge each claim against the evidence that it cites, on top of the checks in code."""

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import GROUNDING, grounding_request
from nodes.rag_workflow.replies import Verdicts
from nodes.rag_workflow.state import Grounding, RagState
from nodes.steps import Update, report
from tools.answer.context import Evidence
from tools.core.errors import ModelError


async def hallucination(state: RagState, runtime: Runtime[Context]) -> Update:
    assert state.attempt
    report(runtime, "hallucination", "Checking each sentence")
    answer = state.attempt.answer
    model, seen = context_of(runtime).chat_model, Evidence.numbered(state.evidence).without(state.attempt.left_out)
    request = grounding_request(state.meaning, answer, seen)
    if not model.fits(GROUNDING, request, Verdicts):  # only the quotes may go, since the chunks have them too
        request = grounding_request(state.meaning, answer, seen, with_quotes=False)
    try:
        reply, usage = await model.structured(Verdicts, GROUNDING, request)
    except ModelError as error:
        return without_model("checking its answer", error)
    asked = {position for position, claim in enumerate(answer.claims) if claim.supported}
    # A claim that the checker passed over was not checked, and that is never a pass.
    faults = dict.fromkeys(asked - {verdict.claim for verdict in reply.verdicts}, "the grounding check gave no verdict")
    faults |= {v.claim: v.reason or "the grounding check rejects it" for v in reply.verdicts if not v.supported}
    by_position = {str(position): fault for position, fault in faults.items() if position in asked}
    return {
        "grounding": Grounding(confidence=reply.confidence, faults=by_position, missing=reply.missing),
        "usage": usage,
    }
