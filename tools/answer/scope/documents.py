"""The documents that a turn asks: one edition of each product that is meant, or else a question back."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from tools.answer.compare.agreement import agree
from tools.answer.scope.contract import with_riders
from tools.answer.scope.notices import may_need_notices
from tools.answer.scope.phrases import scope_phrases
from tools.answer.scope.rivals import Finding, are_rivals, findings_for, has_rivals
from tools.document.filters import SearchFilter
from tools.document.scope import Choice, Clarification
from tools.query.conversation import Conversation
from tools.query.editions import ContractDate, edition_in_force
from tools.query.focus import Focus, Pool
from tools.query.held_riders import HeldRiders
from tools.query.lists import WantedList
from tools.query.query import list_in, read_query
from tools.query.scope import Scope
from tools.query.shelf import Edition, Product
from tools.retrieval.survey import best_matches

MOST_ROWS = 10
MOST_CHOICES = 20  # the asker can still name a product that is not among them
ALL_GET_A_ROW = 5  # "each product" of more than this many means those that answer


async def settle(
    conversation: Conversation, pool: Pool, filter: SearchFilter, wordings: Sequence[str] = ()
) -> tuple[Conversation, Scope]:
    """The turn's scope within the caller's `filter`, and the conversation with what that has shown.

    `wordings` are a model's words for the question, for when its own match no product.
    """
    conversation, scope = await _of_products(conversation, pool, filter, wordings)
    scope = await with_riders(scope, conversation.words, conversation.collection, pool.shelf)
    return conversation, scope.model_copy(update={"has_notices": may_need_notices(scope, pool.shelf)})


async def _of_products(
    conversation: Conversation, pool: Pool, filter: SearchFilter, wordings: Sequence[str]
) -> tuple[Conversation, Scope]:
    focus, collection = conversation.focus, conversation.collection
    date = ContractDate(first=filter.as_of, last=filter.as_of) if filter.as_of else conversation.date
    held = HeldRiders(
        only=filter.holds or conversation.held.only, lacks=conversation.held.lacks, is_given=bool(filter.holds)
    )
    wanted = await asyncio.to_thread(_wanted_list, conversation)
    products = _products(focus, pool)
    if wanted and wanted.kind == "changes" and not focus.is_comparison:
        products = [product for product in products if len(product.editions) > 1] or products
    scope = _narrowed(Scope(focus=focus, filter=filter, date=date, held=held), products, pool)
    if not (products and conversation.words):
        return conversation, scope
    if focus.is_comparison and (focus.gave or len(products) <= (ALL_GET_A_ROW if focus.is_open else MOST_ROWS)):
        scope = _with_rows(scope, products, pool)
    elif wanted and has_rivals(products) and not focus.is_comparison and _is_about_any_product(wanted):
        candidates = [product for product in products if product.is_terms]
        candidates = [product for product in candidates if product.is_policy] or candidates
        if len(candidates) > 1:
            return _asking_back(candidates[:MOST_CHOICES], conversation, scope, pool)
        scope = _narrowed(scope, candidates, pool)
    elif has_rivals(products):
        findings: list[Finding] = []
        for words in wordings or [conversation.words]:
            findings = findings or await findings_for(words, pool.shelf, collection, scope.filter)
        conversation, scope = _weighed(findings, conversation, scope, products, pool)
    elif focus.is_comparison and focus.is_open:
        best = await asyncio.to_thread(best_matches, [conversation.words], collection, scope.filter)
        scope = _with_rows(scope, pool.products_of(best) or products, pool)
    return conversation, scope


def _products(focus: Focus, pool: Pool) -> Sequence[Product]:
    """Where a named insurer is not at hand, documents whose issuer is unknown may be its: if nothing else is asked."""
    if focus.is_open:
        records = pool.shelf.records if focus.is_comparison and not pool.sources else ()
        files = {record.file for record in records}
        return [*(product for product in pool.products if product.source not in files), *records]
    if focus.sources or focus.related or any(product.companies for product in pool.products):
        return pool.products_of(focus.sources)
    return pool.products


def _editions(product: Product, scope: Scope, pool: Pool) -> list[Edition]:
    """The editions that were named as files, or else the one in force."""
    if named := [edition for edition in product.editions if edition.source in scope.focus.files]:
        return named
    return [edition_in_force(pool.editions_of(product), scope.date)]


def _narrowed(scope: Scope, products: Sequence[Product], pool: Pool) -> Scope:
    sources = tuple(edition.source for product in products for edition in _editions(product, scope, pool))
    is_everything = len(sources) == pool.shelf.document_count and not any(product.file for product in products)
    update = {"sources": () if is_everything and not pool.sources else sources, "as_of": None, "holds": ()}
    return scope.model_copy(
        update={"sources": sources, "filter": scope.filter.model_copy(update=update), "is_undecided": False}
    )


def _with_rows(scope: Scope, products: Sequence[Product], pool: Pool) -> Scope:
    """A named insurer that is not stored has a row too. With one row in all, nothing is compared."""
    shown = products[:MOST_ROWS]
    editions = [(product, edition) for product in shown for edition in _editions(product, scope, pool)]
    labels = _distinct([(edition.label or product.label, edition.source) for product, edition in editions])
    rows = {edition.source: label for (_, edition), label in zip(editions, labels, strict=True)}
    rows |= {name: name for name in scope.focus.missing}
    too_many = f"Only {len(shown)} of {len(products)} documents are compared. Name the ones you want."
    update = {"compared": rows if len(rows) > 1 else {}, "warnings": (too_many,) if len(shown) < len(products) else ()}
    scope = _narrowed(scope, shown, pool)
    # Each is searched alone, so the filter names them even where they are all that the collection holds.
    return scope.model_copy(update=update | {"filter": scope.filter.model_copy(update={"sources": scope.sources})})


def _weighed(
    findings: Sequence[Finding], conversation: Conversation, scope: Scope, products: Sequence[Product], pool: Pool
) -> tuple[Conversation, Scope]:
    """Answer from the one product that answers, or from the best of those that agree. Otherwise ask which is meant."""
    if not findings:
        return conversation, scope.model_copy(update={"is_undecided": True})
    answering, best = [finding.product for finding in findings], findings[0].product
    if not any(are_rivals(best, product) for product in products):
        return conversation, scope
    focus = scope.focus.model_copy(update={"sources": tuple(product.source for product in answering)})
    if focus.is_comparison and focus.reason != "filter":
        return conversation.model_copy(update={"focus": focus}), _with_rows(scope, answering, pool)
    focus = focus.model_copy(update={"is_comparison": False})
    # That the best provisions agree says nothing of two whole lists.
    if len(findings) > 1 and (_wanted_list(conversation) or not agree([each.quoting.provisions for each in findings])):
        return _asking_back(answering, conversation, scope, pool)
    agreed = tuple(finding.source for finding in findings) if len(findings) > 1 else ()
    reason = "agreed" if agreed else focus.reason if focus.gave else "only_match"
    others = [product for product in products if product is not best and not are_rivals(product, best)]
    scope = _narrowed(scope, [best, *others], pool)
    scope = scope.model_copy(update={"agreed": agreed, "focus": focus.model_copy(update={"reason": reason})})
    return conversation if agreed else conversation.model_copy(update={"focus": focus}), scope


def _wanted_list(conversation: Conversation) -> WantedList | None:
    return list_in(read_query(conversation.question), read_query(conversation.words))


def _is_about_any_product(wanted: WantedList) -> bool:
    """Every policy has riders, exclusions and editions, so no search can show whose are meant."""
    return wanted.kind == "changes" or (wanted.kind != "items" and not wanted.subject)


def _asking_back(
    products: Sequence[Product], conversation: Conversation, scope: Scope, pool: Pool
) -> tuple[Conversation, Scope]:
    asked = _question_back(products, conversation.question, pool)
    scope = _narrowed(scope, products, pool).model_copy(update={"clarification": asked})
    return conversation.model_copy(update={"waiting": asked}), scope


def _question_back(products: Sequence[Product], question: str, pool: Pool) -> Clarification:
    ordered = sorted(products, key=lambda product: product.label)
    labels = _distinct([(product.label, product.source) for product in ordered])
    choices = (
        Choice(label=label, sources=tuple(edition.source for edition in pool.editions_of(product)))
        for label, product in zip(labels, ordered, strict=True)
    )
    return Clarification(question=scope_phrases(question).which_product, choices=tuple(choices))


def _distinct(labelled: Sequence[tuple[str, str]]) -> list[str]:
    """The labels, with the source added to those that several documents share."""
    counts = Counter(label for label, _ in labelled)
    return [label if counts[label] == 1 else f"{label} ({source})" for label, source in labelled]
