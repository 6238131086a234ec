"""With no model, a comparison is each document's deciding provision, in a table."""

import asyncio
from collections.abc import Sequence

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import release
from nodes.answer_generator.state import AnswerState, Request
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.compare.agreement import agree
from tools.answer.compare.alignment import Comparison
from tools.answer.compare.table import TableComposer
from tools.answer.quotations import statement_of
from tools.answer.render.phrases import phrases_for
from tools.core.defaults import DEFAULT_COLLECTION
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter


async def compare(state: AnswerState, runtime: Runtime[Context]) -> Update:
    context, request = context_of(runtime), state.request
    found = request.vector_results or ()
    cells = await comparison_of(request, found).line_up(list(request.compared))
    agreeing = await asyncio.to_thread(agree, [cell.provisions for cell in cells])
    composer = TableComposer(request.query, found, compared=request.compared, agreeing=agreeing)
    for cell in cells:
        unsure = cell.confidence < context.sure_from or not cell.is_on_point
        for provision in cell.provisions:
            composer.add(statement_of(provision).model_copy(update={"unsure": unsure}))
    result = composer.close(note=phrases_for(request.query).quoted_only)
    release(composer, request, runtime)
    return {"result": result, "confidence_score": min(cell.confidence for cell in cells)}


def comparison_of(request: Request, found: Sequence[SearchResult]) -> Comparison:
    collection, filter = request.collection or DEFAULT_COLLECTION, request.filter or SearchFilter()
    return Comparison(request.meaning, found, collection, filter)
