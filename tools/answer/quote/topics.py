"""What a question asks: about which things, of which rider, and for what kind of answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean

from tools.answer.quote.vocabulary import Vocabulary
from tools.document.evidence import SearchResult
from tools.query.concepts import Concept, Question, read_question
from tools.query.intent import Wanted, wanted_by
from tools.query.riders import Naming
from tools.text.names import is_rider, label_of, without_numbering

VERB = 0.6  # a verb tells less of the subject than a noun that is as rare
FIGURE = 0.5  # the asker's own figures are seldom the document's
SYLLABLE = 0.7  # a noun of one syllable has many senses
OTHER_PART = 0.3  # a word of the question's other half, which may say what this half is about
GLOSSARY = 0.85  # the glossary's word for a thing, against the asker's own

MOST_PARTS = 3

# People tell what happened, and then ask: "…했는데 보상되나요?", "My phone was stolen. Is it covered?"
_STORY_ENDS = r"[.!]|(?:[는은인한던]데|다가|길래|더니|니까|[아어여해져돼와가나라]서|[았었했됐]고),?|^if [^,?]*,"
_STORY = re.compile(rf"^[^?]*(?:{_STORY_ENDS})\s(?=\S+\s*\S)")
_NEXT_QUESTION = re.compile(r"\?\s|[고며],\s|,? and (?=(?:how|what|when|who|is|are|do|does|can|will|if)\b)")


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
    """`text` is normalised, and `focus` is its end, after any story."""

    text: str
    focus: str
    topics: tuple[Topic, ...]
    pairs: frozenset[str]
    naming: Naming
    carved_out: frozenset[str]
    wanted: Wanted

    @cached_property
    def known(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_known]

    @property
    def missing(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_subject and not topic.is_known]

    @property
    def parts(self) -> list["Ask"]:
        """Each of the questions, where it is several."""
        texts = [text for text in _NEXT_QUESTION.split(self.focus) if text.strip()]
        return [self._part(text) for text in texts[:MOST_PARTS]] if len(texts) > 1 else []

    def _part(self, text: str) -> "Ask":
        read = read_question(text)
        words = {concept.word for concept in read.concepts}
        topics = tuple(
            topic if topic.in_story or topic.concept.word in words else replace(topic, rarity=OTHER_PART * topic.rarity)
            for topic in self.topics
        )
        return replace(self, topics=topics, pairs=frozenset(read.pairs), wanted=wanted_by(text))

    def names(self, passage: SearchResult) -> bool:
        return bool(passage.scope) and without_numbering(passage.scope[-1]) in self.naming.riders

    def allows(self, passage: SearchResult) -> bool:
        """One rider's terms never answer a question about another, and nor does an article that it carves out."""
        if label_of(passage.path, passage.scope) in self.carved_out:
            return False
        return not self.naming.words or not is_rider(passage.scope) or self.names(passage)


def read_ask(question: Question, vocabulary: Vocabulary, evidence: Sequence[SearchResult]) -> Ask:
    focus = _STORY.sub("", question.text)
    in_focus = {concept.word for concept in read_question(focus).concepts}
    wanted = wanted_by(question.text)
    topics = tuple(
        _topic(concept, vocabulary, wanted, in_story=concept.word not in in_focus)
        for concept in question.concepts
        if not all(word in wanted.asking for word in concept.word.split())
    )
    topics = tuple(topic for topic in topics if topic.is_known or not _is_printed(topic, question, evidence))
    return Ask(
        question.text, focus, topics, frozenset(question.pairs), vocabulary.naming, vocabulary.carved_out, wanted
    )


def _is_printed(topic: Topic, question: Question, evidence: Sequence[SearchResult]) -> bool:
    """Kiwi may split a word otherwise in a question than in a document, so that a part of it seems missing."""
    word = topic.concept.word
    pairs = (pair for pair in re.findall("(?=([가-힣]{2}))", question.text) if word in pair)
    spellings = list(pairs) if len(word) == 1 else [word]
    return not word.isascii() and any(each in passage.content for each in spellings for passage in evidence)


def _topic(concept: Concept, vocabulary: Vocabulary, wanted: Wanted, *, in_story: bool) -> Topic:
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
