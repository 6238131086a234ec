"""What each instance does every few seconds: retention, finishing deletions, and freeing the dev server's memory."""

import asyncio
import datetime
import logging
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from importlib import import_module

from langgraph_sdk import get_client
from langgraph_sdk.errors import NotFoundError

from gakju.server.bodies import UUID
from gakju.server.hosts import on_aegra, on_dev_server
from tools.core.errors import DatabaseError
from tools.core.settings import get_settings
from tools.store import retention

logger = logging.getLogger(__name__)

EVERY_SECONDS = 10
PAGE = 500


@asynccontextmanager
async def keeping_up() -> AsyncIterator[None]:
    chores = [_sweep_for_ever]
    if on_dev_server():
        from gakju.server import dev_server

        await dev_server.mend()
        chores.append(dev_server.free_memory_for_ever)
    tasks = [asyncio.create_task(chore()) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _sweep_for_ever() -> None:
    swept_at = time.monotonic() - retention.DELETED_ROWS_STAY.total_seconds()
    while True:
        started = time.monotonic()
        try:
            await _unlist(await asyncio.to_thread(_sweep, swept_at))
            swept_at = started
        except DatabaseError as error:
            logger.error("Old and deleted threads were not erased, and will be tried again. %s", error)
        except Exception:
            logger.exception("Old and deleted threads were not erased, and will be tried again.")
        await asyncio.sleep(EVERY_SECONDS)


def _sweep(swept_at: float) -> dict[str, str]:
    """Erase what is due. Returns the threads that any instance has deleted since the last sweep, with their owners."""
    if days := get_settings().gakju_retention_days:
        retention.erase_older_than(datetime.timedelta(days))
    retention.finish_deletions()
    return retention.threads_deleted_within(datetime.timedelta(seconds=time.monotonic() - swept_at + EVERY_SECONDS))


async def _unlist(deleted: Mapping[str, str]) -> None:
    """Take threads out of the server's own lists, whose runs hold the questions too."""
    if on_aegra():  # which has no client in process
        for thread_id, owner in deleted.items():
            await import_module("aegra_api.services.run_cleanup").delete_thread_by_id(thread_id, owner)
        return
    ids = [thread_id for thread_id in deleted if UUID.fullmatch(thread_id)]  # the command takes any name
    async with get_client(api_key=None) as client:  # with no URL, it calls this server in process
        for start in range(0, len(ids), PAGE):
            for thread in await client.threads.search(ids=ids[start : start + PAGE], limit=PAGE, select=["thread_id"]):
                with suppress(NotFoundError):
                    await client.threads.delete(thread["thread_id"])
