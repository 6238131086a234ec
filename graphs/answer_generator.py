"""Evidence to a cited answer.

intake > documents (unless passages are given) > gather > lists > finish,
and where no list answers, through write (with a model), or else quote or compare
"""

from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from graphs.served import ServedGraph
from nodes.answer_generator.compare import compare
from nodes.answer_generator.documents import documents
from nodes.answer_generator.finish import finish
from nodes.answer_generator.gather import gather
from nodes.answer_generator.intake import intake
from nodes.answer_generator.lists import lists
from nodes.answer_generator.quote import quote
from nodes.answer_generator.state import AnswerInput, AnswerOutput, AnswerState, BriefedInput, BriefedOutput
from nodes.answer_generator.write import write
from nodes.audit import closing_event, opening_event
from nodes.context import Context
from nodes.steps import step


def after_intake(state: AnswerState) -> Literal["documents", "gather", "finish"]:
    return "finish" if state.error else "documents" if state.request.vector_results is None else "gather"


def after_documents(state: AnswerState) -> Literal["gather", "finish"]:
    return "finish" if state.error or state.result else "gather"


def after_gather(state: AnswerState) -> Literal["lists", "finish"]:
    return "finish" if state.error else "lists"


def after_lists(state: AnswerState) -> Literal["write", "quote", "compare", "finish"]:
    if state.error or state.result:
        return "finish"
    # With nothing to cite, quoting declines without a model call.
    has_evidence = state.request.vector_results or state.request.graph_relations
    if state.mode == "llm" and has_evidence:
        return "write"
    return "compare" if state.request.compared else "quote"


def _build(
    inputs: type[AnswerInput], outputs: type[AnswerOutput], *, audited: bool
) -> CompiledStateGraph[Any, Any, Any, Any]:
    builder = StateGraph(AnswerState, Context, input_schema=inputs, output_schema=outputs)
    builder.add_node("intake", step(opening_event(intake) if audited else intake))
    builder.add_node("documents", step(documents))
    builder.add_node("gather", step(gather))
    builder.add_node("lists", step(lists))
    builder.add_node("write", step(write))
    builder.add_node("quote", step(quote))
    builder.add_node("compare", step(compare))
    builder.add_node("finish", step(closing_event(finish) if audited else finish))

    builder.add_edge(START, "intake")
    builder.add_conditional_edges("intake", after_intake)
    builder.add_conditional_edges("documents", after_documents)
    builder.add_conditional_edges("gather", after_gather)
    builder.add_conditional_edges("lists", after_lists)
    builder.add_edge("write", "finish")
    builder.add_edge("quote", "finish")
    builder.add_edge("compare", "finish")
    builder.add_edge("finish", END)

    return builder.compile(name="answer_generator")


graph = ServedGraph.of(_build(AnswerInput, AnswerOutput, audited=True))
subgraph = _build(BriefedInput, BriefedOutput, audited=False)  # for rag_workflow, which records its own runs
