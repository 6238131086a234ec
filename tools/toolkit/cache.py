"""Work that is too large for a checkpoint, kept in this process. Whatever is not here can be made again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

MAX_CACHED_PAGES = 4_000


class PageCache(Generic[Value]):
    """Drops the least recently used values once they cover too many pages. The newest always stays."""

    def __init__(self, count_pages: Callable[[Value], int], max_pages: int = MAX_CACHED_PAGES) -> None:
        self._count_pages = count_pages
        self._max_pages = max_pages
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
                return self._values[key]
        value = make()  # outside the lock, so that a long PDF holds up no other job
        with self._lock:
            self._values[key] = value
            while len(self._values) > 1 and sum(map(self._count_pages, self._values.values())) > self._max_pages:
                self._values.popitem(last=False)
        return value

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)
