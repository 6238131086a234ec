"""What a question asks: about which things, of which rider, and for what kind of answer."""

import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from tools.answer.quoting.wanted import Wanted, wanted_by
from tools.evidence import SearchResult
from tools.filters import SearchFilter
from tools.knowledge.leads import contract_names
from tools.knowledge.names import without_numbering
from tools.knowledge.outline import is_rider
from tools.knowledge.riders import Naming, riders_named
from tools.search.weights import WeightedConcept, weigh_question
from tools.text.question import Concept, read_question
from tools.text.references import find_references
from tools.text.terms import terms_of_each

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

    def share_in(self, terms: Set[str]) -> float:
        if self.concept.is_in(terms):
            return 1.0
        return GLOSSARY if self.concept.alternative_in(terms) else 0.0


@dataclass(frozen=True)
class Ask:
    """`text` is normalised, and `focus` is its end, after any story. `places` are articles asked for by number."""

    text: str
    focus: str
    topics: tuple[Topic, ...]
    pairs: frozenset[str]
    naming: Naming
    places: frozenset[str]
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
        """One rider's terms never answer a question about another."""
        return not self.naming.words or not is_rider(passage.scope) or self.names(passage)


def read_ask(
    question: str, evidence: Sequence[SearchResult], collection: str | None, filter: SearchFilter | None
) -> Ask:
    read = read_question(question)
    if collection is None:
        weighted = _weigh_in(read.concepts, evidence)
        contracts = [without_numbering(name) for passage in evidence for name in passage.scope[-1:]]
    else:
        weighted = weigh_question(question, collection=collection, filter=filter)
        contracts = contract_names(evidence, collection=collection, filter=filter)
    focus = _STORY.sub("", read.text)
    in_focus = {concept.word for concept in read_question(focus).concepts}
    wanted = wanted_by(read.text)
    topics = tuple(
        Topic(each.concept, each.rarity, each.is_known, in_story=each.concept.word not in in_focus)
        for each in weighted
        if not all(word in wanted.asking for word in each.concept.word.split())
    )
    places = frozenset(reference.label for reference in find_references(read.text))
    return Ask(read.text, focus, topics, frozenset(read.pairs), riders_named(question, contracts), places, wanted)


def _weigh_in(concepts: Sequence[Concept], evidence: Sequence[SearchResult]) -> list[WeightedConcept]:
    """A caller's few passages were chosen for the question, so a word that they all have need not be a common one."""
    texts = [terms.distinct for terms in terms_of_each("\n".join((p.doc_title, *p.path, p.content)) for p in evidence)]
    weighted = []
    for concept in concepts:
        used = tuple(wording for wording in concept.alternatives if any(terms >= set(wording.terms) for terms in texts))
        count = sum(concept.is_in(terms) or bool(concept.alternative_in(terms)) for terms in texts)
        rarity = 1 / (1 + math.log(max(count, 1)) / 2)
        occurs = any(map(concept.is_in, texts))
        weighted.append(WeightedConcept(replace(concept, alternatives=used), rarity, rarity, occurs))
    return weighted
