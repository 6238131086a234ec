"""Searches for the ready subtasks side by side, each under all of its wordings."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.state import Observation, RagState
from nodes.steps import Update, report
from tools.answer.compare.alignment import Comparison
from tools.answer.quote import QUOTING_POOL
from tools.answer.writer_evidence import evidence_for_writer
from tools.document.filters import SearchFilter
from tools.query.planned_filters import narrowed, relaxations
from tools.query.plans import Subtask
from tools.retrieval.evidence import gather_evidence
from tools.retrieval.hybrid import Found, embed_queries, search

MAX_LISTED = 30


async def retrieval(state: RagState, runtime: Runtime[Context]) -> Update:
    assert state.plan
    report(runtime, "retrieval", "Searching")
    subtasks = [subtask for subtask in state.plan.subtasks if subtask.id in state.ready]
    wordings = [wording for subtask in subtasks for wording in subtask.wordings]
    embedded = await embed_queries(wordings if state.uses_model and not state.embedding_failed else ())
    state.embedding_failed |= bool(embedded.problem)
    limit = context_of(runtime).chunks_per_subtask if state.uses_model else QUOTING_POOL
    results = await asyncio.gather(*(_observe(subtask, state, limit) for subtask in subtasks))
    observations = [observation for observation, _ in results]
    if state.plan.compared and state.uses_model:
        await _add_counterparts(observations, state)
    return {
        "observations": [*state.observations, *observations],
        "embedding_failed": state.embedding_failed,
        "warnings": embedded.warnings + [warning for _, found in results for warning in found.warnings],
        "usage": sum((found.usage for _, found in results), embedded.usage),
    }


async def _add_counterparts(observations: list[Observation], state: RagState) -> None:
    """Each compared document has an observation of its own, which gets its provision on the others' point."""
    by_source = {seen.hits[0].source: seen for seen in observations if seen.hits}
    found = [hit for seen in observations for hit in seen.hits]
    comparison = Comparison(state.meaning, found, state.turn.collection, state.search_filter)
    for passage in await comparison.passages_lacking(list(by_source)):
        by_source[passage.source].hits.append(passage)


async def _observe(subtask: Subtask, state: RagState, limit: int) -> tuple[Observation, Found]:
    """Search for one subtask. Its planned filter is relaxed until something is found; the scope's never is."""
    is_comparison = bool(state.plan and state.plan.compared)
    # With no words to search for, a wider filter would list things that nobody asked for.
    wider = relaxations(subtask.filter, keep_sources=is_comparison) if subtask.wordings else ()
    warnings: list[str] = []
    for planned, warning in [(subtask.filter, ""), *wider]:
        filter = narrowed(state.search_filter, planned)
        found = await _search(subtask, filter, state, limit)
        warnings += [warning, *found.warnings]
        if found.hits:
            break
    observation = Observation(subtask=subtask.id, hits=found.hits, filter=filter)
    return observation, Found([], [warning for warning in warnings if warning], found.usage)


async def _search(subtask: Subtask, filter: SearchFilter, state: RagState, limit: int) -> Found:
    collection, use_vectors = state.turn.collection, state.uses_model and not state.embedding_failed
    if subtask.wordings:
        gather = evidence_for_writer if state.uses_model else gather_evidence
        found = await gather(
            subtask.wordings, collection=collection, filter=filter, limit=limit, use_vectors=use_vectors
        )
        # "Summarise page 3" shares no word with page 3, but a model can read it.
        if found.hits or not (state.uses_model and subtask.filter.pages):
            return found
    elif not (filter.pages or filter.categories):
        return Found([])
    listed = await search([], collection=collection, filter=filter, k=MAX_LISTED + 1)
    if len(listed.hits) > MAX_LISTED:
        return Found(listed.hits[:MAX_LISTED], [f"Only the first {MAX_LISTED} passages are used. Ask for fewer pages."])
    return listed
