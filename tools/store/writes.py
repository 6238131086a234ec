"""Putting a document into the store, and taking one out."""

from pathlib import Path
from typing import Any

from psycopg import Connection
from psycopg.types.json import Jsonb

from tools.document.model import Document, SourceFile
from tools.store.annotations import annotations_for, load_annotations
from tools.store.audit import record_document
from tools.store.contracts import write_contracts, write_references
from tools.store.database.connection import transaction, writing
from tools.store.documents import (
    STRUCTURE_VERSION,
    StoredDocument,
    checked_collection,
    find_document,
    select_documents,
    summarize_passages,
)
from tools.store.graph.extractions import load_extractions, restore_extractions
from tools.store.identities import Predecessor, load_predecessor, write_identity
from tools.store.index.embeddings import attach_cached, forget_unused, hashes_of
from tools.store.passages import write_passages
from tools.store.placement import Placement, content_hash, place_file
from tools.store.sections import write_sections

# Raise it when a release cuts or indexes documents differently: `ingest` then reads unchanged files again.
INDEX_VERSION = 2


def find_unchanged(file: SourceFile, *, collection: str, read_options: dict[str, Any]) -> StoredDocument | None:
    """The stored document that reading this file again would only reproduce. It follows a file that has moved."""
    with transaction() as connection:
        known = place_file(connection, file, checked_collection(collection)).existing
        wanted = content_hash(file), INDEX_VERSION, read_options
        if known is None or (known.content_hash, known.index_version, known.read_options) != wanted:
            return None
    if file.origin and file.origin != known.origin and (file.replace or not _still_there(known.origin)):
        with writing() as connection:
            connection.execute(
                """UPDATE gakju.documents SET origin = %(origin)s WHERE id = %(id)s AND NOT EXISTS (
                       SELECT FROM gakju.documents WHERE collection = %(collection)s AND origin = %(origin)s)""",
                {"origin": file.origin, "id": known.id, "collection": collection},
            )
    return known


def write_document(
    connection: Connection, file: SourceFile, document: Document, *, collection: str, read_options: dict[str, Any]
) -> tuple[StoredDocument, Predecessor | None]:
    """Within `writing()`. Returns the document and the one that it replaced.

    A passage whose text is unchanged keeps its feedback, its enrichment, its relations and its embeddings.
    """
    place = place_file(connection, file, checked_collection(collection))
    earlier, extractions, old_hashes = [], {}, []
    predecessor = load_predecessor(connection, place.existing) if place.existing else None
    if place.existing:
        earlier = load_annotations(connection, place.existing.id)
        extractions = load_extractions(connection, place.existing.id)
        old_hashes = _delete(connection, place.existing.id)
    stored = _insert(connection, place, file, document, collection, read_options)
    connection.execute("INSERT INTO gakju.originals VALUES (%s, %b)", (stored.id, file.content))
    write_identity(connection, stored, document, predecessor)
    write_sections(connection, stored.id, document.sections)
    write_contracts(connection, stored.id, document.contracts)
    write_references(connection, stored.id, document.references)
    is_same_file = bool(place.existing and place.existing.content_hash == stored.content_hash)
    kept = annotations_for(document.passages, stored, earlier, is_same_file=is_same_file)
    write_passages(connection, stored, document.passages, kept)
    restore_extractions(connection, collection, extractions)
    summarize_passages(connection, stored.id)
    attach_cached(connection, stored.id)
    # These are needed again once the enrichments that were kept have been applied.
    awaited = {digest for annotation in kept if annotation.enrichment for digest in annotation.text_hashes}
    forget_unused(connection, [digest for digest in old_hashes if digest not in awaited])
    return select_documents(connection, "id = %s", stored.id)[0], predecessor


def keep_index_version(connection: Connection, document_id: int, version: int) -> None:
    """For a document that was written again without being read again, so that the next ingest still reads it."""
    connection.execute("UPDATE gakju.documents SET index_version = %s WHERE id = %s", (version, document_id))


def remove_document(name: str, *, collection: str) -> StoredDocument:
    """With all that came from it, cached embeddings included."""
    document = find_document(name, collection=collection)
    with writing() as connection:
        # By name, since it may have been replaced while this waited its turn.
        for current in select_documents(connection, "collection = %s AND doc_id = %s", collection, document.doc_id):
            record_document(connection, "document.remove", current)
            forget_unused(connection, _delete(connection, current.id))
    return document


def _still_there(origin: str | None) -> bool:
    try:
        return origin is not None and Path(origin).exists()
    except OSError:
        return True  # it cannot be seen from here, which does not say that it has moved


def _delete(connection: Connection, document_id: int) -> list[bytes]:
    """Returns the hashes of the texts that it had embedded."""
    hashes = hashes_of(connection, document_id)
    connection.execute("DELETE FROM gakju.documents WHERE id = %s", (document_id,))
    return hashes


def _insert(
    connection: Connection,
    place: Placement,
    file: SourceFile,
    document: Document,
    collection: str,
    read_options: dict[str, Any],
) -> StoredDocument:
    [(document_id,)] = connection.execute(
        """INSERT INTO gakju.documents (
               collection, doc_id, source, origin, title, page_labels,
               content_hash, index_version, read_options, created_at, structure_version, doubtful_pages,
               page_count, passage_count, categories, entity_types, record_sources)
           VALUES (%s, %s, %s, %s, '', %s, %s, %s, %s, coalesce(%s, now()), %s, %s, 0, 0, '{}', '{}', '{}')
           RETURNING id""",
        (
            *(collection, place.doc_id, place.source, place.origin, list(document.page_labels)),
            *(content_hash(file), INDEX_VERSION, Jsonb(read_options), place.existing and place.existing.created_at),
            *(STRUCTURE_VERSION, Jsonb(dict(document.doubtful_pages))),
        ),
    )
    return select_documents(connection, "id = %s", document_id)[0]
