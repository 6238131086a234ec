"""With no model, the answer is the deciding provisions in the document's own words."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import composer_for, release
from nodes.answer_generator.state import AnswerState
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.quotations import statement_of
from tools.answer.quote import Provision, choose_provisions
from tools.answer.render.disagreement import newest_first
from tools.answer.render.phrases import phrases_for


async def quote(state: AnswerState, runtime: Runtime[Context]) -> Update:
    request = state.request
    if request.brief and request.brief.listing:
        quoting = None
        provisions = [Provision(hit, ((0, len(hit.own_words)),), "answer") for hit in request.vector_results or ()]
    else:
        hits = request.vector_results or []
        quoting = await asyncio.to_thread(choose_provisions, request.meaning, hits, request.collection, request.filter)
        provisions = list(quoting.provisions)
    phrases = phrases_for(request.query)
    is_loose = bool(quoting and provisions and quoting.confidence < context_of(runtime).min_confidence)
    composer = composer_for(request, phrases.loose_match if is_loose else "")
    for statement in sorted(newest_first([*map(statement_of, provisions)]), key=lambda s: s.part != "summary"):
        composer.add(statement)
        release(composer, request, runtime)
    result = composer.close(
        note=phrases.quoted_only,
        reason=(quoting and quoting.declined) or "",
        absent_words=quoting.missing_terms if quoting and (is_loose or not provisions) else (),
    )
    release(composer, request, runtime)
    return {"result": result, "confidence_score": quoting and quoting.confidence}
