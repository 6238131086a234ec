"""The passages that one search may return."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from psycopg import Connection

from tools.document.filters import SearchFilter
from tools.document.model import ENTITY_CATEGORIES
from tools.retrieval.catalog import Catalog, Mask, load_catalog
from tools.retrieval.filter_names import match_headings, match_sources
from tools.store.database.connection import transaction
from tools.store.index.selection import Selection, indexed_documents, read_snapshot, selected_keys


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
    filter = filter or SearchFilter()
    with transaction() as connection:
        read_snapshot(connection)
        documents = indexed_documents(connection, collection)
        documents, in_part = match_sources(filter.sources, documents) if filter.sources else (documents, {})
        catalog = load_catalog(connection, documents)
        headings = match_headings(filter.within, catalog.headings) if filter.within else ()
        selection = Selection(tuple(documents), in_part, filter.pages, filter.categories, filter.caption, headings)
        yield _snapshot(connection, selection, catalog)


def _snapshot(connection: Connection, selection: Selection, catalog: Catalog) -> Snapshot:
    if selection.takes_whole_documents:
        return Snapshot(connection, selection, catalog, np.ones(len(catalog), np.bool_))
    return Snapshot(connection, selection, catalog, catalog.mask(selected_keys(connection, selection)))
