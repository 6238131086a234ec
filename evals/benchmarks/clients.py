"""Many users, each with a key, who ask about the sample policy through the SDK: in threads and without, deleting some.

Each checks that an answer is their own, that the threads they kept are whole, and that they cannot see another's.
"""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import httpx
from langgraph_sdk import get_client
from langgraph_sdk.client import LangGraphClient
from langgraph_sdk.errors import LangGraphError, NotFoundError

from evals.samples import POLICY_PDF
from tools.core.defaults import DEFAULT_COLLECTION
from tools.store.keys import add_key

Reply = TypeVar("Reply")

# Each question, and the article that its answer must cite. No two share one, so a swapped answer shows.
QUESTIONS = (
    ("휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?", "지급보험금의 계산"),
    ("청약 철회는 며칠 안에 할 수 있나요?", "청약의 철회"),
    ("보험금을 청구할 때 제출할 서류는 무엇인가요?", "보험금의 청구"),
)
TURNS_A_THREAD = 5
STATELESS_EVERY = 4  # of runs
DELETED_EVERY = 2  # of threads
RUN_SECONDS = 180
MUST_BE_SERVED = 0.999
PAGE = 1_000


@dataclass
class Tally:
    """A run is served if it cites the right article."""

    seconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    astray: int = 0  # replies with another thread's or turn's words
    stateless: int = 0
    kept: int = 0
    deleted: int = 0
    lost: int = 0  # kept threads that are not listed at the end, or lack a turn
    undeleted: int = 0
    exposed: int = 0  # threads that another user could list or read
    moved: int = 0  # requests sent again to the next server, as a load balancer would

    @property
    def runs(self) -> int:
        return len(self.seconds) + self.failures.total()

    @property
    def passed(self) -> bool:
        return len(self.seconds) >= MUST_BE_SERVED * self.runs and not any(
            (self.astray, self.lost, self.undeleted, self.exposed)
        )

    def __str__(self) -> str:
        lines = [
            f"served {len(self.seconds)} of {self.runs} ({self.stateless} stateless), {spread(self.seconds)}",
            f"{self.kept} threads kept, {self.lost} of them lost",
            f"{self.deleted} deleted, {self.undeleted} of them still listed",
            f"{self.astray} answers on the wrong thread, {self.exposed} threads seen by another user",
        ]
        return "\n".join([*lines, *(f"{n} × {why}" for why, n in self.failures.items())])


