"""What a model is given to write from: the best hits with all that can change their meaning, and little else."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tools.answer.quote import QUOTING_POOL, choose_provisions
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.query import read_query
from tools.retrieval.articles import rest_of_articles
from tools.retrieval.evidence import with_leads
from tools.retrieval.graph.leads import Lead, leads_from
from tools.retrieval.hybrid import Found, search

ROOM_FOR_EACH_HIT = 1_000  # characters; what comes with the hits shares it
READ_WHOLE = 2  # the best hits, whose articles are completed
TELLING_TABLE = 0.25  # the least relevance of a cited table; the tables that a policy cites in passing have less
BINDING_KINDS = ("body", "appendix", "page")


async def evidence_for_writer(
    wordings: Sequence[str], *, collection: str, filter: SearchFilter | None, limit: int, use_vectors: bool
) -> Found:
    """Up to `limit` hits, with the rest of the best ones' articles and what their edges lead to."""
    found = await search(wordings, collection=collection, filter=filter, k=QUOTING_POOL, use_vectors=use_vectors)
    if not found.hits:
        return found
    return replace(found, hits=await asyncio.to_thread(_chosen, found.hits, wordings, collection, filter, limit))


def _chosen(
    pool: Sequence[SearchResult], wordings: Sequence[str], collection: str, filter: SearchFilter | None, limit: int
) -> list[SearchResult]:
    quoting = choose_provisions(wordings[0], pool, collection, filter)
    ranked = list(_without_guides(pool))
    quoted = list(_without_guides(each.evidence for each in quoting.answering))
    hits = _distinct([*ranked[:1], *quoted[:READ_WHOLE], *ranked[1:]])[:limit]
    reached = leads_from(hits, read_query("\n".join(wordings)), collection=collection, filter=filter)
    reached = [lead for lead in reached if lead.way != "table" or lead.relevance >= TELLING_TABLE]
    followed = with_leads(hits, reached)
    hits, leads = followed[: len(hits)], followed[len(hits) :]
    best = hits[:READ_WHOLE]
    rest = rest_of_articles(best, collection=collection, filter=filter)
    needed = [*best, *_table_of(best, reached), *rest, *_cover_of(hits, reached), *leads[:1]]
    room, kept = ROOM_FOR_EACH_HIT * (limit + 1), list[SearchResult]()
    for passage in _distinct([*needed, *hits[READ_WHOLE:], *leads[1:]]):
        if len(passage.content) <= room or not kept:
            kept.append(passage)
            room -= len(passage.content)
    return kept


def _table_of(hits: Sequence[SearchResult], reached: Sequence[Lead]) -> list[SearchResult]:
    """Of the tables that the hits' articles cite, the one that matches the question best."""
    origins = {hit.chunk_id for hit in hits}
    tables = [each for each in reached if each.way == "table" and each.origin in origins]
    return [max(tables, key=lambda each: each.relevance).passage] if tables else []


def _cover_of(hits: Sequence[SearchResult], reached: Sequence[Lead]) -> list[SearchResult]:
    """What the best hit's contract pays for, if the hits have only its limits and exclusions."""
    own = {hit.chunk_id: hit.role for hit in hits if (hit.source, hit.contract) == (hits[0].source, hits[0].contract)}
    covers = [each.passage for each in reached if each.way == "benefit" and each.origin in own]
    return [] if "benefit" in own.values() else covers[:1]


def _without_guides(pool: Iterable[SearchResult]) -> Iterator[SearchResult]:
    """A guide or a statute that ranks below the terms only repeats them, or shares their words."""
    has_terms = False
    for passage in pool:
        is_binding = passage.section_kind in BINDING_KINDS
        if is_binding or not has_terms:
            yield passage
        has_terms |= is_binding


def _distinct(passages: Iterable[SearchResult]) -> list[SearchResult]:
    first: dict[str, SearchResult] = {}
    for passage in passages:
        first.setdefault(passage.chunk_id, passage)
    return list(first.values())
