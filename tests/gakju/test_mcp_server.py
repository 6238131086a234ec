"""`gakju mcp`, through the official client."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.server.mcpserver import MCPServer

from gakju.diagnosis import diagnose
from gakju.mcp_server import build_server, get_info
from graphs import calls
from graphs.toc_parser import graph
from tests.support.contents_reader import script_contents
from tools.toolkit import remote

GAKJU = str(Path(sys.executable).with_name("gakju"))
TOKEN = "a-test-token"
RIDER_LIMIT = "1개 또는 1쌍에 대한 보상한도는 30만원"
SECTION = {"title": "제1조(목적)", "page_start": 1, "page_end": 1, "text": "본문"}


@pytest.fixture(scope="module")
def docs_dir(tmp_path_factory, policy_pdf, database):
    folder = tmp_path_factory.mktemp("mcp") / "docs"
    folder.mkdir()
    shutil.copy(policy_pdf, folder / "policy.pdf")
    shutil.copy(policy_pdf, folder.parent / "outside.pdf")
    (folder / "link.pdf").symlink_to(folder.parent / "outside.pdf")
    return folder


@pytest.fixture
def call(docs_dir, tmp_path, set_env):
    """Calls a tool of a server in this process. Gives its result, or the text of its error."""
    set_env(GAKJU_DOCS_DIR=docs_dir)

    async def call_tool(tool, **arguments):
        async with Client(build_server(tmp_path / "out")) as client:
            result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    return call_tool


@pytest.fixture(scope="module")
def http_server(docs_dir):
    """The address of a server in another process, which alone has the docs folder."""
    command = [GAKJU, "mcp", "--http", "--port", "0", "--out", "out"]
    settings = os.environ | {"GAKJU_DOCS_DIR": str(docs_dir), "GAKJU_API_TOKEN": TOKEN}
    with subprocess.Popen(command, cwd=docs_dir.parent, env=settings, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[-1].removesuffix("/mcp")
        finally:
            server.terminate()


async def test_the_pdf_tools_give_info_text_and_spans(call):
    info = await call("pdf.get_info", doc_id="policy.pdf")
    [page] = (await call("pdf.read", doc_id="policy", pages=[10]))["pages"]
    spans = (await call("pdf.parse_layout_spans", doc_id="policy", pages=[5]))["spans"]

    assert (info["doc_id"], info["pdf"]["page_count"]) == ("policy", 18)
    assert (page["page"], page["page_label"], page["layout"]) == (10, "6", None)
    assert RIDER_LIMIT in page["text"]
    assert (
        spans[0].items() >= {"page": 5, "line": 1, "text": "해외여행보험 보통약관", "size": 16, "bold": False}.items()
    )
    assert "no page 0" in await call("pdf.read", doc_id="policy", pages=[0])


@pytest.mark.parametrize("tool", ["pdf.get_info", "pdf.read", "pdf.parse_layout_spans"])
async def test_no_pdf_outside_the_docs_folder_can_be_read(call, docs_dir, tool):
    for doc_id in ("../outside", "link", str(docs_dir.parent / "outside.pdf")):
        assert "has no document" in await call(tool, doc_id=doc_id, pages=[1])


async def test_write_csv_writes_inside_the_output_folder_only(call, tmp_path):
    written = await call("fs.write_csv", doc_id="doc", sections=[SECTION])
    assert written == {"csv_path": str(tmp_path / "out/default/doc_parsed.csv")}
    assert "제1조(목적)" in (tmp_path / "out/default/doc_parsed.csv").read_text(encoding="utf-8")

    (tmp_path / "out/linked").symlink_to(tmp_path)
    for place in (
        {"doc_id": "../../doc"},
        {"collection": ".."},
        {"collection": str(tmp_path)},
        {"collection": "linked"},
    ):
        assert "folder" in await call("fs.write_csv", **{"doc_id": "doc", "sections": [SECTION]} | place)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


async def test_an_assistant_can_list_ask_search_and_read_what_it_found(call, sample_collection):
    question = {"query": "휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?", "collection": sample_collection}

    listed = await call("list_documents", collection=sample_collection)
    answer = await call("ask", **question)
    [hit] = (await call("search", **question, k=1, filter={"pages": [10]}))["hits"]
    [read] = (await call("read_section", doc_id=hit["doc_id"], path=hit["path"], collection=sample_collection))[
        "sections"
    ]

    assert [document["doc_id"] for document in listed["documents"]] == ["brisa_manual", "gureum_travel"]
    assert answer["status"] == "answered"
    assert any(RIDER_LIMIT in citation["quote"] and citation["page"] == 10 for citation in answer["citations"])
    assert RIDER_LIMIT in read["text"]
    assert "empty" in await call("ask", query=" ", collection=sample_collection)


async def test_an_assistant_can_give_the_contracts_date_and_riders(call, sample_collection):
    contract = {"as_of": "2026년 5월", "holds": ["휴대품손해"]}
    answer = await call(
        "ask", query="항공편이 결항되면 숙박비도 나오나요?", collection=sample_collection, filter=contract
    )
    assert (answer["scope"]["as_of"], answer["not_held"]) == ("2026-05-01", ["항공기 지연 특별약관"])


@pytest.mark.parametrize(
    ("path", "titles"),
    [
        (["휴대품손해 특약", "제3조"], ["제3조(지급보험금의 계산)"]),
        (["보통약관", "제8조"], ["제8조(보험금의 지급절차)"]),
        (["제8조의2"], ["제8조의2(보험금의 가지급)"]),
        (["별표2"], ["[별표2] 특정감염병 분류표"]),
        (["제5조(준용규정)"], ["제5조(준용규정)"]),
    ],
)
async def test_a_section_is_found_by_as_much_of_its_path_as_a_person_would_say(call, sample_collection, path, titles):
    found = await call("read_section", doc_id="gureum_travel", path=path, collection=sample_collection)

    assert [section["path"][-1] for section in found["sections"]] == titles


async def test_search_lists_what_a_filter_matches_when_there_is_no_query(call, sample_collection):
    found = await call("search", collection=sample_collection, k=2, filter={"pages": [7]})

    assert [hit["page"] <= 7 <= hit["page_end"] for hit in found["hits"]] == [True, True]
    assert "Give a query, a filter or both." in await call("search", collection=sample_collection)


@pytest.mark.parametrize(("arguments", "field"), [({"k": "x"}, "k"), ({"filter": {"pages": [0]}}, "filter.pages.0")])
async def test_an_argument_that_does_not_fit_is_an_error_of_one_line(call, arguments, field):
    [line] = (await call("search", query="보험금", **arguments)).splitlines()

    assert line.startswith(f"Error executing tool search: {field}: Input should be")


async def test_an_empty_path_gives_the_outline_and_a_wrong_one_says_so(call, sample_collection):
    manual = {"doc_id": "brisa_manual", "collection": sample_collection}

    last = (await call("read_section", path=[], **manual))["sections"][-1]

    assert (last["path"], last["subsections"]) == (["4 Warranty"], ["4.1 What is covered", "4.2 What is not covered"])
    assert "has no section 'Recipes'" in await call("read_section", path=["Recipes"], **manual)


async def test_stdio_lists_no_dotted_name_and_still_answers_to_them(docs_dir):
    settings = os.environ | {"GAKJU_DOCS_DIR": str(docs_dir)}
    async with Client(StdioServerParameters(command=GAKJU, args=["mcp"], env=settings, cwd=docs_dir)) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        info = await client.call_tool("pdf.get_info", {"doc_id": "policy"})

    assert names == {
        *("pdf_get_info", "pdf_read", "pdf_parse_layout_spans", "fs_write_csv"),
        *("ask", "search", "read_section", "list_documents"),
    }
    assert info.structured_content["pdf"]["page_count"] == 18


@pytest.mark.parametrize("engine", ["layout", "llm"])
async def test_the_graph_over_mcp_base_gives_the_same_sections(
    http_server, docs_dir, policy_pdf, set_env, openai, engine
):
    script_contents(openai)
    set_env(MCP_BASE=http_server, GAKJU_API_TOKEN=TOKEN)

    over_mcp = await graph.ainvoke({"doc_id": "policy", "engine": engine})

    assert over_mcp["error"] is None
    assert (docs_dir.parent / "out/default/policy_parsed.csv").samefile(over_mcp["csv_path"])
    assert over_mcp["sections"] == (await calls.parse(policy_pdf, engine=engine)).model_dump()["sections"]


async def test_a_server_that_has_only_the_dotted_names_serves_mcp_base(docs_dir, set_env, monkeypatch):
    set_env(GAKJU_DOCS_DIR=docs_dir)
    old = MCPServer("0.1.0")
    for name in ("pdf.get_info", "pdf.read", "pdf.parse_layout_spans", "fs.write_csv"):
        old.add_tool(get_info, name)

    async def connected(use):
        async with Client(old) as client:
            return await use(client)

    monkeypatch.setattr(remote, "_with_client", lambda use, _: asyncio.run(connected(use)))
    await asyncio.to_thread(remote.check_server)
    assert (await asyncio.to_thread(remote.RemoteToolkit("policy", "default").get_info)).pdf.page_count == 18


async def test_the_servers_refusals_fail_the_job_in_one_line(http_server, set_env):
    set_env(MCP_BASE=http_server, GAKJU_API_TOKEN=TOKEN)
    assert (await graph.ainvoke({"doc_id": "absent"}))["error"].startswith("Collection 'default' has no document")

    set_env(GAKJU_API_TOKEN="wrong")
    assert "same GAKJU_API_TOKEN" in (await graph.ainvoke({"doc_id": "policy"}))["error"]


@pytest.mark.parametrize(("token", "status"), [(TOKEN, "ok"), (None, "broken")])
def test_doctor_tries_mcp_base(http_server, set_env, token, status):
    set_env(MCP_BASE=http_server, GAKJU_API_TOKEN=token)

    assert [check.status for check in diagnose().checks if check.name == "MCP_BASE"] == [status]


@pytest.mark.parametrize(
    ("headers", "status"),
    [({"Authorization": ""}, 401), ({"Origin": "https://site.example"}, 403), ({"Host": "site.example"}, 421)],
)
def test_http_refuses_a_missing_token_and_other_websites(http_server, headers, status):
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}

    reply = httpx2.post(f"{http_server}/mcp", json=ping, headers={"Authorization": f"Bearer {TOKEN}"} | headers)

    assert reply.status_code == status
