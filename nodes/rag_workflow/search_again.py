"""Searches for what an answer lacked, so that the writer is never sent the same evidence twice for want of more."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.rag_workflow.state import RagState
from nodes.steps import Update, report
from tools.answer.quote import QUOTING_POOL, choose_provisions
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.retrieval.evidence import gather_evidence

MOST_GAPS = 2
MOST_FOR_EACH = 2  # passages


async def search_again(state: RagState, runtime: Runtime[Context]) -> Update:
    report(runtime, "retrieval", "Searching")
    filters = dict.fromkeys(observation.filter for observation in state.observations)
    gaps = state.gaps[:MOST_GAPS] or [state.meaning]
    found = await asyncio.gather(*(_answering(gap, state.turn.collection, each) for gap in gaps for each in filters))
    known = {passage.chunk_id for passage in state.evidence}
    new = {passage.chunk_id: passage for passages in found for passage in passages if passage.chunk_id not in known}
    remark = f"The chunks from c{len(known) + 1} on are new. Use them if they answer: {'; '.join(gaps)}"
    return {"later_evidence": list(new.values()), "remarks": [*state.remarks, remark] if new else state.remarks}


async def _answering(gap: str, collection: str, filter: SearchFilter) -> list[SearchResult]:
    """Any search finds something. Only a passage that would be quoted for the gap is worth writing again."""
    found = await gather_evidence([gap], collection=collection, filter=filter, limit=QUOTING_POOL, use_vectors=False)
    quoting = await asyncio.to_thread(choose_provisions, gap, found.hits, collection, filter)
    return [each.evidence for each in quoting.answering[:MOST_FOR_EACH]]
