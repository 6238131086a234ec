"""The passages that one search may return."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from psycopg import Connection

from tools.filters import SearchFilter
from tools.search.catalog import Catalog, Mask, load_catalog
from tools.search.names import match_headings, match_sources
from tools.store.connection import transaction
from tools.store.filtering import Selection, indexed_documents, read_snapshot, selected_keys

ENTITY_CATEGORIES = ("table", "figure", "chart")


@dataclass(frozen=True)
class Scope:
    """`catalog` holds the selected documents whole: how rare a word is does not depend on the rest of the filter."""

    connection: Connection
    selection: Selection
    catalog: Catalog

    @cached_property
    def allowed(self) -> Mask:
        if self.selection.takes_whole_documents:
            return np.ones(len(self.catalog), np.bool_)
        return self.catalog.mask(selected_keys(self.connection, self.selection))

    def of_entities(self, filter: SearchFilter) -> "Scope":
        return replace(self, selection=replace(self.selection, categories=ENTITY_CATEGORIES, entity=filter.entity))


@contextmanager
def open_scope(collection: str, filter: SearchFilter | None = None) -> Iterator[Scope]:
    """One snapshot of the database. Raises NotFoundError, with near matches, for a name that matches nothing."""
    filter = filter or SearchFilter()
    with transaction() as connection:
        read_snapshot(connection)
        documents = indexed_documents(connection, collection)
        documents, in_part = match_sources(filter.sources, documents) if filter.sources else (documents, {})
        catalog = load_catalog(connection, documents)
        headings = match_headings(filter.within, _headings_in(catalog)) if filter.within else ()
        selection = Selection(tuple(documents), in_part, filter.pages, filter.categories, filter.caption, headings)
        yield Scope(connection, selection, catalog)


def _headings_in(catalog: Catalog) -> list[str]:
    return list(dict.fromkeys(heading for place in catalog.places for heading in place.path))
