"""The keyword leg: how well the words of a question match each passage."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.core.cache import BoundedCache
from tools.domain.topics import TopicKind
from tools.query.concepts import Concept
from tools.query.query import Query
from tools.retrieval.catalog import Catalog, Scores
from tools.retrieval.keyword.bm25 import NO_MATCHES, Bm25, load_bm25
from tools.retrieval.snapshot import Snapshot
from tools.text.names import letters

PAIR_WEIGHT = 0.4
ALTERNATIVE_WEIGHT = 0.9  # the glossary's word for a thing counts a little less than the asker's own
FURTHER_ALTERNATIVE_WEIGHT = 0.3  # and a second word for the same thing adds little
TOPIC_WEIGHT = 0.4  # of a rare word, for each rare word that the question shares with a topic
TITLE_BONUS = 0.3  # the most that a passage gains because the question names its document
CACHED_BYTES = 8_000_000
BYTES_PER_QUESTION = 50_000  # for the Query in its key


@dataclass(frozen=True, slots=True)
class Scored:
    """`strength` is the best score in rare words' worth, times the share of the question that the documents know."""

    question: Query
    scores: Scores
    strength: float


@dataclass(frozen=True, slots=True)
class _Unfiltered:
    """What a question scores in a catalog, whatever else the filter says."""

    scores: Scores
    rare_word: float  # what one is worth
    known_share: float

    def within(self, snapshot: Snapshot, question: Query) -> Scored:
        best = float((self.scores * snapshot.allowed).max(initial=0))
        return Scored(question, self.scores, best / self.rare_word * self.known_share)


# One answer needs its question's scores several times: to search, and for each walk along the edges.
_recent = BoundedCache[_Unfiltered](CACHED_BYTES, lambda found: BYTES_PER_QUESTION + found.scores.nbytes)


def score_questions(snapshot: Snapshot, questions: Sequence[Query]) -> list[Scored]:
    """Scores are for the whole catalog, allowed or not, and read-only."""
    catalog = snapshot.catalog
    found = {question: known for question in questions if (known := _recent.get((catalog.identity, question)))}
    new = [question for question in questions if question not in found]
    bm25 = load_bm25(snapshot, {term for each in new for term in (*each.terms, *(topic.term for topic in each.topics))})
    for question in new:
        found[question] = _score(question, bm25, catalog)
        _recent.put((catalog.identity, question), found[question])
    return [found[question].within(snapshot, question) for question in questions]


def _score(question: Query, bm25: Bm25, catalog: Catalog) -> _Unfiltered:
    scores = np.zeros(len(catalog), np.float32)
    for concept in question.concepts:
        _add_concept(scores, concept, bm25)
    for pair in question.pairs:
        matches = bm25.matches([pair])
        np.add.at(scores, matches.positions, PAIR_WEIGHT * bm25.idf(matches) * matches.saturated)
    _add_topics(scores, question, bm25)
    scores *= catalog.authority * _title_factors(question, catalog)
    scores.setflags(write=False)
    return _Unfiltered(scores, bm25.idf(NO_MATCHES), _known_share(question, bm25))


def _known_share(question: Query, bm25: Bm25) -> float:
    """A question in another language shares a name or two with the documents, and keywords cannot answer it."""
    idfs = {concept: bm25.concept_idf(concept) for concept in question.concepts}
    known = sum(idf for concept, idf in idfs.items() if bm25.occurring((*concept.own, *concept.alternatives)))
    return known / sum(idfs.values()) if idfs else 0


def _add_concept(scores: Scores, concept: Concept, bm25: Bm25) -> None:
    found = []
    for wording in bm25.occurring((*concept.own, *concept.alternatives)):
        matches, is_own = bm25.matches(wording.terms), wording in concept.own
        weight = bm25.idf(matches) * (1 if is_own else ALTERNATIVE_WEIGHT * wording.share)
        found.append((matches.positions, weight * matches.saturated, is_own))
    if len(found) < 2:
        for positions, earned, _ in found:
            np.add.at(scores, positions, earned)
        return
    best, alternatives = np.zeros_like(scores), np.zeros_like(scores)
    for positions, earned, is_own in found:
        np.maximum.at(best, positions, earned)
        if not is_own:
            np.add.at(alternatives, positions, earned)
    # In place, since a large collection spends more on new arrays than on the sums.
    further = np.maximum(np.subtract(alternatives, best, out=alternatives), 0, out=alternatives)
    further *= FURTHER_ALTERNATIVE_WEIGHT
    scores += np.add(best, further, out=best)


def _add_topics(scores: Scores, question: Query, bm25: Bm25) -> None:
    """A passage gains for the best fitting of its clauses, for its article, and for its cover."""
    by_kind: dict[TopicKind, Scores] = defaultdict(lambda: np.zeros_like(scores))
    for topic, fit in question.topics.items():
        if len(positions := bm25.matches([topic.term]).positions):
            np.maximum.at(by_kind[topic.kind], positions, np.float32(fit))  # a float64 takes a far slower path
    for fits in by_kind.values():
        scores += TOPIC_WEIGHT * bm25.idf(NO_MATCHES) * fits


def _title_factors(question: Query, catalog: Catalog) -> Scores | np.float32:
    """A policy seldom says its own name. A word tells documents apart the better, the fewer titles have it."""
    words = [letters(concept.word) for concept in question.concepts if len(concept.word) > 1 and not concept.is_verb]
    named = np.array([[word in title for title in catalog.titles] for word in words])
    if len(catalog.documents) < 2 or not named.any():
        return np.float32(1)
    telling = np.log(len(catalog.documents) / named.sum(axis=1).clip(min=1)) / np.log(len(catalog.documents))
    factors: Scores = (1 + TITLE_BONUS * (telling @ named / 2).clip(max=1)).astype(np.float32)[catalog.document]
    return factors
