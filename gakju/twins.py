"""Blocking twins of async functions. They share one event loop in a thread, so they also work inside a notebook."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import cache, wraps
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def blocking(function: Callable[Arguments, Coroutine[Any, Any, Result]]) -> Callable[Arguments, Result]:
    @wraps(function)
    def twin(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        future = asyncio.run_coroutine_threadsafe(function(*args, **kwargs), _loop())
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    return twin


def blocking_iterator(function: Callable[Arguments, AsyncIterator[Result]]) -> Callable[Arguments, Iterator[Result]]:
    @wraps(function)
    def twin(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Iterator[Result]:
        items: SimpleQueue[tuple[Result] | None] = SimpleQueue()

        async def pump() -> None:
            try:
                async for item in function(*args, **kwargs):
                    items.put((item,))
            finally:
                items.put(None)

        future = asyncio.run_coroutine_threadsafe(pump(), _loop())
        try:
            while item := items.get():
                yield item[0]
            future.result()
        finally:
            future.cancel()

    return twin


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gakju", daemon=True).start()
    return loop
