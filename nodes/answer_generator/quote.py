"""With no model, the answer is the deciding provisions in the document's own words."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import composer_for, release
from nodes.answer_generator.state import AnswerState, Request
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.citations import cite_span
from tools.answer.claims import Statement
from tools.answer.quote import Provision, Quoting, choose_provisions
from tools.answer.render.disagreement import newest_first
from tools.answer.render.phrases import phrases_for
from tools.document.filters import SearchFilter
from tools.document.geometry import Span


async def quote(state: AnswerState, runtime: Runtime[Context]) -> Update:
    request = state.request
    if request.brief and request.brief.listing:
        quotings = []
        provisions = [Provision(hit, ((0, len(hit.own_words)),), "answer") for hit in request.vector_results or ()]
    else:
        quotings = await asyncio.to_thread(_choose, request)
        provisions = [provision for quoting in quotings for provision in quoting.provisions]
    phrases = phrases_for(request.query)
    is_loose = any(q.provisions and q.confidence < context_of(runtime).min_confidence for q in quotings)
    composer = composer_for(request, phrases.loose_match if is_loose else "")
    for statement in sorted(newest_first([*map(_statement, provisions)]), key=lambda s: s.part != "summary"):
        composer.add(statement)
        release(composer, runtime)
    result = composer.close(
        note=phrases.quoted_only,
        reason=(quotings[0].declined or "") if quotings else "",
        absent_words=quotings[0].missing_terms if len(quotings) == 1 and (is_loose or not provisions) else (),
    )
    release(composer, runtime)
    return {"result": result, "confidence_score": min((quoting.confidence for quoting in quotings), default=None)}


def _choose(request: Request) -> list[Quoting]:
    """Each compared document is judged alone."""
    hits, filter = request.vector_results or [], request.filter or SearchFilter()
    if not (request.brief and request.brief.compared):
        return [choose_provisions(request.meaning, hits, request.collection, filter)]
    return [
        choose_provisions(request.meaning, own, request.collection, filter.model_copy(update={"sources": (source,)}))
        for source in request.brief.compared
        if (own := [hit for hit in hits if hit.source == source])
    ]


def _statement(provision: Provision) -> Statement:
    cites = tuple(cite_span(provision.evidence, span) for span in _joined(provision))
    return Statement(
        text="\n".join(cite.quote for cite in cites),
        part="summary" if provision.role == "answer" else "details",
        role=provision.role,
        omitted=provision.omitted,
        cites=cites,
    )


def _joined(provision: Provision) -> list[Span]:
    """Spans with only spaces or a table's rule between them are one quote."""
    spans: list[Span] = []
    for start, end in provision.spans:
        if spans and not provision.evidence.content[spans[-1][1] : start].strip("|-: \n"):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
