"""What a collection holds."""

import datetime
import hashlib
from dataclasses import dataclass, fields
from typing import Any

from psycopg import Connection
from rapidfuzz import process, utils

from tools.core.errors import InputError, NotFoundError
from tools.core.users import allowed_collections, require_collection
from tools.document.model import Category, SourceFile
from tools.domain.products import product_label
from tools.store.database.connection import transaction
from tools.text.plain_text import clean_text

LONGEST_COLLECTION_NAME = 100
NEAR_NAME_SCORE = 60
VERSION_BYTES = 6
# Raise it when stored sections should be understood anew: tools/ingest/upgrade.py then does so, with no file.
STRUCTURE_VERSION = 2


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """`record_sources` are the sources that its records name for themselves. `edits` are what a user has set."""

    id: int
    collection: str
    doc_id: str
    source: str
    title: str
    effective_date: datetime.date | None
    origin: str | None
    content_hash: bytes
    index_version: int
    read_options: dict[str, Any]
    page_count: int
    passage_count: int
    categories: list[Category]
    entity_types: list[str]
    record_sources: list[str]
    created_at: datetime.datetime
    updated_at: datetime.datetime
    issuer: str
    aliases: list[str]
    product_id: str
    edits: dict[str, Any]

    @property
    def label(self) -> str:
        """Its issuer with its title."""
        return product_label(self.issuer, self.title)

    @property
    def version(self) -> str:
        return version_of(self.content_hash)

    def as_json(self) -> dict[str, Any]:
        """What a user is shown of it."""
        return {
            "doc_id": self.doc_id,
            "source": self.source,
            "title": self.title,
            "issuer": self.issuer or None,
            "label": self.label,
            "aliases": self.aliases,
            "product_id": self.product_id,
            "effective_date": self.effective_date and self.effective_date.isoformat(),
            "edited": sorted(self.edits),
            "version": self.version,
            "pages": self.page_count or None,
            "passages": self.passage_count,
            "categories": self.categories,
            "record_sources": self.record_sources,
            "origin": self.origin,
            "created_at": self.created_at.isoformat(timespec="seconds"),
            "updated_at": self.updated_at.isoformat(timespec="seconds"),
        }


DOCUMENT_COLUMNS = ", ".join(field.name for field in fields(StoredDocument))


@dataclass(frozen=True, slots=True)
class CollectionSummary:
    """`version` changes whenever a document in the collection does."""

    documents: tuple[StoredDocument, ...]
    categories: tuple[Category, ...]
    entity_types: tuple[str, ...]
    version: str


def version_of(content_hash: bytes) -> str:
    """What a citation keeps of its document, to tell later whether the file is still the one that it cited."""
    return content_hash[:VERSION_BYTES].hex()


def checked_collection(name: str) -> str:
    """The name as it is stored. Every read and write of a collection passes here, so this refuses another's."""
    if not name.strip() or len(name) > LONGEST_COLLECTION_NAME or not name.isprintable():
        raise InputError(
            f"{name[:40]!r} cannot name a collection. Use 1 to {LONGEST_COLLECTION_NAME} printable characters."
        )
    require_collection(name)
    return name


def select_documents(connection: Connection, condition: str, *values: object) -> list[StoredDocument]:
    query = f"SELECT {DOCUMENT_COLUMNS} FROM gakju.documents WHERE {condition} ORDER BY source"
    return [StoredDocument(*row) for row in connection.execute(query, values)]


def summarize_collection(collection: str) -> CollectionSummary:
    """A collection that does not exist is an empty one."""
    with transaction() as connection:
        documents = select_documents(connection, "collection = %s", checked_collection(collection))
    state = repr([(document.id, document.updated_at.timestamp()) for document in documents])
    return CollectionSummary(
        documents=tuple(documents),
        categories=tuple(sorted({category for document in documents for category in document.categories})),
        entity_types=tuple(sorted({kind for document in documents for kind in document.entity_types})),
        version=hashlib.blake2b(state.encode(), digest_size=8).hexdigest(),
    )


def collection_version(collection: str) -> str:
    """What changes whenever a document in the collection does. It reads no document's row whole."""
    query = """SELECT concat(count(*), ' ', sum(id), ' ', sum(extract(epoch FROM updated_at)))
               FROM gakju.documents WHERE collection = %s"""
    with transaction() as connection:
        [(version,)] = connection.execute(query, [checked_collection(collection)], prepare=True)
    return str(version)


def outdated_documents(collection: str | None = None) -> list[StoredDocument]:
    """Those of one collection, or else of all, whose structure is an earlier release's."""
    with transaction() as connection:
        condition = "structure_version < %s AND collection = coalesce(%s, collection)"
        return select_documents(connection, condition, STRUCTURE_VERSION, collection)


def page_label(document: StoredDocument, page: int) -> str | None:
    with transaction() as connection:
        query = "SELECT page_labels[%s] FROM gakju.documents WHERE id = %s"
        return next((label for (label,) in connection.execute(query, (page, document.id))), None)


def list_collections() -> dict[str, int]:
    """Each of the user's collections with its number of documents."""
    query = "SELECT collection, count(*) FROM gakju.documents GROUP BY 1 ORDER BY 1"
    allowed = allowed_collections()
    with transaction() as connection:
        return {name: count for name, count in connection.execute(query) if allowed is None or name in allowed}


def find_document(name: str, *, collection: str) -> StoredDocument:
    """By `doc_id` or by `source`."""
    name = clean_text(name)
    with transaction() as connection:
        condition = "collection = %s AND (doc_id = %s OR source = %s)"
        if found := select_documents(connection, condition, checked_collection(collection), name, name):
            return found[0]
    known = [document.doc_id for document in summarize_collection(collection).documents]
    near = process.extract(name, known, processor=utils.default_process, score_cutoff=NEAR_NAME_SCORE, limit=3)
    remedy = f"Did you mean {', '.join(match[0] for match in near)}?" if near else "`gakju docs list` shows them."
    raise NotFoundError(f"Collection {collection!r} has no document {name!r}. {remedy}")


def load_original(document: StoredDocument) -> SourceFile:
    """The file as it was ingested. Indexing it again replaces this same document."""
    with transaction() as connection:
        query = "SELECT content FROM gakju.originals WHERE document_id = %s"
        row = connection.execute(query, (document.id,), binary=True).fetchone()
    if row is None:
        raise NotFoundError(f"{document.source} has just been replaced or removed. Try again.")
    return SourceFile(document.source, row[0], document.origin, replace=True)


def touch_document(connection: Connection, document_id: int) -> None:
    """Change its collection's `version`."""
    connection.execute("UPDATE gakju.documents SET updated_at = clock_timestamp() WHERE id = %s", (document_id,))


def summarize_passages(connection: Connection, document_id: int) -> None:
    """Bring the document's row up to date with its passages."""
    connection.execute(
        """UPDATE gakju.documents d
           SET (page_count, passage_count, categories, entity_types, record_sources, updated_at) = (
               SELECT greatest(cardinality(d.page_labels), max(page_end)),
                      count(*),
                      coalesce(array_agg(DISTINCT category), '{}'),
                      coalesce(array_agg(DISTINCT entity->>'type') FILTER (WHERE entity->>'type' <> ''), '{}'),
                      coalesce(array_agg(DISTINCT p.source) FILTER (WHERE p.source <> d.source), '{}'),
                      clock_timestamp()
               FROM gakju.passages p WHERE document_id = d.id)
           WHERE id = %s""",
        (document_id,),
    )
