"""Many SDK clients that hold conversations about the sample policy, and check that each answer is their own."""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import httpx
from langgraph_sdk.client import LangGraphClient
from langgraph_sdk.errors import LangGraphError

from evals.samples import POLICY_PDF

Reply = TypeVar("Reply")

# Each question, and the article that its answer must cite. No two share one, so a swapped answer shows.
QUESTIONS = (
    ("휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?", "지급보험금의 계산"),
    ("청약 철회는 며칠 안에 할 수 있나요?", "청약의 철회"),
    ("보험금을 청구할 때 제출할 서류는 무엇인가요?", "보험금의 청구"),
)
TURNS_A_THREAD = 5
RUN_SECONDS = 180


@dataclass
class Tally:
    """A run is served if it cites the right article. `astray` counts replies with another thread's or turn's words."""

    seconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    astray: int = 0
    moved: int = 0  # requests sent again to the next server, as a load balancer would

    @property
    def runs(self) -> int:
        return len(self.seconds) + self.failures.total()

    @property
    def passed(self) -> bool:
        return len(self.seconds) >= 0.99 * self.runs and not self.astray

    def __str__(self) -> str:
        served = f"served {len(self.seconds)} of {self.runs}, {self.astray} on the wrong thread"
        return "\n".join([f"{served}, {spread(self.seconds)}", *(f"{n} × {why}" for why, n in self.failures.items())])


def spread(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few timings"
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"p50 {cuts[9]:.2f} s, p95 {cuts[18]:.2f} s, longest {max(seconds):.2f} s"


async def converse(servers: Sequence[LangGraphClient], tally: Tally, *, clients: int, runs: int) -> None:
    """The clients are dealt out over `servers`, and one whose server is gone moves to the next."""
    await asyncio.gather(*(_Client(n, servers, tally).ask(len(range(n, runs, clients))) for n in range(clients)))


class _Client:
    def __init__(self, number: int, servers: Sequence[LangGraphClient], tally: Tally) -> None:
        self._number, self._servers, self._tally = number, servers, tally
        self._place = number

    async def ask(self, runs: int) -> None:
        for turn in range(runs):
            if turn % TURNS_A_THREAD == 0:
                thread_id, sent = str(uuid4()), list[str]()
            question, article = QUESTIONS[(self._number + turn) % len(QUESTIONS)]
            sent.append(str(uuid4()))
            started = time.monotonic()
            try:
                async with asyncio.timeout(RUN_SECONDS):
                    output = await self._run(thread_id, {"role": "user", "content": question, "id": sent[-1]})
            except (httpx.HTTPError, LangGraphError, TimeoutError) as error:
                self._tally.failures[type(error).__name__] += 1
            else:
                self._judge(output, sent, article, time.monotonic() - started)

    async def _run(self, thread_id: str, message: dict[str, str]) -> dict[str, Any]:
        inputs: dict[str, Any] = {"messages": [message], "filter": {"sources": [POLICY_PDF.name]}}
        run = await self._send(
            lambda to: to.runs.create(thread_id, "rag_workflow", input=inputs, if_not_exists="create")
        )
        return await self._send(lambda to: to.runs.join(thread_id, run["run_id"]))

    async def _send(self, request: Callable[[LangGraphClient], Awaitable[Reply]]) -> Reply:
        for _ in self._servers[1:]:
            try:
                return await request(self._servers[self._place % len(self._servers)])
            except httpx.TransportError:
                self._place += 1
                self._tally.moved += 1
        return await request(self._servers[self._place % len(self._servers)])

    def _judge(self, output: dict[str, Any], sent: list[str], article: str, seconds: float) -> None:
        asked = [message["id"] for message in output.get("messages", []) if message["type"] == "human"]
        cited = " ".join(citation["path"][-1] for citation in output.get("citations") or [])
        if not cited:
            self._tally.failures[str(output.get("error") or output.get("__error__") or "no citation")] += 1
        elif asked[-1:] != sent[-1:] or set(asked) - set(sent) or article not in cited:
            self._tally.astray += 1
            self._tally.failures["another question's answer"] += 1
        else:
            self._tally.seconds.append(seconds)
