"""A question as the documents that are asked see it: which of its words they know, and what each is worth."""

from collections.abc import Iterable
from statistics import mean

import numpy as np
from numpy.typing import NDArray

from tools.answer.quote.vocabulary import Vocabulary
from tools.document.evidence import SearchResult
from tools.domain.aspects import CONTRASTS
from tools.domain.topics import TopicKind
from tools.query.concepts import Concept
from tools.query.query import Query
from tools.text.terms import PAIR_MARK, pairs_in

Shares = NDArray[np.float64]  # for each of an Ask's words, how far a text has it

WEAK_WORD = 0.6  # a verb, a figure or a noun of one syllable tells less than another noun that is as rare
GLOSSARY = 0.85  # the glossary's word for a thing, against the asker's own


class Ask:
    """`words` are those of the question that the documents have in some wording, and `missing` the nouns they lack."""

    def __init__(self, query: Query, vocabulary: Vocabulary) -> None:
        self.query, self.vocabulary, self.wanted = query, vocabulary, query.intent
        concepts = [concept for concept in query.concepts if not self.wanted.is_asked_with(concept.word)]
        weights = {concept: self._weight(concept) for concept in concepts}
        self.words = [concept for concept in concepts if weights[concept]]
        self.weights = np.array([weights[concept] for concept in self.words])
        self._total_weight = self.weights.sum()
        self.missing = [concept.word for concept in concepts if not weights[concept] and self._is_lacking(concept)]
        self.said_by_a_figure = np.array([float(self.wanted.is_named_by(word.word)) for word in self.words])
        # The rest is a story, whose words are only circumstances.
        self.proper = {concept.word for concept in query.focus.concepts}
        # Of each set of opposites that it names: its own words, and the others.
        self.contrasts = [(asked, group - asked) for group in CONTRASTS if (asked := group & query.terms)]
        self._fits = {topic.name: (topic.kind, fit) for topic, fit in query.topics.items()}
        self._shares: dict[frozenset[str], Shares] = {}

    def shares(self, terms: frozenset[str]) -> Shares:
        if terms not in self._shares:  # headings recur, and many clauses hold the same few words of the question
            held = terms & self.query.terms
            if held not in self._shares:
                self._shares[held] = np.array([_share(word, held) for word in self.words])
            self._shares[terms] = self._shares[held]
        return self._shares[terms]

    def covered(self, shares: Shares) -> float:
        """The part of the question's known words that these shares make up, by weight."""
        return float(shares.dot(self.weights) / self._total_weight) if self.words else 0.0

    def fit(self, topics: Iterable[str], kind: TopicKind) -> float:
        """How well the question fits the best of these topics that is of this kind."""
        return max((found[1] for name in topics if (found := self._fits.get(name)) and found[0] == kind), default=0)

    def allows(self, passage: SearchResult) -> bool:
        """One rider's terms never answer a question about another, and nor does an article that it carves out."""
        naming = self.vocabulary.naming
        if passage.label in self.vocabulary.carved_out or passage.contract in self.vocabulary.other_variants:
            return False
        return not naming.words or not passage.in_rider or passage.contract in naming.riders

    def _weight(self, concept: Concept) -> float:
        """An everyday word is rare in a policy; where the policy's own word for it is common, so is the thing."""
        rarities = self.vocabulary.rarities
        own = [rarities[wording.terms] for wording in concept.own if wording.terms in rarities]
        others = [rarities[wording.terms] for wording in concept.alternatives if wording.terms in rarities]
        rarity = min(own) if own else mean(others or [0])
        if own and others:
            rarity = min(rarity, (rarity + mean(others)) / 2)
        return rarity * (1 if concept.is_subject and len(concept.word) > 1 else WEAK_WORD)

    def _is_lacking(self, concept: Concept) -> bool:
        """Kiwi may split a word otherwise in a question than in a document, so its letters are looked for too."""
        is_noun = concept.is_subject and len(concept.word) > 1 and not self.wanted.is_named_by(concept.word)
        return is_noun and (concept.word.isascii() or tuple(pairs_in(concept.word)) not in self.vocabulary.rarities)


def _share(word: Concept, terms: frozenset[str]) -> float:
    if any(terms.issuperset(wording.terms) for wording in word.own):
        return 1.0
    # Kiwi may cut 환급금 into 환급 and 금 in a question, and leave it whole in a document.
    if len(word.word) == 1 and any(term.startswith(PAIR_MARK) and term.endswith(word.word) for term in terms):
        return 1.0
    return GLOSSARY * any(terms.issuperset(wording.terms) for wording in word.alternatives)
