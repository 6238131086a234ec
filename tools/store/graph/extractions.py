"""The relations that a model found, and which passages it has read for them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from psycopg import Connection

from tools.document.edges import Edge
from tools.store.database.connection import transaction, writing
from tools.store.graph.edges import insert_edges, read_keys, select_edges
from tools.store.passages import PassageKey

SHORTEST_STATEMENT = 20  # characters; a shorter passage states no relation


@dataclass(frozen=True, slots=True)
class Extraction:
    """What a model found in one passage, under the ontology rules with this digest."""

    rules_digest: str
    edges: Sequence[Edge]


def unread_passages(document_id: int, rules_digest: str) -> list[int]:
    query = """
        SELECT ordinal FROM gakju.passages LEFT JOIN gakju.extracted_passages USING (document_id, ordinal)
        WHERE document_id = %s AND ontology IS DISTINCT FROM %s AND length(page_content) >= %s
          AND category NOT IN ('header', 'footer')
        ORDER BY ordinal
    """
    with transaction() as connection:
        return [ordinal for (ordinal,) in connection.execute(query, [document_id, rules_digest, SHORTEST_STATEMENT])]


def save_extraction(collection: str, key: PassageKey, extraction: Extraction) -> None:
    """Replaces the passage's earlier one. Does nothing if the passage has gone meanwhile."""
    with writing() as connection:
        _write(connection, collection, key, extraction)


def load_extractions(connection: Connection, document_id: int) -> dict[str, Extraction]:
    """By chunk id, which a passage keeps in the document's next edition if its text is the same."""
    edges = defaultdict(list)
    for edge in select_edges(connection, "document_id = %s AND origin = 'model' ORDER BY id", document_id):
        edges[edge.chunk_id].append(edge)
    query = """SELECT chunk_id, ontology FROM gakju.extracted_passages JOIN gakju.passages USING (document_id, ordinal)
               WHERE document_id = %s"""
    rows = connection.execute(query, [document_id])
    return {chunk_id: Extraction(rules_digest, edges[chunk_id]) for chunk_id, rules_digest in rows}


def restore_extractions(connection: Connection, collection: str, extractions: Mapping[str, Extraction]) -> None:
    for chunk_id, key in read_keys(connection, list(extractions)).items():
        _write(connection, collection, key, extractions[chunk_id])


def _write(connection: Connection, collection: str, key: PassageKey, extraction: Extraction) -> None:
    document_id, ordinal = key
    marked = connection.execute(
        """INSERT INTO gakju.extracted_passages
           SELECT document_id, ordinal, %s FROM gakju.passages WHERE (document_id, ordinal) = (%s, %s)
           ON CONFLICT (document_id, ordinal) DO UPDATE SET ontology = excluded.ontology""",
        [extraction.rules_digest, *key],
    )
    if marked.rowcount:
        connection.execute("DELETE FROM gakju.edges WHERE (document_id, ordinal) = (%s, %s) AND origin = 'model'", key)
        insert_edges(connection, collection, document_id, [replace(edge, ordinal=ordinal) for edge in extraction.edges])
