"""Fetches the evidence that the caller left out, and keeps all of it within the limits."""

import asyncio

from langgraph.runtime import Runtime

from nodes.answer_generator.compare import comparison_of
from nodes.answer_generator.state import AnswerState, Request
from nodes.context import Context, context_of
from nodes.steps import Update, report
from tools.answer.context import context_xml
from tools.answer.quote import QUOTING_POOL
from tools.answer.writer_evidence import evidence_for_writer
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.usage import Usage
from tools.document.edges import Predicate
from tools.document.filters import SearchFilter
from tools.retrieval.evidence import gather_evidence
from tools.retrieval.graph.walk import relations_for, rules_for
from tools.retrieval.hybrid import Found
from tools.structure.tree.evidence import with_structure


async def gather(state: AnswerState, runtime: Runtime[Context]) -> Update:
    context, request = context_of(runtime), state.request
    if request.brief and request.brief.only_quotes:
        return {}
    if request.vector_results is None:
        report(runtime, "gather", "Searching")
    found = await _fetched(request, context) if request.vector_results is None else _given(request, context)
    request = await asyncio.to_thread(_with_knowledge, request, context.max_relations)
    request = request.model_copy(update={"vector_results": found.hits})
    rules = request.ontology_rules or []
    xml = context_xml(request.query, request.evidence, rules, request.center_term, is_brief=bool(request.brief))
    return {"request": request, "context": xml, "warnings": found.warnings, "usage": found.usage}


async def _fetched(request: Request, context: Context) -> Found:
    """Each compared document is searched alone."""
    filter = request.filter or SearchFilter()
    apart = [
        filter.model_copy(update={"sources": (source,)}) for source in filter.sources if source in request.compared
    ]
    found = [
        await (evidence_for_writer if context.has_model else gather_evidence)(
            [request.meaning],
            collection=request.collection or DEFAULT_COLLECTION,
            filter=own,
            limit=context.chunks_per_subtask if context.has_model else QUOTING_POOL,
            use_vectors=context.has_model,
        )
        for own in apart or [filter]
    ]
    hits, warnings = [hit for each in found for hit in each.hits], [text for each in found for text in each.warnings]
    if apart and context.has_model:
        hits += await comparison_of(request, hits).passages_lacking(list(request.compared))
    return Found(hits, warnings, sum((each.usage for each in found), Usage()))


def _given(request: Request, context: Context) -> Found:
    given, limit = [*map(with_structure, request.vector_results or ())], context.chunks_per_subtask
    if request.brief or len(given) <= limit:
        return Found(given)
    return Found(given[:limit], [f"Only the first {limit} of {len(given)} chunks were used. Raise chunks_per_subtask."])


def _with_knowledge(request: Request, limit: int) -> Request:
    collection = request.collection or DEFAULT_COLLECTION
    center_term, relations, rules = request.center_term, request.graph_relations, request.ontology_rules
    if relations is None and request.compared:  # a term's relations may span products, which a comparison keeps apart
        relations = []
    elif relations is None:
        walked = relations_for(
            request.meaning, collection=collection, filter=request.filter, center_term=center_term, limit=limit
        )
        center_term, relations = walked.center_term, walked.relations
        # rag_workflow has followed the rules' edges, and the passages that it gives say more than they do.
        if request.brief and request.vector_results is not None:
            relations = [relation for relation in relations if relation.predicate not in list(Predicate)]
    relations = sorted(relations, key=lambda relation: -relation.confidence)[:limit]
    if rules is None:
        rules = rules_for(relations, collection=collection) if relations else []
    predicates = {relation.predicate for relation in relations}
    rules = [rule for rule in rules if rule.predicate in predicates]
    return request.model_copy(
        update={"center_term": center_term, "graph_relations": relations, "ontology_rules": rules}
    )
