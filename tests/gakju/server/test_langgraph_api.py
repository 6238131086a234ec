"""Plain `langgraph dev` with no model, as the SDK, Studio and MCP clients use it."""

import asyncio
import re
from uuid import uuid4

import httpx
import pytest

from evals.benchmarks.scripted_openai import ScriptedOpenAI
from tests.support.server import LIMIT
from tools.store.database.connection import transaction

GRAPHS = {"rag_workflow", "answer_generator", "toc_parser"}


async def test_the_three_graphs_cite_and_parse_without_a_blocking_call(sdk, server, sample_collection):
    asked = {"query": LIMIT, "collection": sample_collection}
    workflow, generator, parser = await asyncio.gather(
        sdk.runs.wait(None, "rag_workflow", input=asked),
        sdk.runs.wait(None, "answer_generator", input=asked),
        sdk.runs.wait(None, "toc_parser", input={"doc_id": "gureum_travel", "collection": sample_collection}),
    )

    for output in (workflow, generator):
        citation = output["citations"][0]
        assert (output["mode"], citation["page"]) == ("extractive", 10)
        assert "30만원" in citation["quote"]
        assert "휴대품손해" in " ".join(citation["path"])
    assert parser["job_status"] == "completed"
    assert "제12조(청약의 철회)" in [section["title"] for section in parser["sections"]]
    assert "Blocking call" not in server.log


async def test_studio_gets_small_forms_a_chat_mode_and_the_subgraph(sdk):
    ids = {assistant["graph_id"]: assistant["assistant_id"] for assistant in await sdk.assistants.search()}
    schemas = {name: await sdk.assistants.get_schemas(ids[name]) for name in GRAPHS}

    workflow = schemas["rag_workflow"]
    assert set(workflow["input_schema"]["properties"]) == {"query", "messages", "collection", "filter"}
    assert {"messages", "final_answer", "citations"} <= set(workflow["output_schema"]["properties"])
    assert "job" not in schemas["toc_parser"]["input_schema"]["properties"]
    assert schemas["answer_generator"]["input_schema"]["required"] == ["query"]
    for schema in schemas.values():
        settings = schema["context_schema"]["properties"]
        assert {"model", "persona"} <= set(settings)
        assert not [name for name in settings if {"url", "key", "path", "dir", "out"} & set(name.split("_"))]
    drawn = await sdk.assistants.get_graph(ids["rag_workflow"], xray=True)
    assert "synthesis:write" in [node["id"] for node in drawn["nodes"]]


def test_the_graphs_and_assistants_of_any_name_are_mcp_tools(http, sample_collection):
    def call(method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return http.post("/mcp", json=message, headers={"Accept": "application/json, text/event-stream"}).json()

    tools = call("tools/list")["result"]["tools"]
    answer = call("tools/call", name="rag_workflow", arguments={"query": LIMIT, "collection": sample_collection})

    assert {tool["name"] for tool in tools} >= GRAPHS
    assert "30만원" in answer["result"]["content"][0]["text"]

    names = ["보험 상담", "약관 비교", "保険", "desk.v2", "x" * 100]
    context = {"collection": sample_collection}
    made = [http.post("/assistants", json={"graph_id": "rag_workflow", "name": n, "context": context}) for n in names]
    try:
        listed = {tool["title"]: tool["name"] for tool in call("tools/list")["result"]["tools"]}
        answers = [call("tools/call", name=n, arguments={"query": LIMIT}) for n in (listed["보험 상담"], "desk.v2")]
    finally:
        for assistant in made:
            http.delete(f"/assistants/{assistant.json()['assistant_id']}")

    assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", listed[name]) for name in names)
    assert listed["보험 상담"].startswith("boheom_sangdam_")
    assert all("30만원" in each["result"]["content"][0]["text"] for each in answers)


async def test_the_store_is_in_postgresql_and_outlives_lost_connections(sdk):
    thread = await sdk.threads.create(graph_id="rag_workflow")
    with transaction() as connection:
        connection.execute(
            """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
               WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        )

    await sdk.store.put_item(["notes"], key := str(uuid4()), {"text": "각주"})

    assert await sdk.threads.get_history(thread["thread_id"]) == []
    with transaction() as connection:
        assert connection.execute("SELECT value FROM store WHERE key = %s", [key]).fetchone() == ({"text": "각주"},)


async def test_a_run_cannot_name_a_url_to_call(sdk, sample_collection):
    asked = {"query": LIMIT, "collection": sample_collection}
    with ScriptedOpenAI() as listener:
        with pytest.raises(httpx.HTTPStatusError, match="domain not allowed"):
            await sdk.runs.wait(None, "rag_workflow", input=asked, webhook=listener.url.replace("http", "https"))
        settings = dict.fromkeys(["openai_base_url", "OPENAI_BASE_URL", "base_url", "mcp_base"], listener.url)
        outputs = await asyncio.gather(
            sdk.runs.wait(None, "rag_workflow", input=asked | settings, context=settings),
            sdk.runs.wait(None, "rag_workflow", input=asked, config={"configurable": settings}),
        )

    assert [output["mode"] for output in outputs] == ["extractive", "extractive"]
    assert not listener.requests


def test_feedback_links_are_refused_without_a_langsmith_key(http):
    # It is never due to start, so nothing would be called even if it were let in.
    run = {"assistant_id": "rag_workflow", "input": {}, "feedback_keys": ["score"], "after_seconds": 86_400}
    response = http.post("/runs", json=run)

    assert response.status_code == 403
    assert "LANGSMITH_API_KEY" in response.text


async def test_neither_input_nor_planted_state_names_a_file_or_a_folder(sdk, sample_collection, policy_pdf, tmp_path):
    folders = dict.fromkeys(["out", "out_dir", "csv_path", "gakju_docs_dir"], str(tmp_path))
    thread_id = (await sdk.threads.create())["thread_id"]
    named = {"doc_id": "brisa_manual", "collection": sample_collection}
    by_path, parsed = await asyncio.gather(
        sdk.runs.wait(None, "toc_parser", input={"doc_id": str(policy_pdf)}),
        sdk.runs.wait(thread_id, "toc_parser", input=named | folders, context=folders),
    )
    job = (await sdk.threads.get_state(thread_id))["values"]["job"]
    planted = job | {"name": str(policy_pdf), "doc_id": str(tmp_path / "planted"), "fingerprint": ""}
    jumped = await sdk.runs.wait(thread_id, "toc_parser", command={"goto": "write_csv", "update": {"job": planted}})

    assert (parsed["job_status"], parsed["csv_path"]) == ("completed", None)
    assert "has no document" in by_path["error"]
    assert "has no document" in jumped["error"]
    assert not list(tmp_path.iterdir())