def spread(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few timings"
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"p50 {cuts[9]:.2f} s, p95 {cuts[18]:.2f} s, longest {max(seconds):.2f} s"


def make_keys(users: int) -> list[str]:
    return [add_key(f"agent{number}", "reader", [DEFAULT_COLLECTION]).token for number in range(users)]


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def converse(urls: Sequence[str], tokens: Sequence[str], tally: Tally, *, runs: int, plain: bool = False) -> None:
    """A client for each token. They are dealt out over the servers, and one whose server is gone moves to the next.

    With `plain`, every run has a thread, and no thread is deleted or checked: release 0.1.0 would fail the rest.
    """
    async with AsyncExitStack() as stack:
        clients = []
        for number, token in enumerate(tokens):
            servers = [get_client(url=url, api_key=None, headers=bearer(token)) for url in urls]
            clients.append(_Client(number, [await stack.enter_async_context(each) for each in servers], tally))
        await asyncio.gather(*(each.ask(len(range(n, runs, len(clients))), plain) for n, each in enumerate(clients)))
        if not plain:
            await asyncio.gather(*(each.check_threads(neighbour=clients[n - 1]) for n, each in enumerate(clients)))


@dataclass
class _Thread:
    """The ids of the messages that were sent in it, and of those that were answered."""

    id: str = field(default_factory=lambda: str(uuid4()))
    sent: list[str] = field(default_factory=list)
    answered: list[str] = field(default_factory=list)


class _Client:
    def __init__(self, number: int, servers: Sequence[LangGraphClient], tally: Tally) -> None:
        self._number, self._servers, self._tally = number, servers, tally
        self._place = number
        self._threads: list[_Thread] = []
        self._deleted: set[str] = set()

    async def ask(self, runs: int, plain: bool) -> None:
        for turn in range(self._number, self._number + runs):
            question = QUESTIONS[turn % len(QUESTIONS)]
            if turn % STATELESS_EVERY == 0 and not plain:
                self._tally.stateless += 1
                await self._ask_in(None, *question)
                continue
            if not self._threads or len(self._threads[-1].sent) == TURNS_A_THREAD:
                if self._threads and len(self._threads) % DELETED_EVERY == 0 and not plain:
                    await self._delete(self._threads[-1])
                self._threads.append(_Thread())
            await self._ask_in(self._threads[-1], *question)

    async def check_threads(self, neighbour: "_Client") -> None:
        listed = {each["thread_id"] for each in await self._send(lambda to: to.threads.search(limit=PAGE))}
        self._tally.undeleted += len(listed & self._deleted)
        self._tally.exposed += len(listed & {thread.id for thread in neighbour._threads})
        for thread in self._threads:
            if thread.id not in self._deleted:
                self._tally.kept += 1
                self._tally.lost += thread.id not in listed or not await self._asked_in(thread) >= set(thread.answered)
        for thread in neighbour._threads:
            self._tally.exposed += bool(await self._asked_in(thread))

    async def _asked_in(self, thread: _Thread) -> set[str]:
        with suppress(NotFoundError):
            values: Any = (await self._send(lambda to: to.threads.get_state(thread.id)))["values"]
            return set(_questions_in(values))
        return set()

    async def _delete(self, thread: _Thread) -> None:
        with suppress(NotFoundError):  # a server may have died between deleting it and saying so
            await self._send(lambda to: to.threads.delete(thread.id))
        self._deleted.add(thread.id)
        self._tally.deleted += 1

    async def _ask_in(self, thread: _Thread | None, question: str, article: str) -> None:
        record, started = thread or _Thread(), time.monotonic()
        record.sent.append(str(uuid4()))
        try:
            async with asyncio.timeout(RUN_SECONDS):
                output = await self._run(thread, {"role": "user", "content": question, "id": record.sent[-1]})
        except (httpx.HTTPError, LangGraphError, TimeoutError) as error:
            self._tally.failures[type(error).__name__] += 1
        else:
            self._judge(output, record, article, time.monotonic() - started)

    async def _run(self, thread: _Thread | None, message: dict[str, str]) -> Any:
        inputs: dict[str, Any] = {"messages": [message], "filter": {"sources": [POLICY_PDF.name]}}
        if thread is None:
            return await self._send(lambda to: to.runs.wait(None, "rag_workflow", input=inputs, raise_error=False))
        run = await self._send(
            lambda to: to.runs.create(thread.id, "rag_workflow", input=inputs, if_not_exists="create")
        )
        return await self._send(lambda to: to.runs.join(thread.id, run["run_id"]))

    async def _send(self, request: Callable[[LangGraphClient], Awaitable[Reply]]) -> Reply:
        for _ in self._servers[1:]:
            try:
                return await request(self._servers[self._place % len(self._servers)])
            except httpx.TransportError:
                self._place += 1
                self._tally.moved += 1
        return await request(self._servers[self._place % len(self._servers)])

    def _judge(self, output: dict[str, Any], thread: _Thread, article: str, seconds: float) -> None:
        asked, sent = _questions_in(output), thread.sent
        cited = " ".join(citation["path"][-1] for citation in output.get("citations") or [])
        if not cited:
            self._tally.failures[str(output.get("error") or output.get("__error__") or "no citation")] += 1
        elif asked[-1:] != sent[-1:] or set(asked) - set(sent) or article not in cited:
            self._tally.astray += 1
            self._tally.failures["another question's answer"] += 1
        else:
            thread.answered.append(sent[-1])
            self._tally.seconds.append(seconds)


def _questions_in(values: dict[str, Any]) -> list[str]:
    return [message["id"] for message in values.get("messages", []) if message["type"] == "human"]
