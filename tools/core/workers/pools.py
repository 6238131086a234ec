"""A server's workers: some that answer, and one that reads documents with what CPU the others leave."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

import psutil

from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.core.users import User, acting_as, current_user
from tools.core.workers.parent import Emit, Worker, cores

logger = logging.getLogger(__name__)

Work = Literal["answers", "documents"]
Result = TypeVar("Result")

MOST_BY_DEFAULT = 4  # the server's own process cannot keep more of them busy
MEMORY_FOR_EACH = 1_500_000_000  # three times a worker's size, which leaves room for the server and PostgreSQL
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
DOCUMENTS_NICENESS = 5  # a quarter of a core that it shares with a worker that answers


class Pool:
    """Workers that have each run `prepare`. One that has ended is replaced when the next job comes."""

    def __init__(self, size: int, prepare: Callable[[], None], *, niceness: int = 0) -> None:
        self._prepare, self._niceness = prepare, niceness
        # A relative path would mean another folder to a worker that starts after the server has left the user's.
        settings = get_settings()
        self._env = {name.upper(): str(value) for name, value in settings if isinstance(value, Path)}
        self._env["GAKJU_LOCAL_EMBEDDING_MODEL"] = settings.gakju_local_embedding_model
        self._preparations: dict[Worker, Callable[[], None]] = dict(self._started() for _ in range(size))

    def least_busy(self) -> Worker:
        """Of those that are ready, if any is."""
        for ended in [worker for worker in self._preparations if not worker.is_alive]:
            logger.error("The worker process %d has ended, and another is started.", ended.pid)
            del self._preparations[ended]
            self._preparations.update([self._started()])
        return min(self._preparations, key=lambda worker: (not worker.has_replied, worker.jobs))

    def wait_until_ready(self) -> None:
        """Call it once. Raises what `prepare` raised."""
        for wait in self._preparations.values():
            wait()

    def stop(self) -> None:
        for worker in self._preparations:
            worker.stop()

    def _started(self) -> tuple[Worker, Callable[[], None]]:
        worker = Worker(niceness=self._niceness, env=self._env)
        return worker, worker.submit(self._prepare)


_pools: dict[Work, Pool] = {}


def usable_memory() -> int:
    """The machine's bytes, or its container's."""
    memory = psutil.virtual_memory().total
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no such file, or no limit in it
            memory = min(memory, int(Path(file).read_text()))
    return int(memory)


def default_size() -> int:
    """A worker that answers for each core, as far as the memory goes. None where that would be only one."""
    size = min(cores(), MOST_BY_DEFAULT, usable_memory() // MEMORY_FOR_EACH)
    return size if size > 1 else 0


@contextmanager
def using_workers(sizes: Mapping[Work, int], prepare: Callable[[], None]) -> Iterator[Mapping[Work, Pool]]:
    """Within this block, those kinds of work leave this process."""
    try:
        for work, size in sizes.items():
            if size:
                _pools[work] = Pool(size, prepare, niceness=DOCUMENTS_NICENESS if work == "documents" else 0)
        yield _pools
    finally:
        while _pools:
            _pools.popitem()[1].stop()


def has_workers(work: Work) -> bool:
    return work in _pools


def stream_from_worker(
    work: Work, user: User | None, function: Callable[..., Awaitable[None]], *arguments: Any
) -> AsyncGenerator[Any]:
    """What `function(emit, *arguments)` emits in a worker, where it has only that user's rights."""
    return _pools[work].least_busy().stream(_as_user, user, function, arguments)


async def in_background(
    function: Callable[..., Awaitable[Result]], *arguments: Any, progress: OnProgress = ignore_progress, **options: Any
) -> Result:
    """Await a function that takes `progress`: in the worker for documents if there is one, and otherwise here."""
    if not has_workers("documents"):
        return await function(*arguments, progress=progress, **options)
    events = stream_from_worker("documents", current_user(), _with_progress, function, arguments, options)
    async with aclosing(events):
        async for event in events:
            if isinstance(event, Progress):
                progress(event)
            else:
                result: Result = event
    return result


async def _as_user(emit: Emit, user: User | None, function: Callable[..., Awaitable[None]], arguments: Any) -> None:
    with acting_as(user):
        await function(emit, *arguments)


async def _with_progress(emit: Emit, function: Callable[..., Awaitable[object]], arguments: Any, options: Any) -> None:
    emit(await function(*arguments, progress=emit, **options))
