"""The products that a conversation is about: those that it named last, within those that the caller chose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, ConfigDict

from tools.document.scope import Reason
from tools.query.products import Named, of_kinds
from tools.query.shelf import Edition, Product, Shelf


@dataclass(frozen=True)
class AllowedShelf:
    """The part of a shelf that the caller's `sources` allow. With none, it is all of it."""

    shelf: Shelf
    sources: frozenset[str] = frozenset()

    @cached_property
    def products(self) -> Sequence[Product]:
        """In order of source."""
        if not self.sources:
            return self.shelf.products
        return sorted({self.shelf.by_source[source] for source in self.sources}, key=lambda product: product.source)

    def has(self, product: Product) -> bool:
        own = (product.file, *(edition.source for edition in product.editions))
        return not self.sources or not self.sources.isdisjoint(own)

    def editions_of(self, product: Product) -> Sequence[Edition]:
        return [edition for edition in product.editions if edition.source in self.sources] or product.editions

    def products_of(self, sources: Iterable[str]) -> list[Product]:
        """Those of them that are still stored, and allowed."""
        stored = dict.fromkeys(self.shelf.by_source[source] for source in sources if source in self.shelf.by_source)
        return list(filter(self.has, stored))


class Focus(BaseModel):
    """`sources` has one for each product. With none, and nothing `missing` or `unchosen`, any product may be meant.

    The products are compared if `is_comparison`. Otherwise one of them is meant, which the documents may show. `files`
    are editions that were named as files. A focus that the user `gave` lasts until they give another; any other lasts
    only through follow-ups.
    """

    model_config = ConfigDict(frozen=True)

    sources: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()  # the sources before these were named, for "둘 다 비교해 줘"
    files: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    related: tuple[str, ...] = ()  # the labels of what is stored of the missing products' companies
    unchosen: tuple[str, ...] = ()  # the labels of named products that the caller's filter leaves out
    is_comparison: bool = False
    gave: bool = False
    reason: Reason = "collection"

    @property
    def is_open(self) -> bool:
        return not (self.sources or self.missing or self.unchosen)


def next_focus(named: Named, last: Focus, allowed: AllowedShelf, *, follows: bool) -> Focus:
    """`follows` says that the question leans on the last one."""
    before = allowed.products_of(last.sources)
    if named.products or named.missing:
        focus = _of_names(named, before, allowed, follows=follows)
        earlier = tuple(source for source in last.sources if source not in focus.sources)
        return focus.model_copy(update={"earlier": earlier or last.earlier})
    if named.refused or (named.asks_for == "others" and before):
        left_out = named.refused or before
        others = of_kinds([each for each in allowed.products if each not in left_out], _kinds(left_out))
        if others:
            return _given(others, is_comparison=bool(named.asks_for))
    if named.asks_for and follows and len(before) == 1 and allowed.products_of(last.earlier):
        return _given(allowed.products_of([*last.earlier, *last.sources]), is_comparison=True)
    if named.asks_for and not (follows and len(before) > 1):
        return Focus(is_comparison=True, reason="filter" if allowed.sources else "collection")
    if not last.is_open and (last.gave or follows):
        gone = tuple(source for source in last.sources if source not in allowed.shelf.by_source)
        update = {"sources": _sources(before), "missing": (*last.missing, *gone), "reason": "conversation"}
        kept = last.model_copy(update=update | {"is_comparison": last.is_comparison or bool(named.asks_for)})
        if not kept.is_open:
            return kept
    if allowed.sources:
        return Focus(sources=_sources(allowed.products), is_comparison=len(allowed.products) > 1, reason="filter")
    return Focus()


def _of_names(named: Named, before: Sequence[Product], allowed: AllowedShelf, *, follows: bool) -> Focus:
    """A name that fits several products means the one in the conversation, or in a follow-up one of the same kind."""
    products: Sequence[Product] = [product for product in named.products if allowed.has(product)]
    is_comparison = named.is_comparison
    if not is_comparison:
        products = [product for product in products if product in before] or products
        products = of_kinds(products, _kinds(before)) if follows else products
        if follows and named.compares and products and not set(products) >= set(before):  # "DB랑 비교하면요?"
            products, is_comparison = list(dict.fromkeys([*before, *products])), True
    update = {
        "files": tuple(source for source in named.sources if not allowed.sources or source in allowed.sources),
        "missing": named.missing,
        "related": tuple(product.label for product in named.related),
        "unchosen": tuple(product.label for product in named.products if not allowed.has(product)),
    }
    return _given(products, is_comparison=is_comparison).model_copy(update=update)


def _given(products: Sequence[Product], *, is_comparison: bool) -> Focus:
    return Focus(sources=_sources(products), is_comparison=is_comparison, gave=True, reason="named")


def _sources(products: Iterable[Product]) -> tuple[str, ...]:
    return tuple(product.source for product in products)


def _kinds(products: Iterable[Product]) -> set[str]:
    return {kind for product in products for kind in product.kinds}
