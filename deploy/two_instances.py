"""Two Aegra instances on one PostgreSQL and one Redis, all on loopback. One is killed under load.

    python deploy/two_instances.py [--redis-server PATH] [--clients 20] [--runs 500]

Run it with a Python 3.12 that has gakju, aegra-api and setuptools<81. Exit status 1 means that a check failed.
"""

import argparse
import asyncio
import json
import os
import secrets
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
from langgraph_sdk import get_client

from evals.benchmarks.clients import QUESTIONS, RUN_SECONDS, Tally, converse
from evals.benchmarks.harness import scratch_database
from evals.benchmarks.server_process import Server, running
from evals.samples import POLICY_PDF
from tools.store.database.connection import connection_url

LANGGRAPH_JSON = Path(__file__).resolve().parents[1] / "langgraph.json"
AEGRA = [sys.executable, "-m", "uvicorn", "aegra_api.main:app", "--host", "127.0.0.1"]
TOKEN = secrets.token_urlsafe()
HEADERS = {"Authorization": f"Bearer {TOKEN}"}
# Half of Aegra's defaults, in seconds: they decide how soon a dead instance's runs go to another.
LEASES = {"LEASE_DURATION_SECONDS": "15", "HEARTBEAT_INTERVAL_SECONDS": "5", "REAPER_INTERVAL_SECONDS": "7"}


def check(claim: str, holds: object) -> None:
    print(f"{'ok    ' if holds else 'FAILED'} {claim}", flush=True)
    if not holds:
        sys.exit(1)


def check_sharing(one: httpx.Client, other: httpx.Client) -> None:
    for path in ("/api/search", "/threads/search", "/store/namespaces"):
        check(f"{path} needs the token", httpx.post(one.base_url.join(path), json={}).status_code == 401)
    check("the page needs none", httpx.get(one.base_url.join("/app/")).is_success)

    upload = one.post("/api/docs", files={"file": (POLICY_PDF.name, POLICY_PDF.read_bytes())})
    check("the first instance stores the sample", upload.is_success)
    question, article = QUESTIONS[0]
    answer = json.loads(other.post("/api/ask", json={"query": question}).text.splitlines()[-1])
    citation = answer["output"]["citations"][0]
    check("the second answers from it", article in citation["path"][-1])
    check("and shows the cited page", other.get(f"/api/docs/{citation['doc_id']}/pages/{citation['page']}").is_success)
    turns = one.get(f"/api/threads/{answer['thread_id']}").json()["turns"]
    check("the first reopens that thread", [turn["message_id"] for turn in turns] == [answer["message_id"]])

    inputs = {"query": question, "doc_id": citation["doc_id"]}
    for graph, result in (("answer_generator", "citations"), ("toc_parser", "sections")):
        output = other.post("/runs/wait", json={"assistant_id": graph, "input": inputs}).json()
        check(f"{graph} gives {result} through the queue", output.get(result))


async def kill_under_load(doomed: Server, survivor: Server, clients: int, runs: int) -> Tally:
    tally = Tally()
    async with (
        get_client(url=doomed.url, api_key=None, headers=HEADERS) as first,
        get_client(url=survivor.url, api_key=None, headers=HEADERS) as second,
    ):
        load = asyncio.create_task(converse([first, second], tally, clients=clients, runs=runs))
        while tally.runs < runs // 3 and not load.done():
            await asyncio.wait([load], timeout=0.1)
        doomed.crash()
        print(f"       killed the first instance after {tally.runs} runs", flush=True)
        await load
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis-server", default="redis-server")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--runs", type=int, default=500)
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Request failed, attempting reconnect")  # from the SDK, once a client
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_database())
        redis = stack.enter_context(running([options.redis_server, "--bind", "127.0.0.1", "--save", ""], folder, {}))
        settings = LEASES | {
            "DATABASE_URL": connection_url(),
            "AEGRA_CONFIG": str(LANGGRAPH_JSON),
            "GAKJU_API_TOKEN": TOKEN,
            "REDIS_BROKER_ENABLED": "true",
            "REDIS_URL": redis.url.replace("http", "redis"),
            "LOG_LEVEL": "WARNING",
            # The scratch PostgreSQL takes 100 connections.
            "SQLALCHEMY_MAX_OVERFLOW": "0",
            "LANGGRAPH_MAX_POOL_SIZE": "10",
        }
        servers = []
        for name in ("first", "second"):  # each with a disk of its own
            (own := folder / name).mkdir()
            servers.append(stack.enter_context(running(AEGRA, own, settings | {"GAKJU_HOME": str(own)})))
        check_sharing(
            *(stack.enter_context(httpx.Client(base_url=s.url, headers=HEADERS, timeout=RUN_SECONDS)) for s in servers)
        )
        tally = asyncio.run(kill_under_load(servers[0], servers[1], options.clients, options.runs))
        check(f"{tally.moved} clients moved to the second", tally.moved)
        print(f"       {os.cpu_count()} cores, load average {psutil.getloadavg()[1]:.1f} over five minutes")
        check(str(tally), tally.passed)


if __name__ == "__main__":
    main()
