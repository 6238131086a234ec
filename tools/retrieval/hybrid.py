"""Search: keywords and vectors together, within a filter."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
from psycopg import Connection

from tools.core.errors import DatabaseError
from tools.core.notices import Notice
from tools.core.usage import Usage
from tools.document.evidence import SearchResult
from tools.document.filters import EntityFilter, SearchFilter
from tools.models import current_embedder
from tools.query.query import MAX_QUESTION_CHARACTERS, read_query, searched_part
from tools.retrieval.fusion import FusedHit, fuse
from tools.retrieval.graph.mention_scores import follow_mentions
from tools.retrieval.keyword.lookup import referred_to
from tools.retrieval.keyword.scores import Scored, score_questions
from tools.retrieval.legs import RankedLeg, best_positions
from tools.retrieval.passages import passages_at
from tools.retrieval.snapshot import Snapshot, open_snapshot
from tools.retrieval.vector.query_vectors import QueryVectors, Vector, query_vectors
from tools.retrieval.vector.similarities import rank_by_vector, similarities
from tools.store.database.connection import transaction
from tools.store.index.vectors import source_lacking_vectors, without_vectors
from tools.store.passages import PassageKey

Marks = dict[str, object]  # the fields of SearchResult that say how a passage was found

DEPTH = 100  # how far down each leg is read
ENTITY_HITS = 5
ATTEMPTS = 3  # a document may be replaced between ranking its passages and reading them


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[SearchResult]
    warnings: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    embedding_warnings: Sequence[str] = ()  # those of `warnings` that say why no vectors were used


@dataclass(frozen=True, slots=True)
class _Draft:
    """A search whose keyword leg is done."""

    snapshot: Snapshot
    rankings: list[RankedLeg]
    referred: list[int]


async def search(
    queries: Sequence[str], *, collection: str, filter: SearchFilter | None = None, k: int = 5, use_vectors: bool = True
) -> Found:
    """`queries` are wordings of one question. With none, what the filter matches is listed in reading order.

    An entity filter adds its hits after the `k`. When the vectors cannot be had, keywords alone decide, with a warning.
    """
    texts, filter = _wordings(queries), filter or SearchFilter()
    if use_vectors and texts and current_embedder():
        found = await _with_vectors(texts, collection, filter, k)
    else:
        found = await asyncio.to_thread(_by_keywords, texts, collection, filter, k)
    if found is None:
        return Found([], [f"The collection {collection!r} is empty. Add documents with `gakju ingest`."])
    if any(len(query) > MAX_QUESTION_CHARACTERS for query in queries):
        found.warnings.insert(
            0, f"Only the first {MAX_QUESTION_CHARACTERS:,} characters of the query were searched for."
        )
    return found


async def embed_queries(texts: Sequence[str]) -> QueryVectors:
    """Embed in one request what several searches are about to need. They then find it in the cache."""
    return await query_vectors(_wordings(texts))


def _wordings(queries: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(searched_part, queries))))


def _vector_gaps(snapshot: Snapshot) -> list[str]:
    if source := source_lacking_vectors(snapshot.selection):
        return [Notice.VECTORS_LACKING.format(name=source)]
    return []


def _by_keywords(texts: Sequence[str], collection: str, filter: SearchFilter, k: int) -> Found | None:
    """None for an empty collection. With nothing to wait for, the whole search is one transaction."""
    with _drafts_for(texts, collection, filter, k) as drafts:
        snapshot = drafts[0].snapshot
        hits = _hits(snapshot.connection, snapshot, _chosen(drafts, (), k))
    return Found(hits) if snapshot.selection.documents else None


async def _with_vectors(texts: Sequence[str], collection: str, filter: SearchFilter, k: int) -> Found | None:
    """None for an empty collection. Keywords are scored while the texts are embedded, and no transaction waits."""

    def draft() -> list[_Draft]:
        with _drafts_for(texts, collection, filter, k) as drafts:
            return drafts

    def finish(drafts: Sequence[_Draft], embedded: QueryVectors) -> Found | None:
        snapshot, chosen = drafts[0].snapshot, _chosen(drafts, embedded.vectors, k)
        with transaction() as connection:
            hits = _hits(connection, snapshot, chosen)
        if len(hits) < len(chosen):
            return None
        gaps = _vector_gaps(snapshot) if embedded.vectors else []
        return Found(hits, embedded.warnings + gaps, embedded.usage, embedded.warnings)

    embedding = asyncio.create_task(query_vectors(texts))
    try:
        for _ in range(ATTEMPTS):
            drafts = await asyncio.to_thread(draft)
            if not drafts[0].snapshot.selection.documents:
                return None
            if found := await asyncio.to_thread(finish, drafts, await embedding):
                return found
    finally:
        embedding.cancel()
        await asyncio.gather(embedding, return_exceptions=True)
    raise DatabaseError("The documents kept changing during the search. Try again.")


@contextmanager
def _drafts_for(texts: Sequence[str], collection: str, filter: SearchFilter, k: int) -> Iterator[list[_Draft]]:
    """The general search, and the entity search if there is one, with their snapshot still open."""
    questions = [read_query(text) for text in texts]
    with open_snapshot(collection, filter) as general:
        snapshots = [general] if filter.entity in (None, EntityFilter()) else [general, general.of_entities(filter)]
        scored = score_questions(general, questions)
        yield [_draft_in(snapshot, scored, max(k, DEPTH)) for snapshot in snapshots]


def _draft_in(snapshot: Snapshot, scored: Sequence[Scored], depth: int) -> _Draft:
    rankings: list[RankedLeg] = []
    referred: list[int] = []
    for each in scored:
        scores = follow_mentions(snapshot, each.question, each.scores) * snapshot.allowed
        best = best_positions(scores, snapshot.catalog, depth)
        rankings.append(
            RankedLeg("keyword", dict(zip(best.tolist(), scores[best].tolist(), strict=True)), each.strength)
        )
        referred = referred or referred_to(each.question, snapshot.catalog, scores, snapshot.allowed)
    return _Draft(snapshot, rankings, referred)


def _chosen(drafts: Sequence[_Draft], vectors: Sequence[Vector], k: int) -> dict[PassageKey, Marks]:
    general, *entity_searches = drafts
    listing = not (general.rankings or entity_searches)
    chosen = dict(islice(_choose(general, vectors, max(k, DEPTH), list_the_rest=listing), k))
    for draft in entity_searches:
        extra = (item for item in _choose(draft, vectors, DEPTH, list_the_rest=True) if item[0] not in chosen)
        chosen |= {key: marks | {"search_type": "entity"} for key, marks in islice(extra, ENTITY_HITS)}
    return chosen


def _hits(connection: Connection, snapshot: Snapshot, chosen: dict[PassageKey, Marks]) -> list[SearchResult]:
    """Without those that have gone since the snapshot."""
    evidence = passages_at(connection, snapshot.selection, chosen)
    return [evidence[key].model_copy(update=marks) for key, marks in chosen.items() if key in evidence]


def _choose(
    draft: _Draft, vectors: Sequence[Vector], depth: int, *, list_the_rest: bool
) -> Iterator[tuple[PassageKey, Marks]]:
    """Passages, best first."""
    snapshot = draft.snapshot
    near = [similarities(snapshot, vector, depth) for vector in vectors]
    legs = [draft.rankings, [rank_by_vector(snapshot, found) for found in near]] if near else [draft.rankings]
    fused = fuse(list(zip(*legs, strict=True)), snapshot.catalog, _unembedded(draft) if near else ())
    best = list(islice(fused, 1))
    referred = (FusedHit(position, best[0].score if best else 1.0, {"keyword"}) for position in draft.referred)
    listed = map(FusedHit, np.flatnonzero(snapshot.allowed)[: 2 * depth].tolist() if list_the_rest else ())
    given: set[PassageKey] = set()
    for candidate in chain(referred, best, fused, listed):
        if (key := snapshot.catalog.key(candidate.position)) not in given:
            given.add(key)
            yield key, _marks(candidate, [found[key] for found in near if key in found])


def _unembedded(draft: _Draft) -> set[int]:
    """The positions of the keyword hits that have no vector."""
    hits = {draft.snapshot.catalog.key(position): position for each in draft.rankings for position in each.scores}
    return {hits[key] for key in without_vectors(list(hits))}


def _marks(candidate: FusedHit, cosines: Sequence[float]) -> Marks:
    return {
        "score": candidate.score if candidate.legs else None,
        "similarity": max(cosines, default=None),
        "search_type": "hybrid" if len(candidate.legs) > 1 else next(iter(candidate.legs), "filter"),
    }
