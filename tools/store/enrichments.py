"""What the model wrote about passages: kept reply by reply, and then made searchable all at once."""

from collections.abc import Mapping
from typing import Any

from psycopg import Connection
from psycopg.types.json import Jsonb

from tools.document.model import Passage
from tools.store.database.connection import transaction, writing
from tools.store.documents import summarize_passages
from tools.store.index.embeddings import attach_cached, forget_unused, hashes_of
from tools.store.index.sides import side_hashes


def answered_ordinals(document_id: int) -> set[int]:
    query = "SELECT ordinal FROM gakju.passages WHERE document_id = %s AND enrichment IS NOT NULL"
    with transaction() as connection:
        return {ordinal for (ordinal,) in connection.execute(query, (document_id,))}


def keep_enrichment(document_id: int, ordinal: int, reply: dict[str, Any]) -> None:
    with writing() as connection:
        connection.execute(
            "UPDATE gakju.passages SET enrichment = %s WHERE (document_id, ordinal) = (%s, %s) AND enrichment IS NULL",
            (Jsonb(reply), document_id, ordinal),
        )


def stored_enrichments(connection: Connection, document_id: int) -> dict[int, tuple[dict[str, Any], bool]]:
    """Each reply by its passage's ordinal, with whether it is searchable yet."""
    query = "SELECT ordinal, enrichment, enriched FROM gakju.passages WHERE document_id = %s AND enrichment IS NOT NULL"
    return {ordinal: (reply, applied) for ordinal, reply, applied in connection.execute(query, (document_id,))}


def write_enriched(connection: Connection, document_id: int, passages: Mapping[int, Passage]) -> None:
    """Within `writing()`. A side whose text has changed loses its embedding."""
    old_hashes = hashes_of(connection, document_id)
    connection.cursor().executemany(
        """UPDATE gakju.passages
           SET translation_text = %(translation)s, contextualize_text = %(context)s, entity = %(entity)s,
               embedding_ko = CASE WHEN text_hash_ko = %(ko)s THEN embedding_ko END, text_hash_ko = %(ko)s,
               embedding_en = CASE WHEN text_hash_en = %(en)s THEN embedding_en END, text_hash_en = %(en)s,
               enriched = true, updated_at = now()
           WHERE (document_id, ordinal) = (%(document_id)s, %(ordinal)s)""",
        [{"document_id": document_id, "ordinal": ordinal, **_values(passage)} for ordinal, passage in passages.items()],
    )
    summarize_passages(connection, document_id)
    attach_cached(connection, document_id)
    forget_unused(connection, old_hashes)


def _values(passage: Passage) -> dict[str, object]:
    korean, english = side_hashes(passage)
    return {
        "translation": passage.translation_text,
        "context": passage.contextualize_text,
        "entity": passage.entity and Jsonb(passage.entity.model_dump()),
        "ko": korean,
        "en": english,
    }
