"""Each thread's owner, and the page's list of threads. What was said in them is in LangGraph's checkpoints."""

import datetime

from psycopg.rows import class_row
from pydantic import BaseModel

from tools.core.errors import NotFoundError
from tools.core.users import OPERATOR, current_user
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection

LEASE = datetime.timedelta(seconds=15)
NO_SUCH_THREAD = "There is no such thread. GET /api/threads lists yours."
STILL_ANSWERING = "This thread is still answering its last question. Wait for that answer, or start another."

# A condition on gakju.threads, whose value is `_whose()`.
_IS_OWN = "(%(owners)s::text[] IS NULL OR t.owner = ANY(%(owners)s))"


class ListedThread(BaseModel):
    """`title` is its first question."""

    thread_id: str
    collection: str
    title: str
    updated_at: datetime.datetime


def use_thread(thread_id: str) -> str:
    """Note that the current user is using the thread, which is theirs if it is new. Returns its owner.

    Another user's thread is reported as one that does not exist.
    """
    with transaction() as connection:
        row = connection.execute(
            f"""INSERT INTO gakju.threads AS t (thread_id, owner) VALUES (%(id)s, %(user)s)
                ON CONFLICT (thread_id) DO UPDATE SET updated_at = excluded.updated_at, deleted_at = NULL
                WHERE {_IS_OWN} RETURNING owner""",
            _whose() | {"id": thread_id},
        ).fetchone()
    if row is None:
        raise NotFoundError(NO_SUCH_THREAD)
    return str(row[0])


def is_own_thread(thread_id: str) -> bool:
    query = f"SELECT FROM gakju.threads t WHERE thread_id = %(id)s AND {_IS_OWN} AND deleted_at IS NULL"
    with transaction() as connection:
        return bool(connection.execute(query, _whose() | {"id": thread_id}).rowcount)


def claim_thread(thread_id: str) -> bool:
    """Hold the thread for LEASE. False if some process is answering in it."""
    use_thread(thread_id)
    with transaction() as connection:
        claimed = connection.execute(
            """UPDATE gakju.threads SET busy_until = now() + %s
               WHERE thread_id = %s AND (busy_until IS NULL OR busy_until < now())""",
            (LEASE, thread_id),
        )
        return bool(claimed.rowcount)


def renew_claim(thread_id: str) -> None:
    with transaction() as connection:
        query = "UPDATE gakju.threads SET busy_until = now() + %s WHERE thread_id = %s AND busy_until IS NOT NULL"
        connection.execute(query, (LEASE, thread_id))


def release_thread(thread_id: str) -> None:
    with transaction() as connection:
        connection.execute("UPDATE gakju.threads SET busy_until = NULL WHERE thread_id = %s", (thread_id,))


def list_thread(thread_id: str, *, collection: str, title: str) -> None:
    """Put the thread in its owner's list, unless it is there already."""
    with transaction() as connection:
        query = "UPDATE gakju.threads SET collection = %s, title = %s WHERE thread_id = %s AND title IS NULL"
        connection.execute(query, (checked_collection(collection), title, thread_id))


def list_threads(collection: str, *, limit: int, offset: int) -> list[ListedThread]:
    """The current user's listed threads, the one used last first."""
    condition = "collection = %(collection)s ORDER BY updated_at DESC LIMIT %(limit)s OFFSET %(offset)s"
    return _listed(condition, collection=checked_collection(collection), limit=limit, offset=offset)


def find_thread(thread_id: str) -> ListedThread | None:
    return next(iter(_listed("thread_id = %(id)s", id=thread_id)), None)


def _listed(condition: str, **values: object) -> list[ListedThread]:
    query = f"SELECT * FROM gakju.threads t WHERE title IS NOT NULL AND {_IS_OWN} AND {condition}"
    with transaction() as connection:
        return connection.cursor(row_factory=class_row(ListedThread)).execute(query, _whose() | values).fetchall()


def _whose() -> dict[str, object]:
    user = current_user()
    return {"user": user.name if user else OPERATOR, "owners": user and user.owners}
