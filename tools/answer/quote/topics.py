"""What a question asks: about which things, of which rider, and for what kind of answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean

from tools.answer.quote.clause_source import ClauseSource
from tools.answer.quote.vocabulary import Vocabulary
from tools.document.evidence import SearchResult
from tools.query.concepts import Concept
from tools.query.intent import Intent
from tools.query.query import Query
from tools.query.riders import NamedRiders

VERB = 0.6  # a verb tells less of the subject than a noun that is as rare
FIGURE = 0.5  # the asker's own figures are seldom the document's
SYLLABLE = 0.7  # a noun of one syllable has many senses
OTHER_PART = 0.3  # a word of the question's other half, which may say what this half is about
GLOSSARY = 0.85  # the glossary's word for a thing, against the asker's own


@dataclass(frozen=True)
class Topic:
    """One thing that the question speaks of. One `in_story` is only a circumstance of what is asked."""

    concept: Concept
    rarity: float
    is_known: bool  # whether the documents have any word for it
    in_story: bool

    @cached_property
    def weight(self) -> float:
        word = self.concept.word
        if not self.is_subject:
            return self.rarity * (FIGURE if word[0].isdigit() else VERB)
        return self.rarity * (SYLLABLE if len(word) == 1 else 1)

    @property
    def is_subject(self) -> bool:
        return bool(self.concept.own) and not self.concept.is_verb and not self.concept.word[0].isdigit()

    @property
    def is_telling(self) -> bool:
        """A verb picks out a clause only where the glossary knows what policies call it."""
        return self.is_subject or bool(self.concept.alternatives)

    def share_in(self, terms: frozenset[str]) -> float:
        if any(terms.issuperset(wording.terms) for wording in self.concept.own):
            return 1.0
        return GLOSSARY * any(terms.issuperset(wording.terms) for wording in self.concept.alternatives)


@dataclass(frozen=True)
class Ask:
    """A query as the documents that are asked see it. `carved_out` are articles that the named rider lacks."""

    query: Query
    topics: tuple[Topic, ...]
    naming: NamedRiders
    carved_out: frozenset[str]
    clauses: ClauseSource
    part: Query | None = None  # one of its several questions

    @property
    def text(self) -> str:
        return self.query.text

    @property
    def wanted(self) -> Intent:
        return (self.part or self.query).intent

    @cached_property
    def pairs(self) -> frozenset[str]:
        return frozenset((self.part or self.query).pairs)

    @cached_property
    def known(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_known]

    @property
    def missing(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_subject and not topic.is_known]

    @property
    def parts(self) -> list["Ask"]:
        """Each of the questions, where it is several."""
        return [self._part(part) for part in self.query.parts]

    def _part(self, part: Query) -> "Ask":
        words = {concept.word for concept in part.concepts}
        topics = tuple(
            topic if topic.in_story or topic.concept.word in words else replace(topic, rarity=OTHER_PART * topic.rarity)
            for topic in self.topics
        )
        return replace(self, topics=topics, part=part)

    def names(self, passage: SearchResult) -> bool:
        return passage.contract in self.naming.riders

    def allows(self, passage: SearchResult) -> bool:
        """One rider's terms never answer a question about another, and nor does an article that it carves out."""
        if passage.label in self.carved_out:
            return False
        return not self.naming.words or not passage.in_rider or self.names(passage)


def read_ask(question: Query, vocabulary: Vocabulary, evidence: Sequence[SearchResult], clauses: ClauseSource) -> Ask:
    in_focus, wanted = {concept.word for concept in question.focus.concepts}, question.intent
    topics = tuple(
        _topic(concept, vocabulary, wanted, in_story=concept.word not in in_focus)
        for concept in question.concepts
        if not all(word in wanted.asking for word in concept.word.split())
    )
    topics = tuple(topic for topic in topics if topic.is_known or not _is_printed(topic, question, evidence))
    return Ask(question, topics, vocabulary.naming, vocabulary.carved_out, clauses)


def _is_printed(topic: Topic, question: Query, evidence: Sequence[SearchResult]) -> bool:
    """Kiwi may split a word otherwise in a question than in a document, so that a part of it seems missing."""
    word = topic.concept.word
    pairs = (pair for pair in re.findall("(?=([가-힣]{2}))", question.text) if word in pair)
    spellings = list(pairs) if len(word) == 1 else [word]
    return not word.isascii() and any(each in passage.content for each in spellings for passage in evidence)


def _topic(concept: Concept, vocabulary: Vocabulary, wanted: Intent, *, in_story: bool) -> Topic:
    """An everyday word is rare in a policy; where the policy's own word for it is common, so is the thing."""
    own = [vocabulary.rarities[wording] for wording in concept.own if wording in vocabulary.rarities]
    others = {
        wording: vocabulary.rarities[wording] for wording in concept.alternatives if wording in vocabulary.rarities
    }
    rarity = min(own, default=1)
    if others:
        usual = mean(others.values())
        rarity = min(rarity, (rarity + usual) / 2) if own else usual
    names_figure = wanted.is_named_by(concept.word)
    if names_figure and not (own or others):
        rarity = FIGURE
    return Topic(replace(concept, alternatives=tuple(others)), rarity, bool(own or others or names_figure), in_story)
