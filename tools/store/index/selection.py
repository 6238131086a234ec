"""A search filter as SQL."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from psycopg import Connection, sql

from tools.document.filters import EntityFilter
from tools.store.documents import STRUCTURE_VERSION, checked_collection
from tools.store.passages import PassageKey
from tools.text.plain_text import clean_text

LAST_PAGE = 2**31 - 1  # the largest that the column holds


@dataclass(frozen=True, slots=True)
class IndexedDocument:
    id: int
    doc_id: str
    source: str
    issuer: str
    title: str
    record_sources: Sequence[str]
    version: str  # of its keyword index
    revision: str = ""  # changes with that, and with anything else of it
    is_outdated: bool = False
    product_id: str = ""
    effective_date: datetime.date | None = None


@dataclass(frozen=True, slots=True)
class Selection:
    """A filter whose names have been looked up.

    `record_sources` holds the documents that are wanted only for the records that name one of those sources.
    """

    documents: tuple[IndexedDocument, ...]
    record_sources: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    pages: tuple[int, ...] = ()
    categories: tuple[str, ...] = ()
    caption: str | None = None
    headings: tuple[str, ...] = ()
    entity: EntityFilter | None = None
    main_terms: bool = False  # wanted beside `headings`, whatever their own heading

    @property
    def document_ids(self) -> list[int]:
        return [document.id for document in self.documents]

    @property
    def takes_whole_documents(self) -> bool:
        return not any((self.record_sources, self.pages, self.categories, self.caption, self.is_within, self.entity))

    @property
    def is_within(self) -> bool:
        return bool(self.headings) or self.main_terms


def indexed_documents(connection: Connection, collection: str) -> list[IndexedDocument]:
    """In order of id."""
    rows = connection.execute(
        """
        SELECT id, doc_id, source, issuer, title, record_sources, version::text, concat(version, updated_at),
               structure_version < %s, product_id, effective_date
        FROM gakju.documents JOIN gakju.keyword_indexes ON document_id = id
        WHERE collection = %s ORDER BY id
        """,
        [STRUCTURE_VERSION, checked_collection(collection)],
        binary=True,
        prepare=True,
    )
    return [IndexedDocument(*row) for row in rows]


def selected_keys(connection: Connection, selection: Selection, limit: int | None = None) -> list[PassageKey]:
    """In reading order."""
    where, values = condition(selection)
    query = sql.SQL("SELECT document_id, ordinal FROM gakju.passages WHERE {} ORDER BY 1, 2 LIMIT %(limit)s")
    return connection.execute(query.format(where), values | {"limit": limit}, binary=True, prepare=False).fetchall()


def condition(selection: Selection) -> tuple[sql.Composable, dict[str, Any]]:
    """A WHERE clause over gakju.passages, and its named parameters."""
    entity = selection.entity or EntityFilter()
    values: dict[str, Any] = {
        "documents": selection.document_ids,
        "in_part": list(selection.record_sources),
        "record_sources": [source for sources in selection.record_sources.values() for source in sources],
        "pages": [min(page, LAST_PAGE) for page in selection.pages],
        "categories": list(selection.categories),
        "caption": clean_text(selection.caption or ""),
        "within": selection.is_within,
        "headings": list(selection.headings),
        "main_terms": selection.main_terms,
        "type": clean_text(entity.type or ""),
        "title": clean_text(entity.title or ""),
        "keywords": [clean_text(keyword).lower() for keyword in entity.keywords],
    }
    clauses = [clause for name, clause in _CLAUSES.items() if name == "documents" or values[name]]
    return sql.SQL(" AND ").join(clauses), values


# A table or figure that no model has described has its category for a type and its caption for a title.
_CLAUSES = {
    "documents": sql.SQL("document_id = ANY(%(documents)s::bigint[])"),
    "in_part": sql.SQL("(document_id <> ALL(%(in_part)s::bigint[]) OR source = ANY(%(record_sources)s))"),
    "pages": sql.SQL(
        "EXISTS (SELECT FROM unnest(%(pages)s::integer[]) n WHERE n BETWEEN page AND coalesce(page_end, page))"
    ),
    "categories": sql.SQL("category = ANY(%(categories)s)"),
    "caption": sql.SQL("strpos(lower(caption), lower(%(caption)s)) > 0"),
    "within": sql.SQL("""(path && %(headings)s::text[] OR %(main_terms)s AND EXISTS (
        SELECT FROM gakju.contracts c WHERE c.document_id = passages.document_id AND c.kind = 'main'
        AND passages.ordinal >= c.passage_start AND passages.ordinal < c.passage_end))"""),
    "type": sql.SQL("lower(coalesce(nullif(entity->>'type', ''), category)) = lower(%(type)s)"),
    "title": sql.SQL("strpos(lower(coalesce(nullif(entity->>'title', ''), caption)), lower(%(title)s)) > 0"),
    "keywords": sql.SQL(
        "EXISTS (SELECT FROM jsonb_array_elements_text(entity->'keywords') k WHERE lower(k) = ANY(%(keywords)s))"
    ),
}
