"""The knowledge graph's edges, and the titles that passages can mention."""

from collections.abc import Collection, Iterable, Sequence

from psycopg import Connection

from tools.document.edges import Edge, Links, Title
from tools.store.passages import KEYS, PassageKey, key_arrays
from tools.text.names import name_key

MOST_EDGES = 2_000  # read for one step of a walk

_EDGES = """
    SELECT ordinal, e.source, predicate, target, evidence, target_start, target_end, confidence, origin, document_id,
           chunk_id, to_table
    FROM gakju.edges e LEFT JOIN gakju.passages USING (document_id, ordinal)
"""


def write_links(connection: Connection, document_id: int, links: Links) -> None:
    """Replaces what rules found in this document before. Its passages must be stored already."""
    connection.execute("DELETE FROM gakju.titles WHERE document_id = %s", [document_id])
    connection.execute(
        "DELETE FROM gakju.edges WHERE document_id = %s AND origin IN ('rule', 'unresolved')", [document_id]
    )
    for (collection,) in connection.execute("SELECT collection FROM gakju.documents WHERE id = %s", [document_id]):
        insert_edges(connection, collection, document_id, links.edges)
    columns = "document_id, name, label, passage_start, passage_end, kind"
    with connection.cursor().copy(f"COPY gakju.titles ({columns}) FROM STDIN") as copy:
        for title in links.titles:
            copy.write_row(
                (document_id, title.name, title.label, title.passages.start, title.passages.stop, title.kind)
            )


def write_imported(connection: Connection, collection: str, edges: Sequence[Edge], *, replace: bool) -> None:
    """A relation that was imported before is updated."""
    same = "(source_key, predicate, target_key) IN (SELECT * FROM unnest(%s::text[], %s::text[], %s::text[]))"
    stated = [name_key(e.source) for e in edges], [e.predicate for e in edges], [name_key(e.target) for e in edges]
    connection.execute(
        f"DELETE FROM gakju.edges WHERE collection = %s AND origin = 'import' AND (%s OR {same})",
        [collection, replace, *stated],
    )
    insert_edges(connection, collection, None, edges)


def read_rule_edges(connection: Connection, document_id: int) -> list[Edge]:
    return select_edges(connection, "document_id = %s AND origin = 'rule' ORDER BY ordinal, id", document_id)


def read_unresolved(connection: Connection, document_ids: Sequence[int]) -> list[Edge]:
    condition = "document_id = ANY(%s::bigint[]) AND origin = 'unresolved' ORDER BY document_id, ordinal, id"
    return select_edges(connection, condition, list(document_ids))


def read_edges_at(
    connection: Connection, keys: Collection[str], *, collection: str, document_ids: Sequence[int], imported: bool
) -> list[Edge]:
    """Those of these documents, and with `imported` those of none, that start or end at a name with one of `keys`."""
    condition = """
        e.collection = %s AND origin <> 'unresolved' AND (source_key = ANY(%s) OR target_key = ANY(%s))
        AND (document_id = ANY(%s::bigint[]) OR (%s AND document_id IS NULL))
        ORDER BY confidence DESC, id LIMIT %s
    """
    return select_edges(
        connection, condition, collection, list(keys), list(keys), list(document_ids), imported, MOST_EDGES
    )


def read_titles(connection: Connection, document_ids: Sequence[int]) -> list[Title]:
    rows = connection.execute(
        """SELECT name, label, passage_start, passage_end, kind, document_id FROM gakju.titles
           WHERE document_id = ANY(%s::bigint[]) ORDER BY document_id, passage_start, passage_end DESC""",
        [list(document_ids)],
    )
    return [Title(name, label, range(start, end), kind, document) for name, label, start, end, kind, document in rows]


def read_keys(connection: Connection, chunk_ids: Sequence[str]) -> dict[str, PassageKey]:
    query = "SELECT chunk_id, document_id, ordinal FROM gakju.passages WHERE chunk_id = ANY(%s)"
    rows = connection.execute(query, [list(chunk_ids)], prepare=True)
    return {chunk_id: (document, ordinal) for chunk_id, document, ordinal in rows}


def read_texts(connection: Connection, keys: Sequence[PassageKey]) -> dict[PassageKey, tuple[str, str, str]]:
    """Each passage's chunk id, the title that it stands under, and its text."""
    rows = connection.execute(
        f"""SELECT document_id, ordinal, chunk_id, coalesce(path[cardinality(path)], title), page_content
           FROM gakju.passages JOIN gakju.documents ON id = document_id
           WHERE (document_id, ordinal) IN ({KEYS}) ORDER BY 1, 2""",
        key_arrays(keys),
        prepare=True,
    )
    return {(document, ordinal): (chunk_id, title, text) for document, ordinal, chunk_id, title, text in rows}


def select_edges(connection: Connection, condition: str, *values: object) -> list[Edge]:
    rows = connection.execute(f"{_EDGES} WHERE {condition}", values, prepare=False)
    return [
        Edge(ordinal, source, predicate, target, evidence, range(start, end), *rest)
        for ordinal, source, predicate, target, evidence, start, end, *rest in rows
    ]


def insert_edges(connection: Connection, collection: str, document_id: int | None, edges: Iterable[Edge]) -> None:
    columns = """collection, document_id, ordinal, source, predicate, target, evidence, confidence, origin,
                 source_key, target_key, target_start, target_end, to_table"""
    with connection.cursor().copy(f"COPY gakju.edges ({columns}) FROM STDIN") as copy:
        for edge in edges:
            stated = edge.source, str(edge.predicate), edge.target, edge.evidence, edge.confidence, edge.origin
            ends = name_key(edge.source), name_key(edge.target), edge.leads_to.start, edge.leads_to.stop
            copy.write_row((collection, document_id, edge.ordinal, *stated, *ends, edge.to_table))
