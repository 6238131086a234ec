"""A scope narrowed to some products: to search them, to compare them, or to ask which of them is meant."""

from collections import Counter
from collections.abc import Sequence

from tools.answer.scope.phrases import scope_phrases
from tools.core.notices import Notice
from tools.document.scope import Choice, Clarification
from tools.query.editions import edition_in_force
from tools.query.focus import AllowedShelf
from tools.query.scope import Scope
from tools.query.shelf import Edition, Product

MOST_ROWS = 10
MOST_CHOICES = 20  # the asker can still name a product that is not among them


def searching(products: Sequence[Product], scope: Scope, allowed: AllowedShelf) -> Scope:
    """One edition of each. The filter names no source where that would be all of them, which may be thousands."""
    sources = tuple(edition.source for product in products for edition in _editions(product, scope, allowed))
    is_everything = len(sources) == allowed.shelf.document_count and not (
        allowed.sources or any(p.file for p in products)
    )
    return _with_sources(scope, sources, () if is_everything else sources)


def comparing(products: Sequence[Product], scope: Scope, allowed: AllowedShelf) -> Scope:
    """A named insurer that is not stored has a row too. With one row in all, nothing is compared."""
    shown = products[:MOST_ROWS]
    labels = {
        each.source: each.label or product.label for product in shown for each in _editions(product, scope, allowed)
    }
    rows = _distinct(labels) | {name: name for name in scope.focus.missing}
    too_many = Notice.SOME_COMPARED.format(shown=len(shown), count=len(products))
    update = {"compared": rows if len(rows) > 1 else {}, "warnings": (too_many,) if len(shown) < len(products) else ()}
    return _with_sources(scope, tuple(labels), tuple(labels)).model_copy(update=update)


def asking_which(products: Sequence[Product], scope: Scope, allowed: AllowedShelf, question: str) -> Scope:
    """The choices are in order of label, so that their order suggests no answer."""
    offered = sorted(products[:MOST_CHOICES], key=lambda product: product.label)
    labels = _distinct({product.source: product.label for product in offered})
    choices = tuple(
        Choice(label=labels[product.source], sources=tuple(edition.source for edition in allowed.editions_of(product)))
        for product in offered
    )
    asked = Clarification(question=scope_phrases(question).which_product, choices=choices)
    return searching(offered, scope, allowed).model_copy(update={"clarification": asked})


def _editions(product: Product, scope: Scope, allowed: AllowedShelf) -> list[Edition]:
    """The editions that were named as files, or else the one in force."""
    named = [edition for edition in product.editions if edition.source in scope.focus.files]
    return named or [edition_in_force(allowed.editions_of(product), scope.date)]


def _with_sources(scope: Scope, sources: tuple[str, ...], in_filter: tuple[str, ...]) -> Scope:
    filter = scope.filter.model_copy(update={"sources": in_filter, "as_of": None, "holds": ()})
    return scope.model_copy(update={"sources": sources, "filter": filter})


def _distinct(labels: dict[str, str]) -> dict[str, str]:
    """Labels by source, with the source added to those that several documents share."""
    counts = Counter(labels.values())
    return {source: label if counts[label] == 1 else f"{label} ({source})" for source, label in labels.items()}
