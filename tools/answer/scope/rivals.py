"""When several products may be meant: which of them answer the question, each judged alone."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.quote import QUOTING_POOL, Quoting, choose_provisions
from tools.document.filters import SearchFilter
from tools.domain.product_kinds import kinds_in
from tools.query.shelf import Product, Shelf
from tools.retrieval.evidence import gather_evidence
from tools.retrieval.survey import best_matches

MOST_JUDGED = 10
# A product's match is its best keyword score against the best of all. A question back costs less than a wrong product,
# and quoting may miss what a document does say, so a close match counts even where nothing is quoted.
JUDGED_FROM = 0.5  # from here, so does a product of the same kind as one that answers
ANSWERS_FROM = 0.65
SPEAKS_FROM = 0.9
NEAR_THE_BEST = 0.5  # of the best confidence, for what is quoted to count as an answer


@dataclass(frozen=True, eq=False)
class Finding:
    """What one product's document says."""

    product: Product
    source: str
    match: float
    quoting: Quoting

    @property
    def confidence(self) -> float:
        """A law or a notice that is printed with the terms is the same in every policy, and speaks for none."""
        kinds = {each.evidence.section_kind for each in self.quoting.answering}
        return self.quoting.confidence if kinds - {"statute", "front_matter"} else 0

    @property
    def has_every_word(self) -> bool:
        return self.quoting.declined == "only_shared_words" and not self.quoting.missing_terms


def are_rivals(one: Product, other: Product) -> bool:
    """Whether a question could be meant for either: two policies, or two makers' manuals, but not one of each."""
    return one is not other and one.is_terms and other.is_terms and one.is_policy == other.is_policy


def has_rivals(products: Sequence[Product]) -> bool:
    classes = [product.is_policy for product in products if product.is_terms]
    return len(classes) > len(set(classes))


async def judge(words: str, collection: str, filter: SearchFilter) -> Quoting:
    """The provisions that answer within a filter. No model is asked, so both modes choose the same documents."""
    found = await gather_evidence([words], collection=collection, filter=filter, limit=QUOTING_POOL, use_vectors=False)
    return await asyncio.to_thread(choose_provisions, words, found.hits, collection, filter)


async def findings_for(words: str, shelf: Shelf, collection: str, filter: SearchFilter) -> list[Finding]:
    """Of the rival products within `filter`, those that the question may be meant for. The surest is first."""
    matches = await asyncio.to_thread(best_matches, [words], collection, filter)
    near = {
        source: shelf.by_source[source]
        for source in matches
        if source in shelf.by_source and matches[source] >= JUDGED_FROM
    }
    first = next((product for product in near.values() if product.is_terms), None)
    rivals = [source for source, product in near.items() if first and (product is first or are_rivals(product, first))]
    findings = []
    for source in rivals[:MOST_JUDGED]:
        quoting = await judge(words, collection, filter.model_copy(update={"sources": (source,)}))
        findings.append(Finding(near[source], source, matches[source], quoting))
    return contenders(findings, kinds_in(words))


def contenders(findings: Sequence[Finding], kinds_said: frozenset[str]) -> list[Finding]:
    """The findings that bear on the question, surest first. Where none answers it, those that have all its words do.

    A kind of product that the question speaks of, as 강아지 or 실비 does, always bears on it, and
    sets the other kinds aside if it answers.
    """
    best = max((each.confidence for each in findings), default=0)
    answering = [each for each in findings if each.confidence >= NEAR_THE_BEST * best > 0]
    answering = [each for each in answering if each.match >= ANSWERS_FROM] or answering
    if not answering:
        speaking = [each for each in findings if each.match >= SPEAKS_FROM and each.has_every_word]
        answering = speaking if len(speaking) > 1 else []
    if any(each.product.kinds & kinds_said for each in answering):
        findings = [each for each in findings if each.product.kinds & kinds_said or not each.product.kinds]
    kinds = kinds_said.union(*(each.product.kinds for each in answering if each in findings))
    bearing = [
        each for each in findings if each in answering or each.match >= SPEAKS_FROM or each.product.kinds & kinds
    ]
    return sorted(bearing, key=lambda each: -each.confidence) if answering else []
