"""Where the writing and the quoting steps meet."""

from langgraph.runtime import Runtime

from nodes.answer_generator.state import Request
from nodes.context import Context
from tools.answer.render.composer import Composer


def composer_for(request: Request, caution: str = "") -> Composer:
    compared = request.brief.compared if request.brief else {}
    return Composer(request.query, request.vector_results or (), request.graph_relations or (), compared, caution)


def release(composer: Composer, runtime: Runtime[Context]) -> None:
    """Stream what has been checked and rendered so far. The pieces join to the whole answer."""
    if text := composer.release():
        runtime.stream_writer({"type": "sentence", "text": text})
