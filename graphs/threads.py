"""LangGraph's checkpointer and store in gakju's PostgreSQL, which langgraph.json names, and the claim on a thread.

Both are LangGraph's blocking classes, run in threads on the store's own pool. So they report errors and reconnect as
the store does, and work on any event loop: async psycopg refuses the default one of Windows.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore
from psycopg import Cursor
from psycopg.rows import DictRow, dict_row

from tools.core.errors import BusyError, DatabaseError, GakjuError
from tools.store import checkpoints, threads
from tools.store.database.address import Address, configured_address

POLL_SECONDS = 0.1
WAIT_SECONDS = 300  # for the turn before, where a caller waits at all
NOT_METADATA = re.compile(r"checkpoint_(ns|id)|langgraph_(request_id|auth_.*)")


class _OnThePool:
    """Gives LangGraph's class a transaction of the store for each call, in place of a connection of its own."""

    def __init__(self) -> None:
        cast(Any, super()).__init__(None)

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Cursor[DictRow]]:
        with checkpoints.langgraph_transaction() as connection:
            yield connection.cursor(binary=True, row_factory=dict_row)


class Store(_OnThePool, PostgresStore):
    pass


class Checkpointer(_OnThePool, PostgresSaver):
    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, config)

    async def alist(self, config: RunnableConfig | None, **options: Any) -> AsyncIterator[CheckpointTuple]:
        for found in await asyncio.to_thread(list, self.list(config, **options)):
            yield found

    async def aput(self, *args: Any, **options: Any) -> RunnableConfig:
        return await asyncio.to_thread(self.put, *args, **options)

    async def aput_writes(self, *args: Any, **options: Any) -> None:
        await asyncio.to_thread(self.put_writes, *args, **options)

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        """The server needs this to roll a cancelled run back."""
        await asyncio.to_thread(checkpoints.delete_checkpoints_of, [str(run_id) for run_id in run_ids])

    async def aprune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        for thread_id in map(str, thread_ids):
            if strategy == "keep_latest":
                await asyncio.to_thread(checkpoints.trim_checkpoints, thread_id, 1)
            else:
                await self.adelete_thread(thread_id)


class RunCheckpointer(Checkpointer):
    """For a run of LangGraph's server that a worker makes. It adds the metadata that the server would."""

    async def aput(self, config: RunnableConfig, checkpoint: Any, metadata: Any, versions: Any) -> RunnableConfig:
        settings = {name: value for name, value in config["configurable"].items() if not name.startswith("__")}
        known = settings | config.get("metadata", {}) | metadata
        kept = {name: value for name, value in known.items() if not NOT_METADATA.fullmatch(name)}
        return await super().aput(config, checkpoint, kept, versions)


def make_tables() -> None:
    """Make LangGraph's tables, or bring them up to date, once for each database."""
    _make_tables_in(configured_address())


@cache
def _make_tables_in(address: Address) -> None:
    with checkpoints.set_up_transaction() as connection:
        for kind in (PostgresSaver, PostgresStore):
            owner = kind(cast(Any, connection))
            # A transaction allows no such index, and a new table has no writers to make way for.
            owner.MIGRATIONS = [script.replace(" CONCURRENTLY", "") for script in kind.MIGRATIONS]
            owner.setup()


@asynccontextmanager
async def open_checkpointer() -> AsyncIterator[Checkpointer]:
    await asyncio.to_thread(make_tables)
    yield Checkpointer()


@asynccontextmanager
async def open_store() -> AsyncIterator[Store]:
    await asyncio.to_thread(make_tables)
    yield Store()


@asynccontextmanager
async def claiming(thread_id: str, *, waits: bool = False) -> AsyncIterator[None]:
    """Keep every other process and task out of the thread.

    Two runs at once would each go on from the same checkpoint, and one of the two turns would be lost.
    """
    deadline = time.monotonic() + (WAIT_SECONDS if waits else 0)
    while not await _claim(thread_id):
        if time.monotonic() >= deadline:
            raise BusyError(threads.STILL_ANSWERING)
        await asyncio.sleep(POLL_SECONDS)
    renewing = asyncio.create_task(_keep_renewing(thread_id))
    try:
        yield
    finally:
        renewing.cancel()
        with suppress(DatabaseError):  # the claim runs out by itself, and the run reports its own error
            await asyncio.to_thread(threads.release_thread, thread_id)


async def _claim(thread_id: str) -> bool:
    """A claim that is made just as its run is cancelled would keep the next run waiting until it ran out."""
    attempt = asyncio.create_task(asyncio.to_thread(threads.claim_thread, thread_id))
    try:
        return await asyncio.shield(attempt)
    except asyncio.CancelledError:
        with suppress(GakjuError):
            if await attempt:
                await asyncio.to_thread(threads.release_thread, thread_id)
        raise


async def _keep_renewing(thread_id: str) -> None:
    while True:
        await asyncio.sleep(threads.LEASE.total_seconds() / 3)
        with suppress(DatabaseError):  # the run reports a database that stays away
            await asyncio.to_thread(threads.renew_claim, thread_id)
