"""Plain `langgraph dev` with a token and a scripted model, which proves the wiring and not the answers."""

import asyncio
import json
import threading
import time
from collections import defaultdict
from functools import reduce
from uuid import uuid4

import httpx
import psycopg
import pytest
from langgraph_sdk import get_client

from evals.benchmarks.scripted_openai import EMBEDDINGS, TEXT, Fail, Hang, ScriptedOpenAI
from evals.benchmarks.scripted_replies import cooperate
from tests.support.answers import writing
from tests.support.contents_reader import script_contents
from tests.support.server import LIMIT, TIMEOUT, lines_of, start_server
from tools.core.notices import Notice

TOKEN = "a-token-for-tests"
HEADERS = {"Authorization": f"Bearer {TOKEN}"}
STUDIO = "https://smith.langchain.com"
SENTENCE = "물품 1개당 30만원까지 보상합니다."


@pytest.fixture(scope="module")
def scripted():
    with ScriptedOpenAI() as model:
        yield script_contents(model)


@pytest.fixture(autouse=True)
def model(scripted):
    cooperate(scripted)
    scripted.on(TEXT, writing((SENTENCE, "물품 1개 또는 1쌍에 대한 보상한도는 30만원입니다")))
    return scripted


@pytest.fixture(scope="module")
def guarded(database, scripted, policy_pdf):
    """With a database of its own, since it stores embeddings."""
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("CREATE DATABASE guarded")
    url = database.replace("/postgres?", "/guarded?")
    with start_server(
        DATABASE_URL=url, OPENAI_BASE_URL=scripted.url, GAKJU_API_TOKEN=TOKEN, GAKJU_CALLS_AT_ONCE="32"
    ) as server:
        file = policy_pdf.name, policy_pdf.read_bytes()
        stored = httpx.post(f"{server.url}/api/docs", files={"file": file}, headers=HEADERS, timeout=TIMEOUT).json()
        assert stored["usage"]["embedding_calls"], stored
        yield server


@pytest.fixture
def stranger(guarded):
    with httpx.Client(base_url=guarded.url, timeout=TIMEOUT) as client:
        yield client


@pytest.fixture
def http(guarded):
    with httpx.Client(base_url=guarded.url, headers=HEADERS, timeout=TIMEOUT) as client:
        yield client


@pytest.fixture
async def sdk(guarded):
    async with get_client(url=guarded.url, api_key=None, headers=HEADERS) as client:
        yield client


def test_an_upload_is_searchable_while_it_is_embedded_and_fills_earlier_gaps(http, scripted):
    place, release = {"collection": "uploads"}, threading.Event()
    first = http.post("/api/docs", params=place | {"embed": False}, files={"file": ("a.txt", b"A blue umbrella.")})
    assert first.json()["usage"]["embedding_calls"] == 0
    scripted.on(
        EMBEDDINGS, lambda request: None if "Red boots." not in str(request.body) or release.wait(60) else Fail(500)
    )
    upload = {"files": {"file": ("b.txt", b"Red boots.")}, "headers": {"Accept": "application/x-ndjson"}}
    with http.stream("POST", "/api/docs", params=place, **upload) as response:
        events = map(json.loads, response.iter_lines())
        embedding = next(event for event in events if event.get("task") == Notice.EMBEDDING)
        found = http.post("/api/search", json=place | {"query": "boots"}).json()
        release.set()
        *_, last, done = events
    scripted.on(EMBEDDINGS, None)
    assert found["hits"][0]["source"] == "b.txt" and "no vectors" in found["warnings"][0]
    assert (embedding["done"], last["done"], last["total"], done["type"]) == (0, 2, 2, "done")


async def test_the_three_graphs_use_the_model_without_a_blocking_call(sdk, guarded):
    workflow, generator, parser = await asyncio.gather(
        sdk.runs.wait(None, "rag_workflow", input={"query": LIMIT}),
        sdk.runs.wait(None, "answer_generator", input={"query": LIMIT}),
        sdk.runs.wait(None, "toc_parser", input={"doc_id": "gureum_travel"}),
    )

    for output in (workflow, generator):
        assert (output["status"], output["mode"], output["warnings"]) == ("answered", "llm", [])
        assert output["claims"][0]["text"] == SENTENCE
        assert output["citations"][0]["page"] == 10
    assert (parser["job_status"], parser["engine"]) == ("completed", "llm")
    assert "제12조(청약의 철회)" in [section["title"] for section in parser["sections"]]
    assert "Blocking call" not in guarded.log


@pytest.mark.parametrize("subgraphs", [False, True])
async def test_every_stream_mode_works_and_none_sends_raw_model_text_as_a_message(sdk, subgraphs):
    events = defaultdict(list)
    modes = ["values", "updates", "messages-tuple", "messages", "custom", "debug"]
    inputs = {"messages": [{"role": "user", "content": LIMIT}]}
    async for part in sdk.runs.stream(
        str(uuid4()),
        "rag_workflow",
        input=inputs,
        stream_mode=modes,
        stream_subgraphs=subgraphs,
        if_not_exists="create",
    ):
        events[part.event].append(part.data)

    final = events["values"][-1]["final_answer"]
    assert SENTENCE in final
    assert {"planning", "synthesis", "grader", "finish"} <= {step for update in events["updates"] for step in update}
    assert {event["type"] for event in events["debug"]} == {"checkpoint", "task", "task_result"}
    drafts = [event for event in events["custom"] if event["type"] == "draft"]
    assert reduce(lambda shown, draft: shown[: draft["offset"]] + draft["text"], drafts, "") == final
    sent = [message for name in events if name.startswith("messages") for data in events[name] for message in data]
    assert {message["content"] for message in sent if "content" in message} == {final}
    assert any(name.startswith("updates|synthesis") for name in events) == subgraphs


