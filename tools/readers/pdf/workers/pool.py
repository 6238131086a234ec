"""Worker processes, the only place where PyMuPDF runs.

PyMuPDF is not thread-safe, and a bad file can crash or stall it. The workers are plain subprocesses and not
`multiprocessing`, which would either fork a threaded server or run the caller's main script again. loky does
neither, but one crash there fails every job in the pool, and its workers do not notice a killed parent.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

from tools.core.errors import InputError
from tools.core.workers.parent import cores, start_module

MAX_WORKERS = 8
IDLE_SECONDS = 60
EXIT_SECONDS = 2

# The name of a function in `tools.readers.pdf.workers.tasks`, and what it takes after the document.
Call = tuple[str, tuple[Any, ...]]


def worker_limit() -> int:
    return min(cores(), MAX_WORKERS)


class _Worker:
    """One worker process. It keeps its last document open, so that a file crosses the pipe once."""

    def __init__(self) -> None:
        self.holds: int | None = None
        self.process = start_module("tools.readers.pdf.workers.worker", stderr=subprocess.DEVNULL)

    def run(self, content: bytes, calls: list[Call]) -> list[Any]:
        assert self.process.stdin and self.process.stdout
        pickle.dump((None if self.holds == hash(content) else content, calls), self.process.stdin)
        self.process.stdin.flush()
        self.holds = hash(content)
        return [pickle.load(self.process.stdout) for _ in calls]

    def stop(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.communicate(timeout=EXIT_SECONDS)  # a worker leaves when its input closes
        self.process.kill()
        self.process.wait()


class _Pool:
    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(worker_limit(), thread_name_prefix="pdf")
        self.lock = threading.Lock()
        self.idle: list[_Worker] = []
        self.retirement: threading.Timer | None = None

    def run(self, content: bytes, calls: list[Call]) -> list[Any]:
        worker = self._take(hash(content))
        try:
            results = worker.run(content, calls)
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.process.kill()
            worker.process.communicate()
            raise InputError(
                "stopped the PDF reader or took it too long. Print it to a new PDF and try that."
            ) from None
        self._put_back(worker)
        for result in results:
            if isinstance(result, Exception):
                raise result
        return results

    def _take(self, document: int) -> _Worker:
        with self.lock:
            self.idle = [worker for worker in self.idle if worker.process.poll() is None]
            self.idle.sort(key=lambda worker: worker.holds == document)
            return self.idle.pop() if self.idle else _Worker()

    def _put_back(self, worker: _Worker) -> None:
        with self.lock:
            self.idle.append(worker)
            if self.retirement:
                self.retirement.cancel()
            self.retirement = threading.Timer(IDLE_SECONDS, self.stop_idle)
            self.retirement.daemon = True
            with contextlib.suppress(RuntimeError):  # no thread starts once Python is exiting, and none is needed
                self.retirement.start()

    def stop_idle(self) -> None:
        with self.lock:
            workers, self.idle = self.idle, []
        for worker in workers:
            worker.stop()


_pool = _Pool()


def _forget_workers() -> None:
    """Start an empty pool in a forked child, which must not use its parent's pipes."""
    global _pool
    _pool = _Pool()


def stop_workers() -> None:
    """End the workers that have nothing to do. The next call starts new ones."""
    _pool.stop_idle()


atexit.register(stop_workers)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_workers)


def run_batches(content: bytes, batches: Iterable[list[Call]], *, name: str, lanes: int) -> Iterator[Any]:
    """Run the calls on a PDF in workers, and yield their results in no fixed order.

    At most `lanes` batches are queued at once, so that other jobs get their turns.
    """
    running: set[Future[list[Any]]] = set()
    try:
        for batch in batches:
            if len(running) >= lanes:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (result for future in done for result in future.result())
            running.add(_pool.threads.submit(_pool.run, content, batch))
        yield from (result for future in running for result in future.result())
    except InputError as error:
        # A worker knows no file names: its messages are written to follow one.
        raise type(error)(f"{name} {error}", code=error.code) from None


def run_call(content: bytes, task: str, *arguments: Any, name: str) -> Any:
    (result,) = run_batches(content, [[(task, arguments)]], name=name, lanes=1)
    return result
