"""With no model, the answer is the deciding provisions in the document's own words."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import composer_for, release
from nodes.answer_generator.state import AnswerState, Request
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.quotations import statement_of
from tools.answer.quote import QUOTING_POOL, Provision, Quoting, choose_provisions
from tools.answer.quote.nearest import Nearest, nearest_provisions
from tools.answer.render.disagreement import newest_first
from tools.answer.render.phrases import phrases_for
from tools.query.query import read_query
from tools.retrieval.evidence import gather_evidence
from tools.retrieval.keyword.readings import other_reading


async def quote(state: AnswerState, runtime: Runtime[Context]) -> Update:
    context, request, reading, nearest = context_of(runtime), state.request, "", Nearest()
    is_listing = bool(request.brief and request.brief.listing)
    if is_listing:
        listed = (Provision(hit, ((0, len(hit.own_words)),), "answer") for hit in request.vector_results or ())
        quoting = Quoting(tuple(listed), is_sure=True)
    else:
        quoting, reading = await _choose(request, context.sure_from)
    is_open = request.brief and not (quoting.is_sure or reading)  # with no brief, the caller chose the evidence
    if is_open and request.collection and (embedder := context.embedder):
        nearest = await nearest_provisions(embedder, request.meaning, request.collection, request.filter)
        if nearest.provisions:
            quoting = Quoting(nearest.provisions)
        elif quoting.declined == "other_language" and not nearest.warnings:  # the language was no obstacle
            quoting = Quoting(declined="nothing_found")
    request = request.model_copy(update={"query": reading or request.query})
    phrases = phrases_for(request.query)
    composer = composer_for(request, "" if quoting.is_sure else phrases.loose_match)
    composer.reading = reading and phrases.read_as.format(question=state.request.query)
    for statement in sorted(newest_first([*map(statement_of, quoting.provisions)]), key=lambda s: s.part != "summary"):
        composer.add(statement.model_copy(update={"unsure": not quoting.is_sure}))
        release(composer, request, runtime)
    result = composer.close(
        unanswered=quoting.unanswered,
        note=phrases.quoted_only,
        reason=quoting.declined or "",
        absent_words=() if quoting.is_sure else quoting.missing_terms,
    )
    release(composer, request, runtime)
    confidence = None if is_listing or nearest.provisions else quoting.confidence
    return {"result": result, "confidence_score": confidence, "warnings": nearest.warnings, "usage": nearest.usage}


async def _choose(request: Request, sure: float) -> tuple[Quoting, str]:
    """The provisions, and the question as it was read, if it looks mistyped and that reading is answered better."""
    collection, filter, hits = request.collection, request.filter, request.vector_results or []
    typed = await asyncio.to_thread(choose_provisions, request.meaning, hits, collection, filter, sure=sure)
    if not collection or (typed.is_sure and not typed.missing_terms):
        return typed, ""
    if not (reading := await asyncio.to_thread(other_reading, read_query(request.meaning), collection, filter)):
        return typed, ""
    found = await gather_evidence(
        [reading], collection=collection, filter=filter, limit=QUOTING_POOL, use_vectors=False
    )
    mended = await asyncio.to_thread(choose_provisions, reading, found.hits, collection, filter, sure=sure)
    return (mended, reading) if mended.confidence > typed.confidence else (typed, "")
