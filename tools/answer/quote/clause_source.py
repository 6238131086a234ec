"""The clauses of the passages that one answer considers."""

from collections.abc import Sequence

from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.store.clauses import load_clauses
from tools.structure.passages.clauses import analysed_clauses


class ClauseSource:
    """Stored passages were cut and analysed at ingest. Those from a caller or the web are, here."""

    def __init__(self, collection: str | None) -> None:
        self._collection = collection
        self._by_text: dict[str, list[Clause]] = {}

    def fetch(self, passages: Sequence[SearchResult]) -> None:
        """Get several passages' clauses at once, which is faster than one by one."""
        texts = {each.chunk_id: each.own_words for each in passages if each.own_words not in self._by_text}
        if texts and self._collection:
            self._by_text |= load_clauses(texts, collection=self._collection)
        others = list({each.own_words for each in passages} - self._by_text.keys())
        self._by_text |= zip(others, analysed_clauses(others), strict=True)

    def of(self, passage: SearchResult) -> list[Clause]:
        self.fetch([passage])
        return self._by_text[passage.own_words]
