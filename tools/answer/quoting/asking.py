"""What a question asks: about which things, of which rider, and for what kind of answer."""

import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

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

MONEY = frozenset({"won", "dollar", "euro", "pound", "rupee", "yen"})
PERIOD = frozenset({"day", "business day", "month", "minute", "second"})
RATE = frozenset({"percent"})
NUMBER = frozenset({"count", ""})

# The first that fits says in which units the answer will be.
_WANTS = (
    (re.compile(r"몇\s?(?:%|퍼센트|프로)|what percent"), RATE),
    (
        re.compile(
            r"며칠|몇\s?(?:일|년|개월|달|주|시간|분|초|세|살)|언제|얼마\s?(?:동안|만에)|기한|how (?:long|old|soon|often)"
        ),
        PERIOD,
    ),
    (
        re.compile(r"how many (?:days|weeks|months|years|hours|minutes)|\bwhen (?:do|does|must|will|can|is|should)\b"),
        PERIOD,
    ),
    (re.compile(r"몇\s?(?:번|회|개|명|박|배)|how many"), NUMBER),
    (re.compile(r"(?:[이비]율|할인율|지급률|금리)\S{0,2}(?:\s얼마|\s몇|\W*$)|\brate\b"), RATE),
    (re.compile(r"(?:기간|시효)\S{0,2}(?:\s얼마|\s어떻게|\W*$)|what is the [\w\- ]*period"), PERIOD),
    (re.compile(r"얼마나"), MONEY | RATE | PERIOD | NUMBER),
    (re.compile(r"얼마|한도\S?\W*$|how much|\b(?:limit|maximum|discount|deductible)\b"), MONEY | RATE),
)
_ASKS_FOR_COVER = re.compile(
    r"보[상장]\S*\s?(?:[되돼받해하]|가능)|보[상장][되돼받]|받을\s?수|나[오와올]|지급[되돼]|처리\s?[되돼]|[주줘]나?요"
    r"|\bcover(?:ed|s)?\b|\bpay(?:s|able)?\b|\bpaid\b|\bclaim\b|reimburs"
)
_ASKS_FOR_EXCLUSIONS = re.compile(r"(?:보상|보장|지급)\S*\s?(?:않|안\s?[되돼해하]|못)|면책|제외|exclu|not covered")
_ASKS_FOR_MEANING = re.compile(r"(?:뜻|정의|의미)|(?:란|[이가는은]\s?(?:뭐|뭔|무엇))\S*\W*$|\bmean(?:s|ing)?\b|\bdefin")

VERB = 0.6  # a verb tells less of the subject than a noun that is as rare
FIGURE = 0.5  # the asker's own figures are seldom the document's
GLOSSARY = 0.85  # the glossary's word for a thing, against the asker's own


@dataclass(frozen=True)
class Topic:
    """One thing that the question speaks of."""

    concept: Concept
    weight: float
    is_known: bool  # whether the documents have any word for it

    @cached_property
    def is_figure(self) -> bool:
        return self.concept.word[0].isdigit()

    @property
    def is_subject(self) -> bool:
        return bool(self.concept.own) and not self.concept.is_verb and not self.is_figure

    def share_in(self, terms: Set[str]) -> float:
        if self.concept.is_in(terms):
            return 1.0
        return GLOSSARY if self.concept.alternative_in(terms) else 0.0


@dataclass(frozen=True)
class Ask:
    """`units` are those of the figure asked for, if one is. `places` are articles that it asks for by number."""

    text: str
    topics: tuple[Topic, ...]
    pairs: frozenset[str]
    naming: Naming
    units: frozenset[str]
    places: frozenset[str]
    about_cover: bool
    about_exclusions: bool
    about_meaning: bool

    @cached_property
    def known(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_known]

    @property
    def missing(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.is_subject and not topic.is_known]

    def allows(self, passage: SearchResult) -> bool:
        """One rider's terms never answer a question about another."""
        if not self.naming.words or not is_rider(passage.scope):
            return True
        return without_numbering(passage.scope[-1]) in self.naming.riders


def read_ask(
    question: str, evidence: Sequence[SearchResult], collection: str | None, filter: SearchFilter | None
) -> Ask:
    read = read_question(question)
    if collection is None:
        weighted = _weigh_in(read.concepts, evidence)
        contracts = [without_numbering(name) for passage in evidence for name in passage.path]
    else:
        weighted = weigh_question(question, collection=collection, filter=filter)
        contracts = contract_names(evidence, collection=collection, filter=filter)
    units = next((units for pattern, units in _WANTS if pattern.search(read.text)), frozenset())
    return Ask(
        read.text,
        tuple(map(_topic, weighted)),
        frozenset(read.pairs),
        riders_named(question, contracts),
        units,
        frozenset(reference.label for reference in find_references(read.text)),
        about_cover=bool(_ASKS_FOR_COVER.search(read.text)),
        about_exclusions=bool(_ASKS_FOR_EXCLUSIONS.search(read.text)),
        about_meaning=bool(_ASKS_FOR_MEANING.search(read.text)),
    )


def _topic(weighted: WeightedConcept) -> Topic:
    concept = weighted.concept
    kind = VERB if concept.is_verb or not concept.own else FIGURE if concept.word[0].isdigit() else 1
    return Topic(concept, kind * weighted.rarity, weighted.is_known)


def _weigh_in(concepts: Sequence[Concept], evidence: Sequence[SearchResult]) -> list[WeightedConcept]:
    """A caller's few passages were chosen for the question, so a word that they all have is not thereby a common one."""
    texts = [terms.distinct for terms in terms_of_each("\n".join((p.doc_title, *p.path, p.content)) for p in evidence)]
    weighted = []
    for concept in concepts:
        used = tuple(w for w in concept.alternatives if any(terms >= set(w.terms) for terms in texts))
        count = sum(concept.is_in(terms) or bool(concept.alternative_in(terms)) for terms in texts)
        rarity = 1 / (1 + math.log1p(count) / 2)
        weighted.append(
            WeightedConcept(replace(concept, alternatives=used), rarity, rarity, any(map(concept.is_in, texts)))
        )
    return weighted
