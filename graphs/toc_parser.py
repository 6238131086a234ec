"""A document to its sections.

doc_info > detect_toc > extract_spans > parse_toc > locate > extract_ranges > write_csv > index, or fail

A format with no pages goes from doc_info straight to extract_ranges.
"""

from typing import Literal

from langgraph.graph import END, START, StateGraph

from graphs.served import ServedGraph
from nodes.context import Context
from nodes.steps import step
from nodes.toc_parser.detect_toc import detect_toc
from nodes.toc_parser.doc_info import doc_info
from nodes.toc_parser.extract_ranges import extract_ranges
from nodes.toc_parser.extract_spans import extract_spans
from nodes.toc_parser.fail import fail
from nodes.toc_parser.index import index
from nodes.toc_parser.locate import locate
from nodes.toc_parser.parse_toc import parse_toc
from nodes.toc_parser.state import TocInput, TocOutput, TocState
from nodes.toc_parser.write_csv import write_csv

STEPS = {
    "detect_toc": detect_toc,
    "extract_spans": extract_spans,
    "parse_toc": parse_toc,
    "locate": locate,
    "extract_ranges": extract_ranges,
    "write_csv": write_csv,
    "index": index,
}


def after_doc_info(state: TocState) -> Literal["detect_toc", "extract_ranges", "fail"]:
    if state["error"]:
        return "fail"
    return "extract_ranges" if state["total_pages"] is None else "detect_toc"


def after_step(state: TocState) -> Literal["next", "fail"]:
    return "fail" if state["error"] else "next"


builder = StateGraph(TocState, Context, input_schema=TocInput, output_schema=TocOutput)
builder.add_node("doc_info", step(doc_info))
builder.add_conditional_edges("doc_info", after_doc_info)
for (name, node), following in zip(STEPS.items(), [*list(STEPS)[1:], END], strict=True):
    builder.add_node(name, step(node))
    builder.add_conditional_edges(name, after_step, {"next": following, "fail": "fail"})
builder.add_node("fail", step(fail))
builder.add_edge(START, "doc_info")
builder.add_edge("fail", END)

graph = ServedGraph.of(builder.compile(name="toc_parser"))
