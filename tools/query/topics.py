"""Which standard articles, covers and clauses a question is about, by the everyday ways to ask about each."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tools.domain.topics import Topic, topics_by_name
from tools.query.concepts import Concept
from tools.text import stop_words
from tools.text.fixed_terms import terms_of_fixed

ALTERNATIVE_WEIGHT = 0.6  # of the glossary's word for a thing, against the asker's own
PAIR_WEIGHT = 0.15
SATURATION = 0.5  # BM25's k1, for a word that several of a topic's phrasings have
MOST_TOPICS = 30


class _Phrasings:
    """All topics' phrasings, by their terms."""

    def __init__(self) -> None:
        self.topics = list(topics_by_name().values())
        self.owners = np.array([number for number, topic in enumerate(self.topics) for _ in topic.asked])
        analysed = terms_of_fixed([phrasing for topic in self.topics for phrasing in topic.asked])
        self._by_term: dict[str, set[int]] = defaultdict(set)
        for number, terms in enumerate(analysed):
            for term in terms.distinct:
                self._by_term[term].add(number)
        telling = [set(each.words) - stop_words.ASKING for each in analysed]
        rarities = {word: self.rarity(list(self._by_term[word])) for word in set().union(*telling)}
        self.lengths = np.array([sum(map(rarities.__getitem__, words)) for words in telling])

    def knows(self, terms: Iterable[str]) -> bool:
        return all(term in self._by_term for term in terms)

    def having(self, terms: Iterable[str]) -> list[int]:
        return list(set.intersection(*(self._by_term.get(term, set()) for term in terms)))

    def counts(self, phrasings: list[int]) -> NDArray[np.intp]:
        """How many of these each topic has."""
        return np.bincount(self.owners[phrasings], minlength=len(self.topics))

    def rarity(self, phrasings: list[int]) -> float:
        """From near 0, if all topics have one of them, to near 1."""
        total = len(self.topics) + 1
        return math.log(total / (np.count_nonzero(self.counts(phrasings)) + 0.5)) / math.log(2 * total)


_phrasings = cache(_Phrasings)


@lru_cache(maxsize=4_096)
def _matching(terms: tuple[str, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], float]:
    """The phrasings that have all these terms, their topics with how many each has, and how rare that is."""
    index = _phrasings()
    found = index.having(terms)
    counts = index.counts(found)
    topics = counts.nonzero()[0]
    return np.array(found, np.intp), topics, counts[topics], index.rarity(found)


def topics_asked(concepts: Sequence[Concept], pairs: Sequence[str]) -> dict[Topic, float]:
    """The topics that fit best, the best first. A fit counts rare words that the question shares with the topic.

    Half of it is for words anywhere in the topic's phrasings, and half for the one phrasing that is most fully said.
    """
    index = _phrasings()
    anywhere, in_phrasing = np.zeros(len(index.topics)), np.zeros(len(index.owners))
    for concept in concepts:
        if not (known := [each for each in (*concept.own, *concept.alternatives) if index.knows(each.terms)]):
            continue
        by_topic, by_phrasing = np.zeros(len(anywhere)), np.zeros(len(in_phrasing))
        for wording in known:
            found, topics, counts, rarity = _matching(wording.terms)
            worth = rarity * (1 if wording in concept.own else ALTERNATIVE_WEIGHT * wording.share)
            earned = worth * counts * (1 + SATURATION) / (counts + SATURATION)
            by_topic[topics] = np.maximum(by_topic[topics], earned)
            by_phrasing[found] = np.maximum(by_phrasing[found], worth)
        anywhere += by_topic
        in_phrasing += by_phrasing
    best = np.zeros_like(anywhere)
    np.maximum.at(best, index.owners, in_phrasing * in_phrasing / np.maximum(index.lengths, in_phrasing).clip(min=0.1))
    fits = (anywhere + best) / 2
    for pair in pairs:
        if index.knows([pair]):
            _, topics, _, rarity = _matching((pair,))
            fits[topics] += PAIR_WEIGHT * rarity
    return {index.topics[n]: float(fits[n]) for n in np.argsort(-fits, kind="stable")[:MOST_TOPICS] if fits[n]}
