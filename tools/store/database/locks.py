"""Work that only one process may do at a time."""

import time

from psycopg import Connection
from psycopg.rows import DictRow

POLL_SECONDS = 0.05
TRY_LOCK = "SELECT WHERE pg_try_advisory_lock(hashtextextended(%s, 0))"


def wait_for_lock(connection: Connection[DictRow], name: str) -> None:
    """It is held until the connection, which must be in autocommit, is closed.

    It polls, because CREATE INDEX CONCURRENTLY in the holder waits for every statement that is under way.
    """
    while not connection.execute(TRY_LOCK, [name]).rowcount:
        time.sleep(POLL_SECONDS)
