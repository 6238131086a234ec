"""`gakju serve` with one worker for answers and one for documents, and a scripted model that can hold a run up."""

import asyncio
import shutil
from contextlib import suppress
from uuid import uuid4

import httpx
import psutil
import pytest
from langgraph_sdk import get_client

from evals.benchmarks.scripted_openai import Hang, ScriptedOpenAI
from evals.benchmarks.server_process import running
from tests.support.people import REFUND, TERMS
from tests.support.server import LIMIT, PROGRAMS, TIMEOUT, lines_of
from tools.core.workers import pools

NO_MODEL = {"use_model": False}


@pytest.fixture(scope="module")
def model():
    with ScriptedOpenAI() as scripted:
        scripted.on("SearchPlan", Hang())
        yield scripted


@pytest.fixture(scope="module")
def served(database, sample_collection, model, policy_pdf, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "pdfs").mkdir()
    shutil.copy(policy_pdf, folder / "pdfs" / "unstored.pdf")
    env = {"OPENAI_BASE_URL": model.url, "GAKJU_EMBEDDINGS": "off", "GAKJU_HOME": "home", "GAKJU_DOCS_DIR": "pdfs"}
    with running([str(PROGRAMS / "gakju"), "serve", "--workers", "1"], folder, env) as server:
        yield server
        workers = psutil.Process(server.process.pid).children(recursive=True)
        server.crash()
        assert workers and all(map(has_ended, workers))


@pytest.fixture
def http(served):
    with httpx.Client(base_url=served.url, timeout=TIMEOUT) as client:
        yield client


@pytest.fixture
async def client(served):
    async with get_client(url=served.url, api_key=None) as sdk:
        yield sdk


def has_ended(process):
    """In a container, nothing may reap an orphan."""
    for _ in range(TIMEOUT * 10):
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                continue
        return True
    return False


async def held_up(client, model, collection):
    thread_id, plans = (await client.threads.create())["thread_id"], len(model.calls("SearchPlan"))
    run = await client.runs.create(thread_id, "rag_workflow", input={"query": LIMIT, "collection": collection})
    while len(model.calls("SearchPlan")) == plans:  # noqa: ASYNC110 - the model is in another thread
        await asyncio.sleep(0.02)
    return thread_id, run["run_id"]


async def test_a_run_streams_and_leaves_its_thread_as_it_does_with_no_worker(client, sdk, sample_collection):
    async def seen_on(server, modes):
        thread_id = (await server.threads.create(metadata={"customer": {"name": "kim"}}))["thread_id"]
        options = {"input": {"query": LIMIT, "collection": sample_collection}, "context": NO_MODEL}
        parts = [part async for part in server.runs.stream(thread_id, "rag_workflow", stream_mode=modes, **options)]
        thread, state = await server.threads.get(thread_id), await server.threads.get_state(thread_id)
        assert thread["values"] == state["values"] and state["metadata"]["run_id"] == parts[0].data["run_id"]
        kept = {name: value for name, value in state["metadata"].items() if not name.endswith(("_id", "_url"))}
        answer = state["values"]["final_answer"], state["values"]["citations"]
        return sorted(part.event for part in parts), thread["status"], set(state["metadata"]), kept, answer

    for modes in (["values"], ["updates", "custom", "debug", "messages-tuple"], ["events"]):
        assert await seen_on(client, modes) == await seen_on(sdk, modes)


async def test_a_run_in_a_worker_can_be_interrupted_and_resumed(client, sample_collection):
    thread_id, asked = (await client.threads.create())["thread_id"], {"query": LIMIT, "collection": sample_collection}
    await client.runs.wait(thread_id, "rag_workflow", input=asked, context=NO_MODEL, interrupt_before=["synthesis"])
    assert (await client.threads.get(thread_id))["status"] == "interrupted"
    assert (await client.runs.wait(thread_id, "rag_workflow", context=NO_MODEL))["citations"][0]["page"] == 10


async def test_a_run_that_is_rolled_back_in_a_worker_leaves_nothing(client, model, sample_collection):
    thread_id, _ = await held_up(client, model, sample_collection)
    asked = {"query": LIMIT, "collection": sample_collection}
    output = await client.runs.wait(
        thread_id, "rag_workflow", input=asked, context=NO_MODEL, multitask_strategy="rollback"
    )
    assert [message["type"] for message in output["messages"]] == ["human", "ai"]


def test_a_client_that_leaves_stops_its_run_and_frees_its_thread(http, sample_collection):
    asked = {"query": LIMIT, "collection": sample_collection, "thread_id": str(uuid4())}
    with http.stream("POST", "/api/ask", json=asked) as reply:
        next(reply.iter_lines())
    statuses = (http.delete(f"/api/threads/{asked['thread_id']}").status_code for _ in range(1_000))
    assert next(status for status in statuses if status != 409) == 200


def test_a_worker_has_only_the_rights_of_the_user_and_an_upload_reports_from_it(http, key, collection, terms):
    kim, lee = key("kim", "editor", collection), key("lee", "reader", "other")
    upload = {"files": {"file": ("more.md", TERMS + "끝.")}, "params": {"collection": collection}}
    run = {"assistant_id": "rag_workflow", "input": {"query": REFUND}, "context": NO_MODEL | {"collection": collection}}

    *progress, done = lines_of(http.post("/api/docs", **upload, headers=kim | {"Accept": "application/x-ndjson"}))

    assert progress and done["document"]["status"] == "added"
    assert http.post("/api/docs", **upload, headers=key("park", "editor", "other")).status_code == 403
    assert http.post("/runs/wait", json=run, headers=kim).json()["citations"]
    assert "You may not use the collection" in http.post("/runs/wait", json=run, headers=lee).json()["error"]


async def test_dead_workers_fail_their_runs_in_plain_words_and_are_replaced(client, served, model, sample_collection):
    thread_id, run_id = await held_up(client, model, sample_collection)
    workers = psutil.Process(served.process.pid).children()
    for worker in workers:
        worker.kill()
    psutil.wait_procs(workers)
    assert "A worker process ended" in str((await client.runs.join(thread_id, run_id))["__error__"])

    asked = {"query": LIMIT, "collection": sample_collection}
    answer, parsed = await asyncio.gather(
        client.runs.wait(thread_id, "rag_workflow", input=asked, context=NO_MODEL),
        client.runs.wait(
            str(uuid4()), "toc_parser", input={"doc_id": "unstored"}, context=NO_MODEL, if_not_exists="create"
        ),
    )
    assert answer["citations"][0]["page"] == 10 and parsed["job_status"] == "completed"


@pytest.mark.parametrize(("cores", "limit", "size"), [(1, "max", 0), (2, "max", 2), (64, "max", 4), (8, 2 * 2**30, 0)])
def test_a_small_machine_gets_no_workers(cores, limit, size, tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text(f"{limit}\n")
    monkeypatch.setattr(pools, "CONTAINER_LIMITS", [tmp_path / "memory.max"])
    monkeypatch.setattr(pools, "cores", lambda: cores)
    monkeypatch.setattr(psutil, "virtual_memory", lambda memory=psutil.virtual_memory(): memory._replace(total=2**34))  # noqa: B008
    assert pools.default_size() == size
