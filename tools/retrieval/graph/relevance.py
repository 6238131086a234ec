"""Which end of an edge matters to a question, and whether its filter allows it."""

from collections.abc import Sequence

import numpy as np

from tools.query.query import Query
from tools.retrieval.keyword.scores import score_questions
from tools.retrieval.snapshot import Snapshot
from tools.store.passages import PassageKey


class Relevance:
    """Keyword scores of every passage in the snapshot, against 1 for the best."""

    def __init__(self, snapshot: Snapshot, question: Query) -> None:
        scores = score_questions(snapshot, [question])[0].scores
        self._snapshot = snapshot
        self._scores = np.where(snapshot.allowed, scores / (scores.max(initial=0) or 1), -1)

    def best(self, document_id: int, ordinals: Sequence[int]) -> tuple[PassageKey, float] | None:
        """The best of these passages, the first of equals; None if the filter allows none."""
        if not ordinals:
            return None
        scores = self._scores[self._snapshot.catalog.positions([(document_id, ordinal) for ordinal in ordinals])]
        index = int(scores.argmax())
        return ((document_id, ordinals[index]), float(scores[index])) if scores[index] >= 0 else None

    def documents(self) -> list[int]:
        """The ids of the documents in the snapshot, that with the best passage first."""
        catalog = self._snapshot.catalog
        best = np.full(len(catalog.documents), -1.0)
        np.maximum.at(best, catalog.document, self._scores)
        return [catalog.documents[index].id for index in np.argsort(-best, kind="stable")]
