"""How many calls are open at once, in all the processes that share a GAKJU_HOME, such as a server's workers."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from tools.core.errors import ModelError
from tools.core.folders import make_shared_folder
from tools.core.settings import get_settings

Line = Literal["chat", "embeddings"]

CALLS_OF_ONE_JOB = 8
POLL_SECONDS = 0.05

# asyncio.Semaphore serves one event loop, and each thread that calls the blocking API has its own.
_lines: dict[Line, list[Future[None]]] = defaultdict(list)
_lock = threading.Lock()


def calls_of_one_job() -> int:
    """How many calls a job with many of them, such as enriching a document, starts side by side."""
    return get_settings().gakju_calls_at_once or CALLS_OF_ONE_JOB


@asynccontextmanager
async def slot(line: Line) -> AsyncIterator[None]:
    """Wait until fewer than GAKJU_CALLS_AT_ONCE calls of that kind are open. A killed process frees its slots."""
    settings = get_settings()
    if not (most := settings.gakju_calls_at_once):
        yield
        return
    folder = settings.gakju_home / "slots"
    async with _turn_in_this_process(line, most):
        # Whoever is next holds the gate, so a process with many calls cannot take each slot back as it frees it.
        gate = await _lock_one([folder / f"{line}-gate"])
        try:
            held = await _lock_one([folder / f"{line}-{number}" for number in range(most)])
        finally:
            await asyncio.shield(asyncio.to_thread(gate.release))
        try:
            yield
        finally:
            await asyncio.shield(asyncio.to_thread(held.release))


async def _lock_one(files: list[Path]) -> FileLock:
    while not (lock := await asyncio.to_thread(_first_free, files)):  # noqa: ASYNC110 - another process frees it
        await asyncio.sleep(POLL_SECONDS)
    return lock


def _first_free(files: list[Path]) -> FileLock | None:
    """A lock that a cancelled caller never receives is released when it is collected."""
    for file in files:
        lock = FileLock(file, thread_local=False)
        try:
            make_shared_folder(file.parent)
            lock.acquire(blocking=False)
        except Timeout:
            continue
        except OSError as error:
            raise ModelError(f"GAKJU_CALLS_AT_ONCE needs a writable GAKJU_HOME ({error.strerror}).") from None
        return lock
    return None


@asynccontextmanager
async def _turn_in_this_process(line: Line, most: int) -> AsyncIterator[None]:
    """In order of arrival."""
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
