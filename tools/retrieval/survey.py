"""What a collection holds, for choosing the documents of a question."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from tools.core.cache import BoundedCache
from tools.core.errors import NotFoundError
from tools.core.settings import get_settings
from tools.document.filters import SearchFilter
from tools.document.model import RIDER_KINDS
from tools.query.focus import AllowedShelf
from tools.query.query import read_query
from tools.query.shelf import Edition, Product, Shelf
from tools.query.subjects import Headings
from tools.retrieval.filter_names import sources_called
from tools.retrieval.keyword.scores import score_questions
from tools.retrieval.snapshot import open_snapshot, upgrade_outdated
from tools.store.contracts import documents_with_terms
from tools.store.documents import StoredDocument, collection_version, summarize_collection
from tools.text.names import letters

_shelves = BoundedCache[tuple[Shelf, Sequence[StoredDocument]]](16)
_headings = BoundedCache[Headings](64)


def survey(collection: str, filter: SearchFilter | None) -> AllowedShelf:
    """Raises NotFoundError for an empty collection, and for a source in `filter` that it does not hold."""
    key = collection, collection_version(collection), get_settings().gakju_insurers
    shelf, documents = _shelves.get_or_make(key, lambda: _read_shelf(collection))
    if not documents:
        raise NotFoundError(f"Collection {collection!r} has no documents. Add some with `gakju ingest FILE`.")
    return AllowedShelf(
        shelf, frozenset(sources_called(filter.sources, documents) if filter and filter.sources else ())
    )


def headings_of(collection: str, sources: Sequence[str]) -> Headings:
    """Of these sources, or with none of the whole collection."""
    with open_snapshot(collection, SearchFilter(sources=tuple(sources))) as snapshot:
        catalog = snapshot.catalog

    def read() -> Headings:
        riders = {place.contract for place in catalog.places if place.contract_kind in RIDER_KINDS}
        titles = {title for place in catalog.places if place.kind == "body" for title in place.path}
        return Headings("\n".join(map(letters, riders)), "\n".join(map(letters, titles | riders)))

    return _headings.get_or_make(catalog.identity, read)


def best_matches(wordings: Sequence[str], collection: str, filter: SearchFilter) -> dict[str, float]:
    """The sources that have some of the words, best first, each with its best score against the best of all."""
    with open_snapshot(collection, filter) as snapshot:
        scored = score_questions(snapshot, [read_query(wording) for wording in wordings])
    catalog, best = snapshot.catalog, np.zeros(len(snapshot.catalog.documents), np.float32)
    for each in scored:
        scores = each.scores * snapshot.allowed
        np.maximum.at(best, catalog.document, scores / (scores.max(initial=0) or 1))
    return {catalog.documents[at].source: float(best[at]) for at in np.argsort(-best, kind="stable") if best[at]}


def _read_shelf(collection: str) -> tuple[Shelf, Sequence[StoredDocument]]:
    upgrade_outdated(collection)
    summary, with_terms = summarize_collection(collection), documents_with_terms(collection)
    editions = defaultdict(list)
    for document in sorted(summary.documents, key=lambda document: str(document.effective_date or "")):
        editions[document.product_id].append(document)
    products = sorted((_product(own, with_terms) for own in editions.values()), key=lambda product: product.source)
    records = [
        Product(
            source, (Edition(source, each.id, None, each.page_count),), (PurePosixPath(source).stem,), file=each.source
        )
        for each in summary.documents
        for source in each.record_sources
    ]
    return Shelf(products, records, summary.categories, summary.entity_types, summary.version), summary.documents


def _product(editions: Sequence[StoredDocument], with_terms: set[int]) -> Product:
    """`editions` has the newest last."""
    return Product(
        label=editions[-1].label,
        editions=tuple(
            Edition(each.source, each.id, each.effective_date, each.page_count, each.label) for each in editions
        ),
        titles=tuple(dict.fromkeys(each.title for each in reversed(editions))),
        issuer=next((each.issuer for each in reversed(editions) if each.issuer), ""),
        aliases=tuple(alias for each in editions for alias in each.aliases),
        has_contracts=any(each.id in with_terms for each in editions),
    )
