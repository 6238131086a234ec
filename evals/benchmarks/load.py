"""`gakju serve` under load, with no model: users with keys ask while a PDF is uploaded and indexed again and again.

python -m evals.benchmarks.load [--pdf LONG.pdf] [--clients 20] [--runs 2000] [--ingests 500]

Exit status 1 means that a check of the clients failed, or that the server's memory did not level off.
"""

import argparse
import asyncio
import os
import secrets
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import httpx
import psutil

from evals.benchmarks.clients import QUESTIONS, RUN_SECONDS, Tally, bearer, converse, make_keys, spread
from evals.benchmarks.harness import scratch_database
from evals.benchmarks.server_process import Server, running
from evals.samples import POLICY_PDF

STAGES = 5  # memory is read after each
PROBES = 30
MOST_GROWTH = 0.05  # of memory, from the second reading to the last
TOKEN = secrets.token_urlsafe()


class Uploads:
    """Each differs by a trailing comment, so none is passed over as unchanged."""

    def __init__(self, http: httpx.AsyncClient, pdf: Path, most: int) -> None:
        self._http, self._content, self._most = http, pdf.read_bytes(), most
        self.seconds: list[float] = []

    async def during(self, work: Awaitable[None]) -> None:
        task, most = asyncio.ensure_future(work), len(self.seconds) + self._most
        while not task.done() and len(self.seconds) < most:
            self.seconds.append(await timed(self._upload))
        await task

    async def _upload(self) -> httpx.Response:
        file = "uploaded.pdf", self._content + b"\n%% %d" % len(self.seconds)
        return await self._http.post("/api/docs", params={"replace": True}, files={"file": file})


async def timed(request: Callable[[], Awaitable[httpx.Response]]) -> float:
    started = time.monotonic()
    (await request()).raise_for_status()
    return time.monotonic() - started


async def probe(http: httpx.AsyncClient, when: str) -> None:
    """One client alone, by each way of asking."""
    body = {"query": QUESTIONS[0][0], "filter": {"sources": [POLICY_PDF.name]}}
    requests = {
        "/api/search": lambda: http.post("/api/search", json=body),
        "/api/chat": lambda: http.post("/api/chat", json=body),
        "/api/ask": lambda: http.post("/api/ask", json=body),
        "/runs/wait": lambda: http.post("/runs/wait", json={"assistant_id": "rag_workflow", "input": body}),
    }
    rounds = [{path: await timed(request) for path, request in requests.items()} for _ in range(PROBES)]
    for path in requests:
        print(f"{when:18}{path:13}{spread([timings[path] for timings in rounds])}")


async def measure(server: Server, pdf: Path, tokens: list[str], runs: int, ingests: int) -> bool:
    tally, process = Tally(), psutil.Process(server.process.pid)
    megabytes = []

    async def read_memory() -> None:
        for stage in range(1, STAGES + 1):
            while tally.runs < runs * stage // STAGES:  # noqa: ASYNC110 - a count, not an event
                await asyncio.sleep(0.1)
            megabytes.append(round(process.memory_info().rss / 1e6))

    async def load() -> None:
        await asyncio.gather(converse([server.url], tokens, tally, runs=runs), read_memory())

    async with httpx.AsyncClient(base_url=server.url, headers=bearer(TOKEN), timeout=10 * RUN_SECONDS) as http:
        await timed(lambda: http.post("/api/samples"))
        uploads = Uploads(http, pdf, ingests)
        await probe(http, "idle")
        await uploads.during(probe(http, "during an ingest"))
        before = len(uploads.seconds)
        await uploads.during(load())
    print(f"{len(tokens)} users, during {len(uploads.seconds) - before} ingests of {pdf.name}: {tally}")
    print(f"the server's memory after every {runs // STAGES} runs, in MB: {megabytes}")
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[1]:.1f} over five minutes")
    return tally.passed and megabytes[-1] <= megabytes[1] * (1 + MOST_GROWTH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pdf", type=Path, default=POLICY_PDF)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--runs", type=int, default=2_000)
    parser.add_argument("--ingests", type=int, default=500, help="The most during the load.")
    options = parser.parse_args()
    command = [str(Path(sys.executable).with_name("gakju")), "serve"]
    with scratch_database() as home, running(command, home, {"GAKJU_API_TOKEN": TOKEN}) as server:
        passed = asyncio.run(measure(server, options.pdf, make_keys(options.clients), options.runs, options.ingests))
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
