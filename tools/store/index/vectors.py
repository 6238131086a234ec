"""The passages nearest to a vector."""

from collections.abc import Sequence

from psycopg import Connection, errors, sql

from tools.core.errors import DatabaseError
from tools.store.database.connection import transaction
from tools.store.index.embeddings import IS_GAP
from tools.store.index.selection import Selection, condition
from tools.store.index.sides import SIDES
from tools.store.passages import PassageKey

MAX_SEARCH_WIDTH = 1_000  # pgvector's limit for hnsw.ef_search

# `+ 0` hides the distance from the planner, which then cannot use the index.
NEAREST = sql.SQL("""
    SELECT document_id, ordinal, ({column} <=> %(vector)s::halfvec) {exactly} AS distance
    FROM gakju.passages WHERE {column} IS NOT NULL AND {where}
    ORDER BY distance LIMIT %(limit)s
""")


def nearest(vector: Sequence[float], selection: Selection, *, limit: int, exactly: bool) -> dict[PassageKey, float]:
    """Cosine similarity, the better of each passage's two sides, best first.

    Comparing with every selected passage (`exactly`) is the faster way when they are few. It is also the last resort
    when HNSW gives up before it has found `limit` that pass the filter.
    """
    try:
        with transaction() as connection:
            found = [] if exactly else _both_sides(connection, vector, selection, limit, exactly=False)
            if len(found) < limit:
                found = _both_sides(connection, vector, selection, limit, exactly=True)
    except errors.DataException:  # the widths differ
        raise DatabaseError("The embedding model changed during the search. Try again.") from None
    return dict(found[:limit])


def source_lacking_vectors(selection: Selection) -> str | None:
    """One of them, if any selected document is not wholly embedded."""
    query = f"SELECT source FROM gakju.passages WHERE ({IS_GAP}) AND document_id = ANY(%s::bigint[]) LIMIT 1"
    with transaction() as connection:
        row = connection.execute(query, [selection.document_ids], prepare=False).fetchone()
    return row[0] if row else None


def without_vectors(keys: Sequence[PassageKey]) -> list[PassageKey]:
    query = f"""SELECT document_id, ordinal FROM gakju.passages WHERE ({IS_GAP})
                AND (document_id, ordinal) IN (SELECT * FROM unnest(%s::bigint[], %s::integer[]))"""
    with transaction() as connection:
        return connection.execute(query, ([key[0] for key in keys], [key[1] for key in keys])).fetchall()


def _both_sides(
    connection: Connection, vector: Sequence[float], selection: Selection, limit: int, *, exactly: bool
) -> list[tuple[PassageKey, float]]:
    where, values = condition(selection)
    values |= {"vector": f"[{','.join(f'{number:.5g}' for number in vector)}]", "limit": limit}
    if not exactly:
        # The planner does not count the cost of reading a wide vector, so it would sort the whole table.
        connection.execute(
            """SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', %s, true),
                      set_config('enable_sort', 'off', true), set_config('jit', 'off', true)""",
            [str(min(limit, MAX_SEARCH_WIDTH))],
        )
    best: dict[PassageKey, float] = {}
    for side in SIDES:
        column = sql.Identifier(f"embedding_{side}")
        query = NEAREST.format(column=column, where=where, exactly=sql.SQL("+ 0" if exactly else ""))
        for document_id, ordinal, distance in connection.execute(query, values, prepare=False):
            if 1 - distance > best.get((document_id, ordinal), -2):  # never true of a zero vector's NaN
                best[document_id, ordinal] = 1 - distance
    return sorted(best.items(), key=lambda item: (-item[1], item[0]))
