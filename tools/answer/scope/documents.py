"""The documents that a turn asks: one edition of each product that is meant, or else a question back."""

import asyncio
from collections.abc import Sequence

from tools.answer.compare.agreement import agree
from tools.answer.scope.bounds import MOST_ROWS, asking_which, comparing, searching
from tools.answer.scope.notices import may_need_notices
from tools.answer.scope.riders import with_riders
from tools.answer.scope.rivals import Finding, are_rivals, findings_for, has_rivals
from tools.document.filters import SearchFilter
from tools.query.conversation import Conversation
from tools.query.editions import ContractDate
from tools.query.focus import AllowedShelf, Focus
from tools.query.lists import WantedList
from tools.query.query import list_in, read_query
from tools.query.scope import Scope
from tools.query.shelf import Product
from tools.retrieval.survey import best_matches

ALL_GET_A_ROW = 5  # "each product" of more than this many means those that answer


async def settle(
    conversation: Conversation, allowed: AllowedShelf, filter: SearchFilter, wordings: Sequence[str] = ()
) -> tuple[Conversation, Scope]:
    """The turn's scope within the caller's `filter`, and the conversation with what that has shown.

    `wordings` are a model's words for the question, for when its own match no product.
    """
    date = ContractDate(first=filter.as_of, last=filter.as_of) if filter.as_of else conversation.date
    held = conversation.held.model_copy(update={"only": filter.holds, "is_given": True} if filter.holds else {})
    scope = Scope(focus=conversation.focus, filter=filter, date=date, held=held)
    scope = await _with_documents(scope, conversation, allowed, wordings or [conversation.words])
    scope = await with_riders(scope, conversation.words, conversation.collection, allowed.shelf)
    # Products that agree on one point may differ on the next, so all of them stay in the conversation.
    focus = conversation.focus if scope.agreed else scope.focus
    return (
        conversation.model_copy(update={"focus": focus, "waiting": scope.clarification}),
        scope.model_copy(update={"has_notices": may_need_notices(scope, allowed.shelf)}),
    )


async def _with_documents(
    scope: Scope, conversation: Conversation, allowed: AllowedShelf, wordings: Sequence[str]
) -> Scope:
    focus, collection = scope.focus, conversation.collection
    wanted = await asyncio.to_thread(_wanted_list, conversation)
    products = _candidates(focus, allowed)
    if wanted and wanted.kind == "changes" and not focus.is_comparison:
        products = [product for product in products if len(product.editions) > 1] or products
    scope = searching(products, scope, allowed)
    if not (products and conversation.words):
        return scope
    if focus.is_comparison and (focus.gave or len(products) <= (ALL_GET_A_ROW if focus.is_open else MOST_ROWS)):
        return comparing(products, scope, allowed)
    if not has_rivals(products):
        if not (focus.is_comparison and focus.is_open):
            return scope
        best = await asyncio.to_thread(best_matches, [conversation.words], collection, scope.filter)
        return comparing(allowed.products_of(best) or products, scope, allowed)
    if wanted and _is_about_any_product(wanted) and not focus.is_comparison:
        terms = [each for each in products if each.is_policy] or [each for each in products if each.is_terms]
        return (
            asking_which(terms, scope, allowed, conversation.question)
            if len(terms) > 1
            else searching(terms, scope, allowed)
        )
    for words in wordings:
        if findings := await findings_for(words, allowed.shelf, collection, scope.filter):
            return await asyncio.to_thread(_weighed, findings, products, scope, conversation, allowed)
    return scope.model_copy(update={"is_undecided": True})


def _candidates(focus: Focus, allowed: AllowedShelf) -> Sequence[Product]:
    """If no document's issuer is known, a named insurer cannot be told to be missing, and all may be its."""
    if focus.is_open:
        records = allowed.shelf.records if focus.is_comparison and not allowed.sources else ()
        files = {record.file for record in records}
        return [*(product for product in allowed.products if product.source not in files), *records]
    if focus.sources or focus.related or any(product.companies for product in allowed.products):
        return allowed.products_of(focus.sources)
    return allowed.products


def _weighed(
    findings: Sequence[Finding],
    products: Sequence[Product],
    scope: Scope,
    conversation: Conversation,
    allowed: AllowedShelf,
) -> Scope:
    """Answer from the one product that answers, or from one of those that agree. Otherwise ask which is meant."""
    bearing = [finding.product for finding in findings]
    if not any(are_rivals(bearing[0], product) for product in products):
        return scope
    focus = scope.focus.model_copy(update={"sources": tuple(product.source for product in bearing)})
    if focus.is_comparison and focus.reason != "filter":
        return comparing(bearing, scope.model_copy(update={"focus": focus}), allowed)
    # That the best provisions agree says nothing of two whole lists.
    if len(findings) > 1 and (_wanted_list(conversation) or not agree([each.quoting.provisions for each in findings])):
        return asking_which(bearing, scope, allowed, conversation.question)
    agreed = tuple(finding.source for finding in findings) if len(findings) > 1 else ()
    reason = "agreed" if agreed else focus.reason if focus.gave else "only_match"
    update = {"agreed": agreed, "focus": focus.model_copy(update={"reason": reason, "is_comparison": False})}
    kept = [product for product in products if not are_rivals(product, bearing[0])]
    return searching(kept, scope.model_copy(update=update), allowed)


def _wanted_list(conversation: Conversation) -> WantedList | None:
    return list_in(read_query(conversation.question), read_query(conversation.words))


def _is_about_any_product(wanted: WantedList) -> bool:
    """Every policy has riders, exclusions and editions, so no search can show whose are meant."""
    return wanted.kind == "changes" or not wanted.subject
