"""How much each word of a question says, in the documents that it is asked of."""

from dataclasses import dataclass, field, replace

from tools.filters import SearchFilter
from tools.search.bm25 import NO_MATCHES, Bm25
from tools.search.scope import open_scope
from tools.text.question import Concept, Wording, read_question


@dataclass(frozen=True, slots=True)
class WeightedConcept:
    """`concept` keeps only the alternatives that the documents use.

    `idf` is that of the word itself if it occurs, else of its commonest alternative, else the highest there is.
    `rarity` is `idf` as a share of that highest, so it compares across collections.
    """

    concept: Concept
    idf: float
    rarity: float
    occurs: bool  # the word itself
    alternative_rarities: dict[Wording, float] = field(default_factory=dict, compare=False)

    @property
    def is_known(self) -> bool:
        """Whether the documents have any word for it."""
        return self.occurs or bool(self.concept.alternatives)


def weigh_question(text: str, *, collection: str, filter: SearchFilter | None = None) -> list[WeightedConcept]:
    """Counted over the whole of the documents that `filter` selects."""
    question = read_question(text)
    with open_scope(collection, filter) as scope:
        bm25 = Bm25(scope, question.terms)
    return [_weigh(concept, bm25) for concept in question.concepts]


def _weigh(concept: Concept, bm25: Bm25) -> WeightedConcept:
    idf, highest = bm25.concept_idf(concept), bm25.idf(NO_MATCHES)
    in_use = replace(concept, alternatives=bm25.occurring(concept.alternatives))
    rarities = {wording: bm25.idf(bm25.matches(wording.terms)) / highest for wording in in_use.alternatives}
    return WeightedConcept(in_use, idf, idf / highest, bool(bm25.occurring(concept.own)), rarities)
