"""One call to an endpoint: its deadline, its retry, and its waits for a rate limit."""

import asyncio
import email.utils
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from tools.models.client import Endpoint
from tools.models.failures import explain, is_out_of_credit

Result = TypeVar("Result")

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 20  # seconds, where the server names no wait
MOST_WAITS = 40
# Seconds. A limit for each minute may hold up one call of an ingest several times.
JOB_PATIENCE = 600


@dataclass(frozen=True, slots=True)
class Call:
    """`timeout` bounds a request and its one retry. Waits for a rate limit come on top, up to `patience` in all."""

    name: str
    endpoint: Endpoint
    timeout: float
    patience: float = 0

    async def make(self, request: Callable[[], Awaitable[Result]]) -> Result:
        """The request's result. Any failure is raised as a ModelError."""
        patience, waits = max(self.patience, self.timeout), 0
        while True:
            try:
                async with asyncio.timeout(self.timeout):
                    return await _with_one_retry(request, self.timeout)
            except Exception as error:  # noqa: BLE001 - a server that only resembles OpenAI makes the client raise anything
                is_limited = getattr(error, "status_code", None) == 429 and not is_out_of_credit(error)
                pause = _pause_after(error, waits)
                if not is_limited or pause > patience or waits == MOST_WAITS:
                    raise explain(error, self.name, self.endpoint, self.timeout) from None
            await asyncio.sleep(pause)
            patience, waits = patience - pause, waits + 1

    async def make_once(self, request: Callable[[], Awaitable[Result]]) -> Result:
        """The same for what cannot be asked for again, such as the next piece of a stream."""
        try:
            async with asyncio.timeout(self.timeout):
                return await request()
        except Exception as error:  # noqa: BLE001 - as above
            raise explain(error, self.name, self.endpoint, self.timeout) from None


async def _with_one_retry(request: Callable[[], Awaitable[Result]], timeout: float) -> Result:
    import openai

    try:
        return await request()
    except (openai.APIConnectionError, openai.APIStatusError) as error:
        status, pause = getattr(error, "status_code", None), _pause_after(error, 0)
        if (status and status < 500 and status not in (408, 409)) or pause >= timeout:
            raise
    await asyncio.sleep(pause)
    return await request()


def _pause_after(error: Exception, earlier_waits: int) -> float:
    asked = _retry_after(getattr(getattr(error, "response", None), "headers", {}))
    return asked if asked > 0 else min(FIRST_PAUSE * 2.0**earlier_waits, LONGEST_PAUSE)


def _retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a server asks for, as milliseconds, seconds or a date. 0 if it names none."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(headers[name]) / per_second
    with suppress(KeyError, ValueError):
        return email.utils.parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0
