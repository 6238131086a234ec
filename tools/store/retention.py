"""Erasing what users have said: when they delete a thread, and when it is old.

Who asked, when, what was cited and whether it helped are kept, so the audit trail and the counts stay whole.
"""

import datetime
from collections.abc import Sequence

from tools.store.checkpoints import delete_checkpoints, langgraph_transaction
from tools.store.database.connection import transaction
from tools.store.feedback import erase_feedback

THREADS_AT_ONCE = 200
DELETED_ROWS_STAY = datetime.timedelta(days=1)


def erase_threads(thread_ids: Sequence[str]) -> None:
    """Delete the threads' checkpoints, titles, feedback comments and audited questions."""
    ids = list(thread_ids)
    erase_feedback("thread_id = ANY(%s)", ids)
    with langgraph_transaction() as connection:
        connection.execute("UPDATE gakju.threads SET title = NULL, deleted_at = now() WHERE thread_id = ANY(%s)", [ids])
        query = "UPDATE gakju.audit SET question = NULL WHERE thread_id = ANY(%s) AND question IS NOT NULL"
        connection.execute(query, [ids])
        delete_checkpoints(connection, ids)


def erase_older_than(age: datetime.timedelta) -> None:
    """Erase the threads that nobody has used for so long, and all questions and comments that are so old."""
    unused = """deleted_at IS NULL AND updated_at < now() - %s AND (busy_until IS NULL OR busy_until < now())"""
    while old := _thread_ids(unused, age):
        erase_threads(old)
    erase_feedback("updated_at < now() - %s", age)
    with transaction() as connection:
        connection.execute(
            "UPDATE gakju.audit SET question = NULL WHERE at < now() - %s AND question IS NOT NULL", [age]
        )


def finish_deletions() -> None:
    """Erase what a run wrote after its thread was deleted, and forget the threads that were deleted long ago."""
    written_again = "deleted_at IS NOT NULL AND EXISTS (SELECT FROM checkpoints c WHERE c.thread_id = t.thread_id)"
    while late := _thread_ids(written_again):
        erase_threads(late)
    with transaction() as connection:
        connection.execute("DELETE FROM gakju.threads WHERE deleted_at < now() - %s", [DELETED_ROWS_STAY])


def threads_deleted_within(age: datetime.timedelta) -> dict[str, str]:
    """Each with its owner."""
    with transaction() as connection:
        return dict(
            connection.execute("SELECT thread_id, owner FROM gakju.threads WHERE deleted_at > now() - %s", [age])
        )


def _thread_ids(condition: str, *values: object) -> list[str]:
    query = f"SELECT thread_id FROM gakju.threads t WHERE {condition} LIMIT %s"
    with langgraph_transaction() as connection:
        return [thread_id for (thread_id,) in connection.execute(query, [*values, THREADS_AT_ONCE])]
