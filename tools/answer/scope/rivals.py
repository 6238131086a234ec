"""When several products may be meant: which of them answer the question, each judged alone."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.quote import QUOTING_POOL, Quoting, choose_provisions
from tools.document.filters import SearchFilter
from tools.query.shelf import Product, Shelf
from tools.retrieval.evidence import gather_evidence
from tools.retrieval.survey import best_matches

MOST_JUDGED = 10
LEAST_MATCH = 0.5  # of the best document's keyword score, for a product to be judged at all
NEAR_THE_BEST = 0.6  # of the best confidence, for a product to answer the question too


@dataclass(frozen=True)
class Finding:
    """What one product's document says."""

    product: Product
    source: str
    quoting: Quoting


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
    """Of the rival products within `filter`, those that answer about as well as the best, which is first."""
    matches = await asyncio.to_thread(best_matches, [words], collection, filter)
    near = [
        (shelf.by_source[source], source)
        for source, score in matches.items()
        if score >= LEAST_MATCH and source in shelf.by_source
    ]
    first = next((product for product, _ in near if product.is_terms), None)
    rivals = [
        (product, source) for product, source in near if first and (product is first or are_rivals(product, first))
    ]
    findings = [
        Finding(product, source, await judge(words, collection, filter.model_copy(update={"sources": (source,)})))
        for product, source in rivals[:MOST_JUDGED]
    ]
    answering = sorted(
        (each for each in findings if each.quoting.provisions), key=lambda each: -each.quoting.confidence
    )
    return [each for each in answering if each.quoting.confidence >= NEAR_THE_BEST * answering[0].quoting.confidence]
