"""Users on LangGraph's API of plain `langgraph dev`."""

import asyncio
import json
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.people import REFUND, tables_holding
from tests.support.server import TIMEOUT, lines_of
from tools.store.audit import list_events
from tools.store.database.connection import transaction
from tools.store.keys import revoke_key

PHONE, RESIDENT = "010-4821-7733", "870412-1934855"


def run_of(collection, graph="rag_workflow", **more):
    return {"assistant_id": graph, "input": {"query": REFUND, "collection": collection}, **more}


def test_a_thread_is_its_owners_and_leaves_no_words_behind(http, key, terms):
    kim, lee, boss = key("kim"), key("lee"), key("boss", "admin")
    word = f"고객{uuid4().hex[:8]}"
    question = f"{word} {RESIDENT} {PHONE} {REFUND}"
    made = http.post("/threads", json={"metadata": {"title": question, "gakju_owner": "lee"}}, headers=kim).json()
    thread = f"/threads/{made['thread_id']}"
    asked = {"assistant_id": "rag_workflow", "input": {"messages": [("user", question)], "collection": terms}}
    output = http.post(f"{thread}/runs/wait", json=asked | {"durability": "sync"}, headers=kim).json()
    http.patch(thread, json={"metadata": {"gakju_owner": "lee"}}, headers=kim).raise_for_status()
    [run] = http.get(f"{thread}/runs", headers=kim).json()
    verdict = {"thread_id": made["thread_id"], "message_id": output["messages"][-1]["id"], "helpful": False}
    http.post("/api/feedback", json=verdict | {"comment": f"{word} {PHONE}"}, headers=kim).raise_for_status()

    own = http.post("/threads", json={}, headers=lee).json()["thread_id"]
    elsewhere = {"checkpoint": {"thread_id": made["thread_id"]}}
    requests = [
        *(("GET", f"{thread}{rest}", None) for rest in ("", "/state", "/history", "/runs", f"/runs/{run['run_id']}")),
        ("GET", f"{thread}/runs/{run['run_id']}/join", None),
        ("GET", f"/api{thread}", None),
        ("POST", "/threads/search", {"limit": 1000}),
        ("POST", f"/threads/{own}/history", elsewhere),
        ("POST", f"/threads/{own}/state/checkpoint", elsewhere),
    ]
    changes = [
        ("POST", "/threads", {"thread_id": made["thread_id"], "if_exists": "do_nothing"}),
        ("POST", f"{thread}/runs", run_of(terms)),
        ("POST", f"{thread}/copy", {}),
        ("POST", "/api/ask", {"query": REFUND, "thread_id": made["thread_id"]}),
        ("POST", "/api/feedback", verdict),
        ("POST", "/threads/prune", {"thread_ids": [made["thread_id"]]}),
        ("PATCH", thread, {"metadata": {"title": "mine"}}),
        ("DELETE", f"{thread}/runs/{run['run_id']}", None),
        ("DELETE", thread, None),
    ]
    for other in (lee, boss):
        for method, path, body in requests:
            assert word not in http.request(method, path, json=body, headers=other).text, path
        for method, path, body in changes:
            assert http.request(method, path, json=body, headers=other).status_code in (404, 409), path

    seen = "".join(http.request(method, path, json=body, headers=kim).text for method, path, body in requests)
    assert (word in seen, PHONE in seen, RESIDENT in seen) == (True, False, False)
    assert tables_holding(PHONE) | tables_holding(RESIDENT) == set()
    assert {"gakju.audit", "gakju.feedback", "public.checkpoint_blobs"} <= tables_holding(word)

    http.delete(thread, headers=kim).raise_for_status()

    assert tables_holding(word) == set()
    [event] = list_events(user="kim")
    assert (event["action"], event["question"]) == ("ask", None)


def test_the_sdk_cannot_take_over_a_thread_of_the_page(http, key, terms):
    kim, lee = key("kim"), key("lee")
    thread_id = lines_of(http.post("/api/ask", json=run_of(terms)["input"], headers=kim))[0]["thread_id"]

    made = http.post("/threads", json={"thread_id": thread_id}, headers=lee)
    run = http.post(f"/threads/{thread_id}/runs", json=run_of(terms, if_not_exists="create"), headers=lee)

    assert (made.status_code, run.status_code) == (404, 404)


def test_threads_from_before_there_were_keys_are_the_admins(http, key):
    thread = f"/threads/{http.post('/threads', json={}).json()['thread_id']}"
    callers = key("kim", "editor"), key("branch", "admin", "busan"), key("boss", "admin")

    assert [http.get(thread, headers=each).status_code for each in callers] == [404, 404, 200]


