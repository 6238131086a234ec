"""Mends for LangGraph's dev server, which keeps its lists of threads and runs in memory and saves them to a file.

This is the one module that reaches into that runtime, whose version pyproject.toml pins. Other servers never import it.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from langgraph_runtime_inmem.database import GLOBAL_RETRY_COUNTER, GLOBAL_STORE
from langgraph_runtime_inmem.inmem_stream import get_stream_manager
from langgraph_runtime_inmem.ops import Runs, Threads
from langgraph_sdk import get_client
from starlette.exceptions import HTTPException

from gakju.server.auth import OWNER
from gakju.server.tool_names import mend_tool_names
from graphs.threads import Checkpointer
from graphs.worker_runs import clients_modes
from tools.core.users import OPERATOR
from tools.store.checkpoints import threads_run_by_a_server

logger = logging.getLogger(__name__)

MOST_RELISTED = 1_000
POLL_SECONDS = 0.5  # the runtime's own
FREE_EVERY_SECONDS = 10
FINISHED_RUNS_KEPT = 200
THREADS_WITH_VALUES = 100
VALUES_DROPPED: dict[str, Any] = {}  # a thread that has had no run has None
INTERNAL = re.compile(r"__|branch:|join:")  # channels that are no part of a graph's state
# A checkpoint's metadata is its thread's, with these added for the run.
OF_THE_RUN = re.compile(r"step|source|parents|run_id|run_attempt|thread_id|user_id|created_by|langgraph_.*")


async def mend() -> None:
    """Apply every mend, when the server starts."""
    Threads.delete = partial(_delete_in_turn, Threads.delete, asyncio.Lock())
    Threads.get = partial(_get_with_values, Threads.get)
    is_awaited = asyncio.Event()
    Runs.Stream.join = partial(_join_and_wake, Runs.Stream.join, is_awaited)
    Runs.next = partial(_next_once_woken, Runs.next, is_awaited)
    for saved in (GLOBAL_STORE, GLOBAL_RETRY_COUNTER._counters):
        saved.sync = partial(save_or_log, saved.sync)
    mend_tool_names()
    await _relist_forgotten_threads()
    for made in (*GLOBAL_STORE["threads"], *GLOBAL_STORE["crons"]):  # before there were users
        made["metadata"].setdefault(OWNER, OPERATOR)


def save_or_log(save: Callable[[], None]) -> None:
    """The thread that saves the lists dies at its first error: a full disk, or a list that changes while it is read."""
    try:
        save()
    except (OSError, RuntimeError) as error:
        logger.error("The lists of threads and runs were not saved: %s. It is tried again in ten seconds.", error)


async def free_memory_for_ever() -> None:
    while True:
        await asyncio.sleep(FREE_EVERY_SECONDS)
        free_memory()


def free_memory() -> None:
    """Forget old runs, and old threads' copies of their state. The runtime would keep both for ever."""
    runs = GLOBAL_STORE["runs"]
    finished = [run for run in runs if run["status"] not in ("pending", "running")]
    old = {run["run_id"] for run in sorted(finished, key=_updated_at)[:-FINISHED_RUNS_KEPT]}
    runs[:] = [run for run in runs if run["run_id"] not in old]
    for thread in sorted(GLOBAL_STORE["threads"], key=_updated_at)[:-THREADS_WITH_VALUES]:
        if thread.get("values") and thread["status"] != "busy":
            thread["values"] = VALUES_DROPPED.copy()

    kept, streams = {run["run_id"] for run in runs}, get_stream_manager()
    for by_run in (GLOBAL_RETRY_COUNTER._counters, GLOBAL_RETRY_COUNTER._locks):
        for run_id in by_run.keys() - kept:
            del by_run[run_id]
    for by_thread in (streams.queues, streams.control_queues, streams.control_keys, streams.message_stores):
        has_listeners = by_thread is streams.queues or by_thread is streams.control_queues
        for thread_id, by_run in list(by_thread.items()):
            for run_id in by_run.keys() - kept:
                if not (has_listeners and by_run[run_id]):  # a client subscribes before its run is listed
                    del by_run[run_id]
            if not by_run:
                del by_thread[thread_id]


def _updated_at(listed: dict[str, Any]) -> Any:
    return listed["updated_at"]


def _join_and_wake(join: Any, is_awaited: asyncio.Event, *args: Any, **options: Any) -> Any:
    """A run that no one listens to yet waits for the poll, so that a client who joins it at once misses nothing."""
    is_awaited.set()
    return join(*args, **options)


async def _next_once_woken(take: Any, is_awaited: asyncio.Event, wait: bool, limit: int = 1) -> AsyncIterator[Any]:
    """An idle queue would sleep, and then take only the runs that were made before it fell asleep."""
    if wait:
        with suppress(TimeoutError):
            await asyncio.wait_for(is_awaited.wait(), POLL_SECONDS)
    is_awaited.clear()
    async for run, attempt in take(wait=False, limit=limit):
        clients_modes.set(run["kwargs"]["stream_mode"])  # the queue now makes the run's task, which copies it
        yield run, attempt


async def _delete_in_turn(delete: Any, turn: asyncio.Lock, conn: Any, thread_id: UUID | str, ctx: Any = None) -> Any:
    """The runtime finds a thread's place in the list, awaits, and removes whichever thread is in that place by then.

    Only a deletion moves threads, so one at a time is safe. Each stateless run ends with one.
    """
    async with turn:
        if not GLOBAL_STORE["threads"]:  # where the runtime would fail on an unset variable
            raise HTTPException(404, f"Thread with ID {thread_id} not found")
        return await delete(conn, thread_id, ctx)


async def _get_with_values(get: Any, conn: Any, thread_id: UUID, *args: Any, **options: Any) -> AsyncIterator[Any]:
    """Give a thread back the values that `free_memory` dropped."""
    thread = await anext(await get(conn, thread_id, *args, **options))
    if thread.get("values") == VALUES_DROPPED:
        checkpoint = await Checkpointer().aget({"configurable": {"thread_id": str(thread_id)}})
        channels = checkpoint["channel_values"] if checkpoint else {}
        thread = thread | {"values": {name: channels[name] for name in channels if not INTERNAL.match(name)}}

    async def found() -> AsyncIterator[Any]:
        yield thread

    return found()


async def _relist_forgotten_threads() -> None:
    """The list is saved every ten seconds, so a crash loses the newest threads. Their checkpoints remain."""
    stored = await asyncio.to_thread(threads_run_by_a_server, MOST_RELISTED)
    listed = {str(thread["thread_id"]) for thread in GLOBAL_STORE["threads"]}
    async with get_client(api_key=None) as client:  # with no URL, it calls this server in process
        for thread_id, metadata in reversed(stored.items()):
            if thread_id not in listed:
                own = {key: value for key, value in metadata.items() if not OF_THE_RUN.fullmatch(key)}
                await client.threads.create(thread_id=thread_id, metadata=own, if_exists="do_nothing")
