"""Whether an earlier edition says something else on the point that was asked about."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from tools.answer.citations import Citation, cite_span
from tools.answer.scope.rivals import judge
from tools.core.cache import BoundedCache
from tools.document.filters import SearchFilter
from tools.domain.contracts import core_name
from tools.query.conversation import Conversation
from tools.query.shelf import Edition, Product
from tools.store.sections import load_sections
from tools.text.names import letters

MOST_COMPARED = 4  # the latest of the earlier editions
ON_THE_POINT = 0.5  # the confidence at which an earlier edition's provision is on the point

_texts = BoundedCache[dict[str, str]](32)


async def editions_that_differ(
    quoted: Sequence[Citation], product: Product, conversation: Conversation, version: str
) -> list[Edition]:
    """The earlier editions that lack some words quoted from the newest, or that answer with words which it lacks.

    `version` is the collection's.
    """
    *earlier, newest = product.editions
    new, differing = await _texts_of(newest, version), []
    for edition in earlier[-MOST_COMPARED:] if conversation.words else ():
        old = await _texts_of(edition, version)
        if _is_changed(quoted, new, old) or _is_changed(await _answer_in(edition, conversation), old, new):
            differing.append(edition)
    return differing


async def _answer_in(edition: Edition, conversation: Conversation) -> list[Citation]:
    quoting = await judge(conversation.words, conversation.collection, SearchFilter(sources=(edition.source,)))
    answering = quoting.answering if quoting.confidence >= ON_THE_POINT else []
    return [cite_span(each.evidence, span) for each in answering for span in each.spans]


def _is_changed(quoted: Sequence[Citation], own: dict[str, str], other: dict[str, str]) -> bool:
    """Riders repeat one another, so a line must stand in the same contract, if the other edition has it."""
    for cite in quoted:
        here, there = (texts.get(_key(cite.scope)) or "".join(texts.values()) for texts in (own, other))
        if any(line in here and line not in there for line in map(letters, cite.quote.splitlines())):
            return True
    return False


async def _texts_of(edition: Edition, version: str) -> dict[str, str]:
    return await asyncio.to_thread(_texts.get_or_make, (edition.id, version), lambda: _by_contract(edition))


def _by_contract(edition: Edition) -> dict[str, str]:
    """The letters of each contract. Spacing and layout are no difference."""
    texts = defaultdict(list)
    for section in load_sections(edition.id):
        texts[_key(section.scope)].append(letters(section.text))
    return {key: "".join(parts) for key, parts in texts.items()}


def _key(scope: Sequence[str]) -> str:
    return core_name(scope[-1]) if scope else ""
