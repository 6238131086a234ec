"""In-memory caches of one process. They hold only values that can be made again."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class BoundedCache(Generic[Value]):
    """A thread-safe LRU cache. The weights of its values add up to at most `room`, but the newest always stays."""

    def __init__(self, room: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self._values: LRUCache[Hashable, Value] = LRUCache(room, getsizeof=lambda value: min(weigh(value), room))
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: Value) -> None:
        with self._lock:
            self._values[key] = value

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """The cached value, or else `make()`'s. That runs outside the lock, so a slow one holds up no other caller."""
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)


def digest(*parts: object) -> str:
    """A short hash of the parts, to use as a cache key in place of long texts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()
