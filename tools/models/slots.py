"""How many calls a process has open at once."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from typing import Literal

from tools.core.settings import get_settings

Line = Literal["chat", "embeddings"]

CALLS_OF_ONE_JOB = 8

# asyncio.Semaphore serves one event loop, and each thread that calls the blocking API has its own.
_lines: dict[Line, list[Future[None]]] = defaultdict(list)
_lock = threading.Lock()


def calls_of_one_job() -> int:
    """How many calls a job with many of them, such as enriching a document, starts side by side."""
    return get_settings().gakju_calls_at_once or CALLS_OF_ONE_JOB


@asynccontextmanager
async def slot(line: Line) -> AsyncIterator[None]:
    """Wait, in order of arrival, until fewer than GAKJU_CALLS_AT_ONCE calls of that kind are open."""
    if not (most := get_settings().gakju_calls_at_once):
        yield
        return
    turn: Future[None] = Future()
    try:
        with _lock:
            _lines[line].append(turn)
            _admit(_lines[line][:most])
        await asyncio.wrap_future(turn)
        yield
    finally:
        with _lock:
            _lines[line].remove(turn)
            _admit(_lines[line][:most])


def _admit(turns: list[Future[None]]) -> None:
    for turn in turns:
        if not turn.done() and turn.set_running_or_notify_cancel():
            turn.set_result(None)
