"""A worker process, as its parent sees it.

It is a plain subprocess. `multiprocessing` would either fork a threaded server or run the caller's main script again,
and its pools can neither stream, nor cancel a job that has begun, nor outlive one worker's death.
"""

import asyncio
import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from tools.core.errors import WorkerError
from tools.core.workers.child import Kind, Request

Result = TypeVar("Result")
Emit = Callable[[Any], None]
Reply = tuple[Kind, bytes] | None  # None if the process has ended

CANCEL_SECONDS = 10
PACKAGES = Path(__file__).parents[3]


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_module(
    module: str, *arguments: str, stderr: int | None = None, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Run one of gakju's modules in a new Python, with a pipe each way. `env` adds to the environment."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={**os.environ, **(env or {}), "PYTHONPATH": os.pathsep.join(filter(None, [*sys.path, str(PACKAGES)]))},
        process_group=0,  # Ctrl-C is for the parent to handle
    )


class Worker:
    """Runs functions of gakju's modules, many at once. What they raise is raised here."""

    def __init__(self, *, niceness: int = 0, env: Mapping[str, str] | None = None) -> None:
        self._process = start_module("tools.core.workers.child", str(niceness), env=env)
        self._requests = SimpleQueue[Request | None]()
        self._listeners: dict[int, Callable[[Reply], object]] = {}
        self._numbers, self._lock = itertools.count(), threading.Lock()
        self.pid, self.is_alive, self.has_replied = self._process.pid, True, False
        for pump in (self._write, self._read):  # so that no caller waits on a full pipe
            threading.Thread(target=pump, name="worker pipe", daemon=True).start()

    @property
    def jobs(self) -> int:
        return len(self._listeners)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        """Start a blocking function, which has the worker to itself. Returns a function that waits for its result."""
        replies = SimpleQueue[Reply]()
        self._start(function, arguments, replies.put)
        return lambda: self._opened(replies.get())

    async def stream(self, function: Callable[..., Awaitable[None]], *arguments: Any) -> AsyncGenerator[Any]:
        """Run `await function(emit, *arguments)`, and yield what it emits from any thread.

        Leaving early cancels it, and waits until it has stopped, so that it writes nothing afterwards.
        """
        loop, replies = asyncio.get_running_loop(), asyncio.Queue[Reply]()
        number = self._start(function, arguments, lambda reply: loop.call_soon_threadsafe(replies.put_nowait, reply))
        try:
            while _is_event(reply := await replies.get()):
                yield self._opened(reply)
        except BaseException:
            self._requests.put((number, None))
            with suppress(TimeoutError):
                async with asyncio.timeout(CANCEL_SECONDS):
                    while _is_event(await replies.get()):
                        pass
            raise
        self._opened(reply)

    def stop(self) -> None:
        """Its jobs fail with WorkerError."""
        self._process.kill()

    def _start(self, function: object, arguments: object, listener: Callable[[Reply], object]) -> int:
        job, number = pickle.dumps((function, arguments)), next(self._numbers)
        with self._lock:
            if self.is_alive:
                self._listeners[number] = listener
                self._requests.put((number, job))
            else:
                listener(None)
        return number

    def _opened(self, reply: Reply) -> Any:
        if reply is None:
            raise WorkerError(
                f"A worker process ended (status {self._process.returncode}), perhaps for lack of memory. Try again."
            )
        value = pickle.loads(reply[1])
        if reply[0] == "error":
            raise value[0] from RuntimeError(f"In the worker process:\n{value[1]}")
        return value

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # `_read` tells the jobs that the process has ended
            while request := self._requests.get():
                pipe.write(pickle.dumps(request))
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                number, kind, value = pickle.load(pipe)
                self.has_replied = True
                # A cancelled job's thread may go on emitting after the job has ended.
                if listener := self._listeners.get(number) if kind == "event" else self._listeners.pop(number):
                    _tell(listener, (kind, value))
        self._process.kill()
        self._process.wait()
        with self._lock:
            self.is_alive = False
        self._requests.put(None)
        while self._listeners:
            _tell(self._listeners.popitem()[1], None)


def _is_event(reply: Reply) -> bool:
    return reply is not None and reply[0] == "event"


def _tell(listener: Callable[[Reply], object], reply: Reply) -> None:
    with suppress(RuntimeError):  # its event loop has closed
        listener(reply)
