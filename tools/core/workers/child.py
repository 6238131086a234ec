"""What a worker process runs. It ends when its parent's pipe closes, however the parent ended."""

import asyncio
import gc
import inspect
import os
import pickle
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, BinaryIO, Literal

# A job's number and its pickled function and arguments, or None to cancel it.
Request = tuple[int, bytes | None]
Kind = Literal["event", "result", "error"]

THREADS = 32  # for blocking calls, which mostly wait


class _Jobs:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies, self._writing = replies, threading.Lock()
        self._tasks: dict[int, asyncio.Task[Any]] = {}

    def take(self, number: int, job: bytes | None) -> None:
        if job is not None:
            self._tasks[number] = asyncio.create_task(self._run(number, job))
            self._tasks[number].add_done_callback(partial(self._end, number))
        elif task := self._tasks.get(number):
            task.cancel()

    async def _run(self, number: int, job: bytes) -> Any:
        function, arguments = pickle.loads(job)
        if inspect.iscoroutinefunction(function):
            return await function(partial(self._send, number, "event"), *arguments)
        return function(*arguments)

    def _end(self, number: int, task: asyncio.Task[Any]) -> None:
        del self._tasks[number]
        try:
            self._send(number, "result", task.result())
        except (Exception, asyncio.CancelledError) as error:  # noqa: BLE001 (raised again in the parent)
            self._send(number, "error", (_portable(error), traceback.format_exc()))

    def _send(self, number: int, kind: Kind, value: object) -> None:
        reply = pickle.dumps((number, kind, pickle.dumps(value)))
        try:
            with self._writing:
                self._replies.write(reply)
                self._replies.flush()
        except OSError:
            os._exit(0)


def _portable(error: BaseException) -> BaseException:
    """The error itself if it survives pickling, and otherwise one with its words."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:  # noqa: BLE001 (its constructor may raise anything)
        return RuntimeError(f"{type(error).__name__}: {error}")
    return error


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    loop, jobs = asyncio.new_event_loop(), _Jobs(replies)
    loop.set_default_executor(ThreadPoolExecutor(THREADS))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    while True:
        try:
            loop.call_soon_threadsafe(jobs.take, *pickle.load(requests))
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)  # nothing to save, and unloading Kiwi is slow


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    gc.set_threshold(100_000)  # imports make a great many objects that live on
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the pipe
    serve(sys.stdin.buffer, pipe)
