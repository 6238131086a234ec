"""With no model, a comparison is each document's deciding provision, in a table."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import release
from nodes.answer_generator.state import AnswerState, Request
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.compare.agreement import agree
from tools.answer.compare.table import TableComposer
from tools.answer.quotations import statement_of
from tools.answer.quote import Quoting, choose_provisions
from tools.answer.render.phrases import phrases_for
from tools.document.filters import SearchFilter


async def compare(state: AnswerState, runtime: Runtime[Context]) -> Update:
    request = state.request
    quotings = await asyncio.to_thread(_choose, request)
    agreeing = await asyncio.to_thread(agree, [quoting.provisions for quoting in quotings])
    composer = TableComposer(request.query, request.vector_results or (), compared=request.compared, agreeing=agreeing)
    for quoting in quotings:
        unsure = quoting.confidence < context_of(runtime).min_confidence
        for provision in quoting.provisions:
            composer.add(statement_of(provision).model_copy(update={"unsure": unsure}))
    result = composer.close(note=phrases_for(request.query).quoted_only)
    release(composer, request, runtime)
    return {"result": result, "confidence_score": min(quoting.confidence for quoting in quotings)}


def _choose(request: Request) -> list[Quoting]:
    hits, filter = request.vector_results or [], request.filter or SearchFilter()
    return [
        choose_provisions(request.meaning, own, request.collection, filter.model_copy(update={"sources": (source,)}))
        if (own := [hit for hit in hits if hit.source == source])
        else Quoting()
        for source in request.compared
    ]
