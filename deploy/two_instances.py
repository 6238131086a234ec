"""Two Aegra instances on one PostgreSQL and one Redis, all on loopback. One is killed while users with keys ask.

    python deploy/two_instances.py [--redis-server PATH] [--clients 20] [--runs 500]

Run it with a Python 3.12 that has gakju, aegra-api and setuptools<81. Exit status 1 means that a check failed.
"""

import argparse
import asyncio
import json
import os
import secrets
import sys
import time
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import httpx
import psutil

from evals.benchmarks.clients import QUESTIONS, RUN_SECONDS, Tally, bearer, converse, make_keys
from evals.benchmarks.harness import scratch_database
from evals.benchmarks.server_process import Server, running
from evals.samples import POLICY_PDF
from gakju.server.upkeep import EVERY_SECONDS
from tools.store.database.connection import connection_url
from tools.store.keys import add_key, revoke_key
from tools.store.retention import erase_threads

LANGGRAPH_JSON = Path(__file__).resolve().parents[1] / "langgraph.json"
AEGRA = [sys.executable, "-m", "uvicorn", "aegra_api.main:app", "--host", "127.0.0.1"]
TOKEN = secrets.token_urlsafe()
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


def check_revoking(servers: Sequence[Server]) -> None:
    headers = bearer(add_key("leaver", "reader").token)

    def statuses(path: str) -> set[int]:
        return {httpx.post(f"{server.url}{path}", json={}, headers=headers).status_code for server in servers}

    check("a new key works on both", statuses("/threads/search") == {200})
    check("a reader makes no assistant", statuses("/assistants") == {403})
    revoke_key("leaver")
    check("a revoked key works on neither", statuses("/threads/search") == {401})


def check_erasing(one: httpx.Client, other: httpx.Client) -> None:
    """`one` has a reader's key, and `other` the shared token."""
    thread_id, number = str(uuid4()), "010-4821-7733"
    run = {"assistant_id": "rag_workflow", "input": {"query": f"{number} {QUESTIONS[0][0]}"}}
    one.post(f"/threads/{thread_id}/runs/wait", json=run).raise_for_status()
    runs, [event] = one.get(f"/threads/{thread_id}/runs"), other.get("/api/audit?limit=1").json()["events"]
    check("a phone number is masked in the list of runs", "***-" in runs.text and number not in runs.text)
    check("the second has the question on its trail", event["thread_id"] == thread_id and event["citations"])
    check("and in its metrics", "gakju_questions_total{" in other.get("/metrics").text)
    check("but does not show the thread", other.get(f"/api/threads/{thread_id}").status_code == 404)
    erase_threads([thread_id])  # as retention does
    time.sleep(EVERY_SECONDS + 2)
    check("an erased thread leaves Aegra's own tables", one.get(f"/threads/{thread_id}").status_code == 404)


async def kill_under_load(doomed: Server, survivor: Server, tokens: Sequence[str], runs: int) -> Tally:
    tally = Tally()
    load = asyncio.create_task(converse([doomed.url, survivor.url], tokens, tally, runs=runs))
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
        tokens = make_keys(options.clients)

        def client(server: Server, token: str) -> httpx.Client:
            return stack.enter_context(httpx.Client(base_url=server.url, headers=bearer(token), timeout=RUN_SECONDS))

        check_sharing(client(servers[0], TOKEN), client(servers[1], TOKEN))
        check_revoking(servers)
        check_erasing(client(servers[0], tokens[0]), client(servers[1], TOKEN))
        tally = asyncio.run(kill_under_load(servers[0], servers[1], tokens, options.runs))
        check(f"{tally.moved} clients moved to the second", tally.moved)
        print(f"       {os.cpu_count()} cores, load average {psutil.getloadavg()[1]:.1f} over five minutes")
        check(str(tally), tally.passed)


if __name__ == "__main__":
    main()
