"""The limit on wrong tokens from one address. Each instance counts for itself."""

import threading

from cachetools import TTLCache

from tools.core.errors import RateError

MOST_WRONG = 20
WAIT_SECONDS = 60
KNOWN_SECONDS = 7 * 86_400
MOST_KEPT = 20_000


class WrongTokens:
    """After too many from an address, only a token that cannot be a lucky guess gets an answer for a while.

    A whole office may share an address, so it is never shut out: keys and JWTs cannot be guessed, and the shared token,
    which a person chose, goes on working where it has worked.
    """

    def __init__(self) -> None:
        self._wrong: TTLCache[str, int] = TTLCache(MOST_KEPT, WAIT_SECONDS)
        self._has_shared: TTLCache[str, bool] = TTLCache(MOST_KEPT, KNOWN_SECONDS)
        self._lock = threading.Lock()

    def count(self, address: str) -> None:
        """Count a wrong token, or raise if the address has sent too many."""
        with self._lock:
            self._wrong[address] = self._under_limit(address) + 1

    def admit_shared(self, address: str) -> None:
        """Raise as for a wrong token, if this one may have been guessed."""
        with self._lock:
            if address not in self._has_shared:
                self._under_limit(address)
            self._has_shared[address] = True

    def _under_limit(self, address: str) -> int:
        wrong = self._wrong.get(address, 0)
        if wrong >= MOST_WRONG:
            reason = f"Too many wrong tokens have come from your address. Try again in {WAIT_SECONDS} s."
            raise RateError(reason, WAIT_SECONDS)
        return wrong
