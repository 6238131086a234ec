"""The passages that an answer is chosen from, with their clauses."""

from collections.abc import Iterator, Sequence

from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.store.clauses import load_clauses
from tools.structure.passages.clause_terms import analysed_clauses
from tools.structure.tree.evidence import with_structure


class Pool:
    """Stored passages were cut and analysed at ingest. Those from a caller or the web are, here."""

    def __init__(self, passages: Sequence[SearchResult], collection: str | None, known: "Pool | None" = None) -> None:
        """A passage that is in the pool `known` keeps the clauses that it has there."""
        self.passages = list({_key(passage): with_structure(passage) for passage in passages}.values())
        self.best_score = max((passage.score or 0 for passage in passages), default=0)
        self._clauses: dict[tuple[str, str], list[Clause]] = dict(known._clauses) if known else {}
        texts = {each.chunk_id: each.own_words for each in self.passages if _key(each) not in self._clauses}
        stored = load_clauses(texts, collection=collection) if texts and collection else {}
        self._clauses |= {(chunk_id, texts[chunk_id]): clauses for chunk_id, clauses in stored.items()}
        others = [passage for passage in self.passages if _key(passage) not in self._clauses]
        self._clauses |= zip(map(_key, others), analysed_clauses(others), strict=True)

    def __iter__(self) -> Iterator[SearchResult]:
        return iter(self.passages)

    def clauses_of(self, passage: SearchResult) -> list[Clause]:
        return self._clauses[_key(passage)]


def _key(passage: SearchResult) -> tuple[str, str]:
    """A caller's ids need not be unique."""
    return passage.chunk_id, passage.own_words