def test_every_route_that_the_server_lists_needs_the_token(http, stranger):
    listed = http.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in listed.items() for method in methods if method != "parameters"]
    unlisted = [("post", "/mcp"), ("get", "/openapi.json"), ("post", "/internal/truncate"), ("post", "/app/")]

    let_in = {path for method, path in routes + unlisted if stranger.request(method, path).status_code != 401}

    assert {"/threads/search", "/store/items", "/api/docs"} <= set(listed)
    assert let_in == {"/ok", "/api/status"}


@pytest.mark.parametrize(
    "headers",
    [
        {"x-auth-scheme": "langsmith", "Origin": STUDIO},
        {"Authorization": f"Bearer {TOKEN}x"},
        {"Authorization": f"Basic {TOKEN}"},
        {"Authorization": "Bearer 토큰".encode()},
    ],
)
def test_neither_studio_nor_a_wrong_token_gets_in(stranger, headers):
    response = stranger.post("/threads/search", json={}, headers=headers)

    assert response.status_code == 401
    assert response.headers.get("access-control-allow-origin") == headers.get("Origin")


def test_the_token_lets_in_studio_mcp_and_any_host(http, stranger):
    preflight = {"Origin": STUDIO, "Access-Control-Request-Method": "POST"}
    call = {"name": "answer_generator", "arguments": {"query": LIMIT}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}

    assert stranger.options("/threads", headers=preflight).headers["access-control-allow-origin"] == STUDIO
    assert http.post("/threads/search", json={}, headers={"x-auth-scheme": "langsmith", "Origin": STUDIO}).is_success
    assert SENTENCE in http.post("/mcp", json=message, headers={"Accept": "application/json"}).text
    assert http.get("/api/docs", headers={"Host": "gakju.example"}).is_success


async def test_a_run_does_not_record_the_token(sdk, guarded):
    thread_id = (await sdk.threads.create())["thread_id"]
    await sdk.runs.wait(thread_id, "answer_generator", input={"query": LIMIT})

    kept = [await sdk.runs.list(thread_id), await sdk.threads.get_history(thread_id), guarded.log]

    assert all(kept)
    assert TOKEN not in repr(kept)


def test_the_page_loads_without_the_token_and_learns_only_that_it_needs_one(http, stranger):
    assert stranger.get("/", follow_redirects=True).headers["content-type"].startswith("text/html")
    assert stranger.get("/api/status").json() == {"token_required": True, "authorized": False}
    assert http.get("/api/status").json()["mode"] == "llm"


def test_a_thread_takes_one_question_at_a_time_and_is_freed_when_its_client_leaves(http, model):
    model.on("SearchPlan", Hang())
    asked = {"query": LIMIT, "thread_id": str(uuid4())}
    with http.stream("POST", "/api/ask", json=asked) as first:
        lines = first.iter_lines()
        assert json.loads(next(lines))["type"] == "thread"
        assert http.post("/api/ask", json=asked).status_code == 409
        assert http.delete(f"/api/threads/{asked['thread_id']}").status_code == 409
    cooperate(model)

    for _ in range(100):
        if (again := http.post("/api/ask", json=asked)).status_code != 409:
            break
        time.sleep(0.05)

    assert lines_of(again)[-1]["output"]["mode"] == "llm"
    assert len(http.get(f"/api/threads/{asked['thread_id']}").json()["turns"]) == 1


async def test_a_run_and_the_other_doors_take_turns_in_a_thread(sdk, http, model):
    model.on("SearchPlan", Hang())
    thread_id, plans = (await sdk.threads.create())["thread_id"], len(model.calls("SearchPlan"))
    asked = {"query": "계획이 없는 질문", "thread_id": thread_id}  # one with a cached plan would not hang
    run = await sdk.runs.create(thread_id, "rag_workflow", input={"query": asked["query"]})
    while len(model.calls("SearchPlan")) == plans:  # noqa: ASYNC110 - the model is in another thread
        await asyncio.sleep(0.02)
    assert http.post("/api/ask", json=asked).status_code == 409
    await sdk.runs.cancel(thread_id, run["run_id"], wait=True, action="rollback")

    with http.stream("POST", "/api/ask", json=asked) as first:
        lines = first.iter_lines()
        assert json.loads(next(lines))["type"] == "thread"
        run = await sdk.runs.create(thread_id, "rag_workflow", input={"query": LIMIT}, context={"use_model": False})
        joining = asyncio.create_task(sdk.runs.join(thread_id, run["run_id"]))
        assert not (await asyncio.wait([joining], timeout=0.5))[0]

    assert (await joining)["status"] == "answered"


async def test_a_run_that_is_rolled_back_leaves_nothing_in_its_thread(sdk, model):
    model.on("SearchPlan", Hang())
    thread_id, plans = (await sdk.threads.create())["thread_id"], len(model.calls("SearchPlan"))
    await sdk.runs.create(thread_id, "rag_workflow", input={"query": "잘못 보낸 질문"}, durability="sync")
    while len(model.calls("SearchPlan")) == plans:  # noqa: ASYNC110 - the model is in another thread
        await asyncio.sleep(0.02)
    cooperate(model)

    output = await sdk.runs.wait(thread_id, "rag_workflow", input={"query": LIMIT}, multitask_strategy="rollback")

    assert [message["content"] for message in output["messages"]] == [LIMIT, output["final_answer"]]


def test_chat_does_not_hide_a_model_that_failed(http, model):
    model.on(TEXT, Fail(400, "the scripted model is out"))

    response = http.post("/api/chat", json={"query": "휴대전화의 보상한도는?"})  # one whose reply is not cached

    assert "the scripted model is out" in response.text
