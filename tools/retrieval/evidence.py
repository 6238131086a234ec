"""Search, and then the few passages that the best hits cannot be read without."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.query import read_query
from tools.retrieval.graph.leads import Lead, leads_from
from tools.retrieval.hybrid import Found, search
from tools.retrieval.weights import WAYS

FOLLOWED_HITS = 5
MOST_LEADS = 4
RANK_DECAY = 0.6  # what a lead is worth, against the same lead from the hit above
LEAST_WORTH = 0.3


async def gather_evidence(
    queries: Sequence[str],
    *,
    collection: str,
    filter: SearchFilter | None = None,
    limit: int = 5,
    use_vectors: bool = True,
) -> Found:
    """Up to `limit` hits, then what their edges lead to, each with its `route`. All of it is within `filter`."""
    found = await search(queries, collection=collection, filter=filter, k=limit, use_vectors=use_vectors)
    if not (found.hits and queries):
        return found

    def leads() -> list[Lead]:
        query = read_query("\n".join(queries))
        return leads_from(found.hits[:FOLLOWED_HITS], query, collection=collection, filter=filter)

    return replace(found, hits=with_leads(found.hits, await asyncio.to_thread(leads)))


def with_leads(hits: Sequence[SearchResult], leads: Sequence[Lead]) -> list[SearchResult]:
    """The hits, and after them the worthiest of the passages that their edges lead to."""
    ranks = {hit.chunk_id: rank for rank, hit in enumerate(hits)}

    def worth(lead: Lead) -> float:
        return (WAYS[lead.way].weight + lead.relevance) * RANK_DECAY ** ranks[lead.origin]

    added: dict[str, SearchResult] = {}
    for lead in sorted(leads, key=worth, reverse=True):
        if lead.passage.chunk_id not in ranks and worth(lead) >= LEAST_WORTH and len(added) < MOST_LEADS:
            added.setdefault(lead.passage.chunk_id, lead.passage)
    # The main terms may be a hit in their own right; the reader still needs to know whether they bind a rider.
    inherited = {
        lead.passage.chunk_id: {"route": lead.passage.route, "route_for": lead.passage.route_for}
        for lead in leads
        if "inherited" in lead.way
    }
    labelled = [hit.model_copy(update=inherited.get(hit.chunk_id)) for hit in hits]
    return [*labelled, *added.values()]
