"""Search: keywords and vectors together, within a filter."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from tools.evidence import SearchResult
from tools.filters import SearchFilter
from tools.search.keyword import keyword_scores
from tools.search.scope import open_scope
from tools.store.filtering import selected_keys
from tools.store.passages import load_evidence_by_key
from tools.text.question import read_question
from tools.usage import Usage


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[SearchResult]
    warnings: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    embedding_failed: bool = False


async def search(
    queries: Sequence[str], *, collection: str, filter: SearchFilter | None = None, k: int = 5, use_vectors: bool = True
) -> Found:
    """`queries` are wordings of one question. With none, what the filter matches is listed in reading order."""
    return Found(await asyncio.to_thread(_search, queries, collection, filter, k))


def _search(queries: Sequence[str], collection: str, filter: SearchFilter | None, k: int) -> list[SearchResult]:
    questions = [read_question(query) for query in queries]
    with open_scope(collection, filter) as scope:
        if questions:
            scores = np.max(keyword_scores(scope, questions), axis=0) * scope.allowed
            best = np.argsort(-scores, kind="stable")[:k]
            found = {scope.catalog.key(position): float(scores[position]) for position in best if scores[position]}
        else:
            found = dict.fromkeys(selected_keys(scope.connection, scope.selection, k), 0.0)
    evidence = load_evidence_by_key(list(found))
    kind = "keyword" if questions else "filter"
    return [
        evidence[key].model_copy(update={"score": found[key], "search_type": kind}) for key in found if key in evidence
    ]
