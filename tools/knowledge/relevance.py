"""Which end of an edge matters to a question, and whether its filter allows it."""

from collections.abc import Sequence

import numpy as np

from tools.search.keyword import score_questions
from tools.search.scope import Scope
from tools.store.passages import PassageKey
from tools.text.question import Question


class Relevance:
    """Keyword scores of every passage in scope, against 1 for the best."""

    def __init__(self, scope: Scope, question: Question) -> None:
        scores = score_questions(scope, [question])[0].scores
        self._scope = scope
        self._scores = np.where(scope.allowed, scores / (scores.max(initial=0) or 1), -1)

    def best(self, document_id: int, ordinals: Sequence[int]) -> tuple[PassageKey, float] | None:
        """The best of these passages, the first of equals; None if the filter allows none."""
        if not ordinals:
            return None
        scores = self._scores[self._scope.catalog.positions([(document_id, ordinal) for ordinal in ordinals])]
        index = int(scores.argmax())
        return ((document_id, ordinals[index]), float(scores[index])) if scores[index] >= 0 else None

    def documents(self) -> list[int]:
        """The ids of the documents in scope, that with the best passage first."""
        catalog = self._scope.catalog
        best = np.full(len(catalog.documents), -1.0)
        np.maximum.at(best, catalog.document, self._scores)
        return [catalog.documents[index].id for index in np.argsort(-best, kind="stable")]