def test_a_run_that_plainly_goes_too_far_is_refused_at_once(http, key, terms):
    kim = key("kim", "reader", terms)
    planted = {"goto": "finish", "update": {"error": "보상됩니다"}}
    refused = [
        ("/runs", run_of("another")),
        ("/runs/batch", [run_of("another")]),
        ("/runs", {"assistant_id": "toc_parser", "input": {"doc_id": "terms", "collection": terms, "index": True}}),
        (f"/threads/{uuid4()}/runs", {"assistant_id": "rag_workflow", "command": planted, "if_not_exists": "create"}),
        ("/threads", {"supersteps": [{"updates": [{"as_node": "finish", "values": {}}]}]}),
    ]

    assert [http.post(path, json=body, headers=kim).status_code for path, body in refused] == [403] * len(refused)


async def test_the_steps_of_a_run_have_only_its_users_rights_by_any_door(server, key, terms):
    kim = key("kim", "reader", terms)
    forged = {"identity": "gakju", "gakju": {"role": "admin", "collections": None, "alone": True}}
    unnamed = {"input": {"query": REFUND}, "config": {"configurable": {"langgraph_auth_user": forged}}}
    indexing = {"doc_id": "terms", "collection": terms, "index": "yes"}

    def tool(**arguments):
        call = {"name": "answer_generator", "arguments": {"query": REFUND, **arguments}}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        return client.post("/mcp", json=message, headers=kim | {"Accept": "application/json"})

    async with httpx.AsyncClient(base_url=server.url, timeout=TIMEOUT) as client:
        *refused, indexed, answered = await asyncio.gather(
            client.post("/runs/wait", json={"assistant_id": "rag_workflow", **unnamed}, headers=kim),
            tool(),
            client.post("/runs/wait", json={"assistant_id": "toc_parser", "input": indexing}, headers=kim),
            tool(collection=terms),
        )

    assert ["You may not use the collection" in response.text for response in refused] == [True, True]
    assert "needs the role editor" in indexed.json()["error"]
    assert "7일" in answered.text
    assert [event["question"] for event in list_events(user="kim")] == [REFUND]  # though its thread is gone


def test_each_user_has_a_store_of_their_own(http, key):
    kim, kim2 = key("kim"), key("kim2")
    item = {"namespace": ["notes"], "key": str(uuid4())}
    http.put("/store/items", json=item | {"value": {"text": f"고객 {PHONE}"}}, headers=kim).raise_for_status()

    [found] = http.post("/store/items/search", json={"namespace_prefix": []}, headers=kim).json()["items"]

    assert found["value"] == {"text": "고객 ***-****-****"}
    for namespace in ([], ["notes"], found["namespace"]):
        assert http.post("/store/items/search", json={"namespace_prefix": namespace}, headers=kim2).json() == {
            "items": []
        }
    assert http.post("/store/namespaces", json={}, headers=kim2).json() == {"namespaces": []}


def test_a_cron_is_its_owners(http, key, terms):
    boss, other = key("boss", "admin"), key("other", "admin")
    cron = http.post("/runs/crons", json=run_of(terms, schedule="0 0 1 1 *", enabled=False), headers=boss).json()

    assert http.post("/runs/crons/search", json={}, headers=other).json() == []
    assert [http.delete(f"/runs/crons/{cron['cron_id']}", headers=each).is_success for each in (other, boss)] == [
        False,
        True,
    ]


def test_runs_count_towards_the_limit_for_the_minute(http, key, terms):
    kim = key("kim")
    with transaction() as connection:
        connection.execute("INSERT INTO gakju.question_counts VALUES ('kim', now(), 1000)")

    response = http.post("/runs/wait", json=run_of(terms), headers=kim)

    assert response.status_code == 429
    assert "Ask again in" in response.text


def test_an_open_websocket_ends_with_its_key(server, http, key):
    kim = key("kim")
    thread_id = http.post("/threads", json={}, headers=kim).json()["thread_id"]
    message = json.dumps({"id": 1, "method": "subscription.subscribe", "params": {"channels": ["values"]}})

    url = f"{server.url.replace('http', 'ws')}/threads/{thread_id}/stream/events"
    with connect(url, additional_headers=kim, proxy=None) as socket:
        socket.send(message)
        assert json.loads(socket.recv(TIMEOUT))["id"] == 1
        revoke_key("kim")
        socket.send(message)
        with pytest.raises(ConnectionClosed):
            socket.recv(TIMEOUT)


async def test_deletes_at_once_remove_only_their_own_threads(sdk):
    mark = {"test": str(uuid4())}
    ids = [(await sdk.threads.create(metadata=mark))["thread_id"] for _ in range(12)]

    await asyncio.gather(*(sdk.threads.delete(thread_id) for thread_id in ids[:6]))

    assert {thread["thread_id"] for thread in await sdk.threads.search(metadata=mark, limit=20)} == set(ids[6:])
