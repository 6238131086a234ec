"""The passages that one search may return."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from psycopg import Connection

from tools.document.filters import SearchFilter
from tools.document.model import ENTITY_CATEGORIES
from tools.domain.contracts import part_family
from tools.query.editions import ContractDate, edition_in_force
from tools.retrieval.catalog import Catalog, Mask, load_catalog
from tools.retrieval.filter_names import match_headings, match_sources
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection, outdated_documents
from tools.store.index.selection import IndexedDocument, Selection, indexed_documents, selected_keys


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`catalog` holds the selected documents whole: how rare a word is does not depend on the rest of the filter.

    `connection` is usable only until `open_snapshot` ends; the rest stays valid.
    """

    connection: Connection
    selection: Selection
    catalog: Catalog
    allowed: Mask

    def of_entities(self, filter: SearchFilter) -> "Snapshot":
        selection = replace(self.selection, categories=ENTITY_CATEGORIES, entity=filter.entity)
        return _snapshot(self.connection, selection, self.catalog)


@contextmanager
def open_snapshot(collection: str, filter: SearchFilter | None = None) -> Iterator[Snapshot]:
    """One snapshot of the database. Raises NotFoundError, with near matches, for a name that matches nothing."""
    with transaction(snapshot=True) as connection:
        documents = indexed_documents(connection, collection)
        if not any(document.is_outdated for document in documents):
            yield _filtered(connection, documents, filter or SearchFilter())
            return
    upgrade_outdated(collection)
    with open_snapshot(collection, filter) as snapshot:
        yield snapshot


def upgrade_outdated(collection: str) -> None:
    """Bring the documents that an earlier release stored up to date, if there are any."""
    if outdated_documents(checked_collection(collection)):
        from tools.ingest.upgrade import upgrade_documents  # slow to import, and needed once

        upgrade_documents(collection)


def _filtered(connection: Connection, documents: list[IndexedDocument], filter: SearchFilter) -> Snapshot:
    documents, in_part = match_sources(filter.sources, documents) if filter.sources else (documents, {})
    documents = _in_force(documents, filter.as_of) if filter.as_of else documents
    catalog = load_catalog(connection, documents)
    names = [name for name in filter.within if part_family(name) != "main" or not catalog.has_main_terms]
    selection = Selection(
        tuple(documents),
        in_part,
        filter.pages,
        filter.categories,
        filter.caption,
        match_headings(names, catalog.headings) if names else (),
        main_terms=len(names) < len(filter.within),
    )
    return _snapshot(connection, selection, catalog)


def _in_force(documents: list[IndexedDocument], day: datetime.date) -> list[IndexedDocument]:
    """One edition of each product."""
    editions = defaultdict(list)
    for document in documents:
        editions[document.product_id].append(document)
    kept = {edition_in_force(own, ContractDate(first=day, last=day)).id for own in editions.values()}
    return [document for document in documents if document.id in kept]


def _snapshot(connection: Connection, selection: Selection, catalog: Catalog) -> Snapshot:
    if selection.takes_whole_documents:
        return Snapshot(connection, selection, catalog, np.ones(len(catalog), np.bool_))
    return Snapshot(connection, selection, catalog, catalog.mask(selected_keys(connection, selection)))
