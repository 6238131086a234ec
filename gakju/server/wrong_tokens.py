"""The limit on wrong tokens from one address. Each instance counts for itself."""

import threading

from cachetools import TTLCache

from tools.core.cache import digest
from tools.core.errors import RateError

MOST_WRONG = 10
WAIT_SECONDS = 60
KNOWN_SECONDS = 7 * 86_400
MOST_KEPT = 20_000


class WrongTokens:
    """After too many, an address may try no new token for a while.

    A whole office may share an address, so a token that was right from there goes on working, and a stale one that a
    forgotten tab keeps sending counts once.
    """

    def __init__(self) -> None:
        self._wrong: TTLCache[str, frozenset[str]] = TTLCache(MOST_KEPT, WAIT_SECONDS)
        self._right: TTLCache[str, bool] = TTLCache(MOST_KEPT, KNOWN_SECONDS)
        self._lock = threading.Lock()

    def allow_try(self, address: str, token: str) -> None:
        with self._lock:
            if len(self._wrong.get(address, ())) >= MOST_WRONG and digest(address, token) not in self._right:
                reason = f"Too many wrong tokens have come from your address. Try again in {WAIT_SECONDS} s."
                raise RateError(reason, WAIT_SECONDS)

    def note(self, address: str, token: str, *, right: bool) -> None:
        tried = digest(address, token)
        with self._lock:
            wrong = self._wrong.get(address, frozenset())
            if right:
                self._right[tried] = True
            elif tried not in wrong:  # so that sending it again does not put off the end of the wait
                self._wrong[address] = wrong | {tried}
