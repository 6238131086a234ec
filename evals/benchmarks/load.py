"""`gakju serve` under load, with no model: users with keys ask while a PDF is uploaded and indexed again and again.

python -m evals.benchmarks.load [--pdf LONG.pdf] [--clients 20] [--runs 2000] [--ingests 500] [--workers N]
python -m evals.benchmarks.load --release ../gakju-0.1.0 --pdf LONG.pdf --runs 200

With a release, it and this checkout take the same load in turn, of runs in threads only, and their medians are
compared. The release's clients share one token.

Exit status 1 means that a check of the clients failed, or that the server's memory did not level off.
"""

import argparse
import asyncio
import os
import secrets
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from evals.benchmarks.checkout import COMMAND, HERE, release_folder
from evals.benchmarks.clients import QUESTIONS, RUN_SECONDS, Tally, bearer, converse, make_keys, spread
from evals.benchmarks.harness import cpu_of_tree, scratch_database
from evals.benchmarks.server_process import Server, running
from evals.samples import POLICY_PDF

STAGES = 5  # memory is read after each
MOST_GROWTH = 0.05  # of memory, from the second reading to the last
WORKER = "tools.core.workers.child"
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


async def probe(http: httpx.AsyncClient, when: str, probes: int) -> None:
    """One client alone, by each way of asking."""
    body = {"query": QUESTIONS[0][0], "filter": {"sources": [POLICY_PDF.name]}}
    requests = {
        "/api/search": lambda: http.post("/api/search", json=body),
        "/api/chat": lambda: http.post("/api/chat", json=body),
        "/api/ask": lambda: http.post("/api/ask", json=body),
        "/runs/wait": lambda: http.post("/runs/wait", json={"assistant_id": "rag_workflow", "input": body}),
    }
    rounds = [{path: await timed(request) for path, request in requests.items()} for _ in range(probes)]
    for path in requests:
        print(f"{when:18}{path:13}{spread([timings[path] for timings in rounds])}")


def megabytes_of(server: psutil.Process) -> int:
    """With the workers that it keeps. PostgreSQL and the PDF reader's passing workers are left out."""
    total = server.memory_info().rss
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss if WORKER in child.cmdline() else 0
    return round(total / 1e6)


async def measure(server: Server, tokens: list[str], options: argparse.Namespace) -> tuple[Tally, bool]:
    """What the clients saw, and whether memory levelled off."""
    tally, process, runs = Tally(), psutil.Process(server.process.pid), options.runs
    megabytes = []

    async def read_memory() -> None:
        for stage in range(1, STAGES + 1):
            while tally.runs < runs * stage // STAGES:  # noqa: ASYNC110 - a count, not an event
                await asyncio.sleep(0.1)
            megabytes.append(megabytes_of(process))

    def clocks() -> tuple[float, float, float]:
        return time.monotonic(), sum(process.cpu_times()[:2]), cpu_of_tree(process)

    async def load() -> None:
        before = clocks()
        plain = options.release is not None
        await asyncio.gather(converse([server.url], tokens, tally, runs=runs, plain=plain), read_memory())
        wall, own, whole = (now - then for now, then in zip(clocks(), before, strict=True))
        print(f"CPU ms a run, ingests included: {1000 * own / runs:.0f} in the server's own process, ", end="")
        print(f"{1000 * whole / runs:.0f} with its workers and PostgreSQL, which kept {whole / wall:.1f} cores busy")

    async with httpx.AsyncClient(base_url=server.url, headers=bearer(TOKEN), timeout=10 * RUN_SECONDS) as http:
        await timed(lambda: http.post("/api/samples"))
        uploads = Uploads(http, options.pdf, options.ingests)
        await probe(http, "idle", options.probes)
        await uploads.during(probe(http, "during an ingest", options.probes))
        before = len(uploads.seconds)
        await uploads.during(load())
    print(f"{len(tokens)} users, during {len(uploads.seconds) - before} ingests of {options.pdf.name}: {tally}")
    for when, seconds in (("one client", uploads.seconds[:before]), ("the load", uploads.seconds[before:])):
        if seconds:
            print(f"an ingest beside {when} took up to {max(seconds):.1f} s")
    print(f"the memory of the server and its workers after every {runs // STAGES} runs, in MB: {megabytes}")
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[1]:.1f} over five minutes", flush=True)
    return tally, megabytes[-1] <= megabytes[1] * (1 + MOST_GROWTH)


def serve_and_measure(root: Path, options: argparse.Namespace) -> tuple[Tally, bool]:
    workers = ["--workers", str(options.workers)] if root == HERE and options.workers is not None else []
    command, env = (
        [sys.executable, "-c", COMMAND, "serve", *workers],
        {"GAKJU_API_TOKEN": TOKEN, "PYTHONPATH": str(root)},
    )
    with scratch_database() as home, running(command, home, env) as server:
        tokens = make_keys(options.clients) if root == HERE else [TOKEN] * options.clients
        return asyncio.run(measure(server, tokens, options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pdf", type=Path, default=POLICY_PDF)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--runs", type=int, default=2_000)
    parser.add_argument("--ingests", type=int, default=500, help="The most during the load.")
    parser.add_argument("--probes", type=int, default=30, help="Requests of each kind that one client makes alone.")
    parser.add_argument("--workers", type=int, help="For `gakju serve`.")
    parser.add_argument("--release", type=release_folder, help="A checkout of a release to compare with.")
    options = parser.parse_args()
    if options.release is None:
        tally, is_level = serve_and_measure(HERE, options)
        sys.exit(0 if tally.passed and is_level else 1)
    tallies = []
    for name, root in (("The release", options.release), ("This checkout", HERE)):
        print(name, flush=True)
        tallies.append(serve_and_measure(root, options)[0])
    old, new = (statistics.median(tally.seconds) for tally in tallies)
    print(f"p50 seconds: release {old:.2f}, this {new:.2f}, ratio {new / old:.2f}")
    sys.exit(0 if all(tally.passed for tally in tallies) else 1)


if __name__ == "__main__":
    main()
