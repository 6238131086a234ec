"""Search, and then the few passages that the best hits cannot be read without."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.concepts import searched_part
from tools.retrieval.graph.leads import Lead, leads_from
from tools.retrieval.graph.routes import Way
from tools.retrieval.hybrid import Found, search

FOLLOWED_HITS = 5
MOST_LEADS = 4
RANK_DECAY = 0.6  # what a lead is worth, against the same lead from the hit above
LEAST_WORTH = 0.3

# What a lead is worth before its own words are compared with the question. An exclusion is worded unlike the
# question that it decides, so it needs no shared words; a passing mention needs many.
_WORTH: dict[Way, float] = {
    "exclusion": 1.0, "inherited_exclusion": 0.9, "cited_exclusion": 0.7, "benefit": 0.6, "table": 0.5, "detail": 0.4,
    "definition": 0.2, "inherited": 0.1, "cited": 0.0, "exception": 0.15, "mentioned": -0.1, "not_inherited": 0.0,
}  # fmt: skip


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
    question = "\n".join(map(searched_part, queries))
    leads = await asyncio.to_thread(
        leads_from, found.hits[:FOLLOWED_HITS], question, collection=collection, filter=filter
    )
    return replace(found, hits=_with_leads(found.hits, leads))


def _with_leads(hits: Sequence[SearchResult], leads: Sequence[Lead]) -> list[SearchResult]:
    ranks = {hit.chunk_id: rank for rank, hit in enumerate(hits)}

    def worth(lead: Lead) -> float:
        return (_WORTH[lead.way] + lead.relevance) * RANK_DECAY ** ranks[lead.origin]

    added: dict[str, SearchResult] = {}
    for lead in sorted(leads, key=worth, reverse=True):
        if lead.passage.chunk_id not in ranks and worth(lead) >= LEAST_WORTH and len(added) < MOST_LEADS:
            added.setdefault(lead.passage.chunk_id, lead.passage)
    # The main terms may be a hit in their own right; the reader still needs to know whether they bind a rider.
    inherited = {lead.passage.chunk_id: lead.passage.route for lead in leads if "inherited" in lead.way}
    labelled = [hit.model_copy(update={"route": inherited.get(hit.chunk_id, hit.route)}) for hit in hits]
    return [*labelled, *added.values()]
