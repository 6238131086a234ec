"""LangGraph's checkpointer and store, in gakju's PostgreSQL. langgraph.json names both."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.postgres import AsyncPostgresStore, PostgresStore
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from tools.core.errors import DatabaseError
from tools.store.database.connection import TIMEOUTS, connection_url
from tools.store.database.locks import wait_for_lock
from tools.store.threads import delete_checkpoints_of

POOL_SIZE = 8
WAIT_SECONDS = 15  # for a connection, which covers a restart of the database
# LangGraph needs the last three.
CONNECTION_OPTIONS: dict[str, Any] = {**TIMEOUTS, "autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}

Pool = AsyncConnectionPool[psycopg.AsyncConnection[DictRow]]


class Checkpointer(AsyncPostgresSaver):
    def __init__(self, pool: Pool) -> None:
        super().__init__(pool)
        # Its lock guards a single connection. With a pool, it would make all runs write one after another.
        self.lock = cast(asyncio.Lock, asyncio.Semaphore(POOL_SIZE))

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        """The server needs this to roll a cancelled run back."""
        await asyncio.to_thread(delete_checkpoints_of, [str(run_id) for run_id in run_ids])


_kept: dict[asyncio.AbstractEventLoop, Checkpointer] = {}


@asynccontextmanager
async def open_checkpointer() -> AsyncIterator[Checkpointer]:
    try:
        if kept := _kept.get(asyncio.get_running_loop()):
            yield kept
        else:
            async with _open_pool(PostgresSaver) as pool:
                yield Checkpointer(pool)
    except psycopg.OperationalError:
        raise DatabaseError("Lost the connection to the database that holds the thread. Try again.") from None


@asynccontextmanager
async def keeping_checkpointer() -> AsyncIterator[None]:
    """For a server: meanwhile, every `open_checkpointer` on this event loop shares one pool."""
    loop = asyncio.get_running_loop()
    async with open_checkpointer() as _kept[loop]:
        try:
            yield
        finally:
            del _kept[loop]


@asynccontextmanager
async def open_store() -> AsyncIterator[AsyncPostgresStore]:
    async with _open_pool(PostgresStore) as pool:
        yield AsyncPostgresStore(pool)


@asynccontextmanager
async def _open_pool(owner: type[PostgresSaver | PostgresStore]) -> AsyncIterator[Pool]:
    async def check(connection: psycopg.AsyncConnection[DictRow]) -> None:
        try:
            await Pool.check_connection(connection)
        except psycopg.OperationalError:
            await pool.drain()  # the others are lost too, and the pool would wait longer after each
            raise

    await asyncio.to_thread(_make_tables, owner)
    async with Pool(
        _url_once_started,
        kwargs=CONNECTION_OPTIONS,
        min_size=1,
        max_size=POOL_SIZE,
        timeout=WAIT_SECONDS,
        check=check,
        open=False,
    ) as pool:
        yield pool


async def _url_once_started() -> str:
    """Asked for each new connection, so a private database that was stopped starts again."""
    return await asyncio.to_thread(connection_url)


def _make_tables(owner: type[PostgresSaver | PostgresStore]) -> None:
    with psycopg.Connection[DictRow].connect(connection_url(), **CONNECTION_OPTIONS) as connection:
        wait_for_lock(connection, "gakju.threads")
        owner(connection).setup()
