"""The passages that one search may return."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from psycopg import Connection

from tools.documents import ENTITY_CATEGORIES
from tools.filters import SearchFilter
from tools.search.catalog import Catalog, Mask, load_catalog
from tools.search.filter_names import match_headings, match_sources
from tools.store.connection import transaction
from tools.store.filtering import Selection, indexed_documents, read_snapshot, selected_keys


@dataclass(frozen=True, slots=True)
class Scope:
    """`catalog` holds the selected documents whole: how rare a word is does not depend on the rest of the filter.

    `connection` is usable only until `open_scope` ends; the rest stays valid.
    """

    connection: Connection
    selection: Selection
    catalog: Catalog
    allowed: Mask

    def of_entities(self, filter: SearchFilter) -> "Scope":
        selection = replace(self.selection, categories=ENTITY_CATEGORIES, entity=filter.entity)
        return _scope(self.connection, selection, self.catalog)


@contextmanager
def open_scope(collection: str, filter: SearchFilter | None = None) -> Iterator[Scope]:
    """One snapshot of the database. Raises NotFoundError, with near matches, for a name that matches nothing."""
    filter = filter or SearchFilter()
    with transaction() as connection:
        read_snapshot(connection)
        documents = indexed_documents(connection, collection)
        documents, in_part = match_sources(filter.sources, documents) if filter.sources else (documents, {})
        catalog = load_catalog(connection, documents)
        headings = match_headings(filter.within, catalog.headings) if filter.within else ()
        selection = Selection(tuple(documents), in_part, filter.pages, filter.categories, filter.caption, headings)
        yield _scope(connection, selection, catalog)


def _scope(connection: Connection, selection: Selection, catalog: Catalog) -> Scope:
    if selection.takes_whole_documents:
        return Scope(connection, selection, catalog, np.ones(len(catalog), np.bool_))
    return Scope(connection, selection, catalog, catalog.mask(selected_keys(connection, selection)))
