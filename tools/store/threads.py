"""The list of conversations. What was said in them is in LangGraph's checkpoints."""

import datetime
from typing import Any
from uuid import UUID

from psycopg.rows import class_row
from pydantic import BaseModel

from tools.store.database.connection import transaction
from tools.store.documents import checked_collection

LEASE = datetime.timedelta(seconds=15)


class ListedThread(BaseModel):
    """`title` is its first question."""

    thread_id: UUID
    collection: str
    title: str
    updated_at: datetime.datetime


def claim_thread(thread_id: UUID, *, collection: str, title: str) -> bool:
    """List the thread, and hold it for LEASE. False if some server is answering in it."""
    with transaction() as connection:
        claimed = connection.execute(
            """INSERT INTO gakju.threads AS t VALUES (%s, %s, %s, now() + %s)
               ON CONFLICT (thread_id) DO UPDATE SET busy_until = excluded.busy_until, updated_at = excluded.updated_at
               WHERE t.busy_until IS NULL OR t.busy_until < now()""",
            (thread_id, checked_collection(collection), title, LEASE),
        )
        return bool(claimed.rowcount)


def renew_claim(thread_id: UUID) -> None:
    with transaction() as connection:
        query = "UPDATE gakju.threads SET busy_until = now() + %s WHERE thread_id = %s AND busy_until IS NOT NULL"
        connection.execute(query, (LEASE, thread_id))


def release_thread(thread_id: UUID) -> None:
    with transaction() as connection:
        connection.execute("UPDATE gakju.threads SET busy_until = NULL WHERE thread_id = %s", (thread_id,))


def list_threads(collection: str, *, limit: int, offset: int) -> list[ListedThread]:
    """The one used last comes first."""
    query = "SELECT * FROM gakju.threads WHERE collection = %s ORDER BY updated_at DESC LIMIT %s OFFSET %s"
    with transaction() as connection:
        cursor = connection.cursor(row_factory=class_row(ListedThread))
        return cursor.execute(query, (checked_collection(collection), limit, offset)).fetchall()


def find_thread(thread_id: UUID) -> ListedThread | None:
    with transaction() as connection:
        cursor = connection.cursor(row_factory=class_row(ListedThread))
        return cursor.execute("SELECT * FROM gakju.threads WHERE thread_id = %s", (thread_id,)).fetchone()


def unlist_thread(thread_id: UUID) -> None:
    with transaction() as connection:
        connection.execute("DELETE FROM gakju.threads WHERE thread_id = %s", (thread_id,))


def threads_run_by_a_server(limit: int) -> dict[str, dict[str, Any]]:
    """The newest threads on which LangGraph's API has started a run, each with the metadata of its last one."""
    with transaction() as connection:
        rows = connection.execute(
            """SELECT thread_id, metadata FROM (
                   SELECT DISTINCT ON (thread_id) thread_id, checkpoint_id, metadata FROM checkpoints
                   WHERE checkpoint_ns = '' AND metadata->>'source' = 'input' AND metadata ? 'assistant_id'
                   ORDER BY thread_id, checkpoint_id DESC) latest
               ORDER BY checkpoint_id DESC LIMIT %s""",
            (limit,),
        )
        return dict(rows)


def delete_checkpoints_of(run_ids: list[str]) -> None:
    """Their channel values may be shared with other checkpoints, and go when the thread does."""
    with transaction() as connection:
        connection.execute(
            """WITH gone AS (DELETE FROM checkpoints WHERE metadata->>'run_id' = ANY(%s)
                             RETURNING thread_id, checkpoint_ns, checkpoint_id)
               DELETE FROM checkpoint_writes WHERE (thread_id, checkpoint_ns, checkpoint_id) IN (SELECT * FROM gone)""",
            (run_ids,),
        )
