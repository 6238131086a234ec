"""Where the steps that make an answer meet."""

from langgraph.runtime import Runtime

from nodes.answer_generator.state import Request
from nodes.context import Context
from tools.answer.compare.table import TableComposer
from tools.answer.render.composer import Composer


def composer_for(request: Request, caution: str = "") -> Composer:
    if request.compared:
        return TableComposer(request.query, request.vector_results or (), caution, request.compared)
    return Composer(request.query, request.vector_results or (), caution)


def release(composer: Composer, request: Request, runtime: Runtime[Context]) -> None:
    """Stream what has been checked and rendered so far. The pieces join to the whole answer."""
    stream(composer.release(), request, runtime)


def stream(text: str, request: Request, runtime: Runtime[Context]) -> None:
    if text and (not request.brief or request.brief.is_streamed):
        runtime.stream_writer({"type": "sentence", "text": text})
