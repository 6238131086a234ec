"""Work that only one process may do at a time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from tools.store.connection import transaction

POLL_SECONDS = 0.05


@contextmanager
def taking_turns(name: str) -> Iterator[None]:
    """Polls instead of waiting in a statement, which CREATE INDEX CONCURRENTLY in the holder would wait for in turn."""
    with transaction() as connection:
        while connection.execute("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [name]).fetchone() != (
            True,
        ):
            time.sleep(POLL_SECONDS)
        yield
