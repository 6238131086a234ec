"""The knowledge graph's edges, and the titles that passages can mention."""

from collections.abc import Iterable

from psycopg import Connection

from tools.knowledge.edges import Edge, Links
from tools.knowledge.names import name_key


def write_links(connection: Connection, document_id: int, links: Links) -> None:
    """Replaces what rules found in this document before. Its passages must be stored already."""
    connection.execute("DELETE FROM gakju.titles WHERE document_id = %s", [document_id])
    connection.execute(
        "DELETE FROM gakju.edges WHERE document_id = %s AND origin IN ('rule', 'unresolved')", [document_id]
    )
    for (collection,) in connection.execute("SELECT collection FROM gakju.documents WHERE id = %s", [document_id]):
        _insert_edges(connection, collection, document_id, links.edges)
    columns = "document_id, name, label, passage_start, passage_end, kind"
    with connection.cursor().copy(f"COPY gakju.titles ({columns}) FROM STDIN") as copy:
        for title in links.titles:
            copy.write_row(
                (document_id, title.name, title.label, title.passages.start, title.passages.stop, title.kind)
            )


def _insert_edges(connection: Connection, collection: str, document_id: int | None, edges: Iterable[Edge]) -> None:
    columns = """collection, document_id, ordinal, source, predicate, target, evidence, confidence, origin,
                 source_key, target_key, target_start, target_end"""
    with connection.cursor().copy(f"COPY gakju.edges ({columns}) FROM STDIN") as copy:
        for edge in edges:
            stated = edge.source, str(edge.predicate), edge.target, edge.evidence, edge.confidence, edge.origin
            ends = name_key(edge.source), name_key(edge.target), edge.leads_to.start, edge.leads_to.stop
            copy.write_row((collection, document_id, edge.ordinal, *stated, *ends))
