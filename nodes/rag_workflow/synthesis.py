"""Hands the evidence to answer_generator, and passes its sentences on as a draft."""

from collections.abc import Awaitable, Callable
from typing import Any

from langgraph.pregel import Pregel
from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from nodes.answer_generator.state import Brief, BriefedInput
from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.state import Attempt, RagState
from nodes.steps import Update, report
from tools.answer.claims import Answer
from tools.answer.strongest_evidence import ranks_in


def synthesis_with(
    answer_generator: Pregel[Any, Any, Any, Any],
) -> Callable[[RagState, Runtime[Context]], Awaitable[Update]]:
    async def synthesis(state: RagState, runtime: Runtime[Context]) -> Update:
        context = context_of(runtime)
        if context.has_model and not state.uses_model:
            context = context.model_copy(update={"use_model": False})
        report(runtime, "synthesis", "Writing" if state.uses_model else "Choosing the provisions")
        output: dict[str, Any] = {}
        event: Any
        offset = 0  # a draft that starts at 0 replaces the one before
        async for mode, event in answer_generator.astream(
            writers_inputs(state), context=context, stream_mode=["custom", "values"]
        ):
            if mode == "values":
                output = event
            elif event["type"] == "sentence":
                runtime.stream_writer({"type": "draft", "offset": offset, "text": event["text"]})
                offset += len(event["text"])
        if output["model_failed"]:
            return without_model("writing", output["error"]) | {"attempt": None}
        if output["error"]:
            return {"error": output["error"]}
        answer = Answer.model_validate({**output, "markdown": output["answer"]})
        return {
            "attempt": Attempt(
                answer=answer,
                confidence=output["confidence_score"],
                reply=output["reply"],
                left_out=output["left_out"],
                plan=state.plans_made,
            ),
            "grounding": None,
            "grade": None,
            "iteration_count": min(state.iteration_count + 1, context.max_iterations),
            **{key: output[key] for key in ("mode", "warnings", "usage")},
        }

    return synthesis


def writers_inputs(state: RagState) -> Any:
    assert state.plan and state.settled
    plan, turn = state.plan, state.turn
    searches = [*(seen.hits for seen in state.observations), state.later_evidence or [], state.web_evidence or []]
    brief = Brief(
        meaning="" if plan.question == turn.question else plan.question,
        compared=plan.compared,
        listing=not plan.question and not state.uses_model,
        remarks=state.remarks,
        last_reply=state.attempt.reply
        if state.attempt and state.remarks and state.attempt.plan == state.plans_made
        else "",
        not_held=state.settled.riders_not_held(state.evidence),
        ranks=ranks_in(searches) if state.uses_model else {},
        is_streamed=not state.settled.not_held,  # a draft could pass for cover
        only_quotes=not state.uses_model,
    )
    inputs: BriefedInput = {"query": turn.question, "brief": brief}
    if state.mode == "extractive" and state.web_evidence:  # the documents were quoted first, and did not say
        inputs |= {"vector_results": state.web_evidence, "graph_relations": [], "brief": Brief(meaning=brief.meaning)}
    else:
        filters = {observation.filter for observation in state.observations}
        inputs |= {
            "vector_results": state.evidence if state.uses_model else state.passages,
            "collection": turn.collection,
            "filter": filters.pop() if len(filters) == 1 else state.search_filter,
        }
    return to_jsonable_python(inputs)
