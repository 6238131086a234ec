"""What a process keeps between requests. Whatever is dropped can be made again."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class BoundedCache(Generic[Value]):
    """Thread-safe. Drops what was used longest ago once the values weigh more than `room`; the newest always stays."""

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
        """`make` runs outside the lock, so a slow one holds up no other caller."""
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)


def digest(*parts: object) -> str:
    """A short key for long texts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()
