"""Conversations kept in PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from tools.errors import DatabaseError
from tools.store.connection import connection_url
from tools.store.turns import taking_turns


@asynccontextmanager
async def open_checkpointer() -> AsyncIterator[AsyncPostgresSaver]:
    try:
        async with AsyncPostgresSaver.from_conn_string(await asyncio.to_thread(_prepared_url)) as checkpointer:
            yield checkpointer
    except psycopg.OperationalError:
        raise DatabaseError("Lost the connection to the database that holds the thread. Try again.") from None


def _prepared_url() -> str:
    url = connection_url()
    with taking_turns("gakju.threads"), PostgresSaver.from_conn_string(url) as checkpointer:
        checkpointer.setup()
    return url
