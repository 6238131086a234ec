"""LangGraph's own tables, of checkpoints and of its store: where they are, and what gakju deletes from them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from psycopg import Connection

from tools.store.database.connection import transaction

TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
CHECKPOINTS_KEPT = 5  # when a turn starts
SET_UP_WAIT = "30s"


@contextmanager
def langgraph_transaction() -> Iterator[Connection]:
    """A transaction that finds LangGraph's tables, whose SQL names no schema, in gakju's schema too."""
    with transaction() as connection:
        connection.execute("SELECT set_config('search_path', current_setting('search_path') || ', gakju', true)")
        yield connection


@contextmanager
def set_up_transaction() -> Iterator[Connection]:
    """A transaction for making the tables, which one process has at a time.

    They go in the role's default schema, where Aegra looks for them, or in gakju's if the role may not create there.
    Nothing here outlasts the transaction, since behind PgBouncer the next may have another connection.
    """
    with transaction() as connection:
        connection.execute("SELECT set_config('lock_timeout', %s, true)", [SET_UP_WAIT])
        connection.execute("SELECT pg_advisory_xact_lock(hashtextextended('gakju.checkpoints', 0))")
        connection.execute(
            """SELECT set_config('search_path', 'gakju', true)
               WHERE has_schema_privilege(current_schema(), 'CREATE') IS NOT TRUE"""
        )
        yield connection


def threads_run_by_a_server(limit: int) -> dict[str, dict[str, Any]]:
    """The newest threads on which LangGraph's API has run a graph, each with the metadata of its last run."""
    with langgraph_transaction() as connection:
        rows = connection.execute(
            """SELECT thread_id, metadata FROM (
                   SELECT thread_id FROM gakju.threads WHERE deleted_at IS NULL ORDER BY updated_at DESC) t,
               LATERAL (SELECT metadata FROM checkpoints c
                        WHERE c.thread_id = t.thread_id AND checkpoint_ns = '' AND metadata ? 'assistant_id'
                        ORDER BY checkpoint_id DESC LIMIT 1) latest
               LIMIT %s""",
            (limit,),
        )
        return dict(rows)


def delete_checkpoints(connection: Connection, thread_ids: Sequence[str]) -> None:
    for table in TABLES:
        connection.execute(f"DELETE FROM {table} WHERE thread_id = ANY(%s)", [list(thread_ids)])


def delete_checkpoints_of(run_ids: Sequence[str]) -> None:
    with langgraph_transaction() as connection:
        _delete_where(connection, "metadata->>'run_id' = ANY(%s)", list(run_ids))


def trim_checkpoints(thread_id: str, keep: int = CHECKPOINTS_KEPT) -> None:
    """Delete all but a thread's newest checkpoints. Each holds the last 100 messages, and needs no older one.

    Those from before the upgrade to schema 7 stay: release 0.1.0 kept a long thread's early messages only there.
    """
    older = """thread_id = %s AND checkpoint_id < (
                   SELECT checkpoint_id FROM checkpoints WHERE thread_id = %s AND checkpoint_ns = ''
                   ORDER BY checkpoint_id DESC OFFSET %s LIMIT 1)
               AND (checkpoint->>'ts')::timestamptz > (SELECT applied_at FROM gakju.migrations WHERE version = 7)"""
    with langgraph_transaction() as connection:
        _delete_where(connection, older, thread_id, thread_id, keep - 1)


def _delete_where(connection: Connection, condition: str, *values: object) -> None:
    """Delete checkpoints with their writes, and with the channel values that no other checkpoint shares."""
    connection.execute(
        f"""WITH gone AS (DELETE FROM checkpoints WHERE {condition} RETURNING *),
            writes AS (
                DELETE FROM checkpoint_writes WHERE (thread_id, checkpoint_ns, checkpoint_id) IN (
                    SELECT thread_id, checkpoint_ns, checkpoint_id FROM gone))
            DELETE FROM checkpoint_blobs WHERE (thread_id, checkpoint_ns, channel, version) IN (
                SELECT thread_id, checkpoint_ns, key, value FROM gone, jsonb_each_text(checkpoint->'channel_versions')
                EXCEPT
                SELECT thread_id, checkpoint_ns, key, value
                FROM checkpoints, jsonb_each_text(checkpoint->'channel_versions')
                WHERE thread_id IN (SELECT thread_id FROM gone)
                  AND checkpoint_id NOT IN (SELECT checkpoint_id FROM gone))""",
        values,
    )
