"""The model engine against a scripted server: wiring and failures, not the quality of a real model's reading."""

import asyncio
import shutil

import pymupdf
import pytest
from langgraph.checkpoint.memory import InMemorySaver

from evals.benchmarks.scripted_openai import CutShort, Fail, Hang, Refuse
from graphs import calls
from graphs.toc_parser import builder, graph
from nodes.context import Context
from nodes.toc_parser import parse_toc
from nodes.toc_parser.document import release
from nodes.toc_parser.handover import handing_over
from tests.support.contents_reader import BLANK, find_contents, pages_shown, read_contents, script_contents
from tools.document.model import SourceFile

PAGES, ENTRIES = "ContentsPages", "ContentsEntries"
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def model(openai):
    return script_contents(openai)


def tree(result):
    return [(section.path, section.page_start, section.page_end, section.text) for section in result.sections]


async def test_the_model_is_the_default_and_gives_the_same_sections_as_the_layout_engine(model, policy_pdf):
    by_model = await calls.parse(policy_pdf)
    by_layout = await calls.parse(policy_pdf, engine="layout")

    assert (by_model.engine, by_model.toc_pages, by_model.warnings) == ("llm", [3, 4], [])
    assert tree(by_model) == tree(by_layout)
    assert by_model.usage.calls == len(model.requests) == 4 + 1
    assert {request.body["model"] for request in model.requests} == {"gpt-6.1-terra"}


async def test_windows_are_sent_side_by_side_with_real_text_and_cover_every_page_once(model, policy_pdf):
    model.delay = 0.2
    with handing_over(SourceFile("policy.pdf", policy_pdf.read_bytes())):
        await graph.ainvoke({"doc_id": "policy", "window_size": 3})

    requests = model.calls(PAGES)
    assert sorted(list(pages_shown(request)) for request in requests) == [[n, n + 1, n + 2] for n in range(1, 19, 3)]
    assert any("휴대품손해 특별약관" in pages_shown(request).get(10, "") for request in requests)
    assert requests[1].arrived - requests[0].arrived < model.delay


async def test_the_model_decides_the_contents_pages_and_the_hierarchy(model, manual_pdf):
    def under_one_chapter(request):
        reply = read_contents(request)
        for entry in reply["entries"]:
            if entry["level_2"].startswith("2.3"):
                entry.update(level_2="2.2 Child lock", level_3=entry["level_2"])
            if entry["level_1"].startswith("3"):
                entry.update(level_1="2 Daily use", level_2=entry["level_1"], level_3=entry["level_2"])
        return reply

    model.on(ENTRIES, under_one_chapter)
    paths = [section.path for section in (await calls.parse(manual_pdf)).sections]
    assert any(path[0] == "2 Daily use" and path[-1].startswith("3 ") for path in paths)
    assert ["2 Daily use", "2.3 Timer"] in paths  # numbers that run on overrule it

    model.on(PAGES, lambda request: find_contents(request) | {"confidence": 0.2})
    assert (await calls.parse(manual_pdf)).toc_pages == []


async def test_long_contents_go_in_parts_that_carry_the_open_headings(model, policy_pdf, monkeypatch):
    whole = await calls.parse(policy_pdf)
    monkeypatch.setattr(parse_toc, "LINES_PER_PART", 8)
    model.requests.clear()

    in_parts = await calls.parse(policy_pdf)

    assert len(model.calls(ENTRIES)) == 7
    assert tree(in_parts) == tree(whole)


async def test_a_long_document_takes_a_call_for_each_window_and_no_more_steps(model):
    with pymupdf.open() as document:
        for number in range(1, 121):
            page = document.new_page()
            page.insert_text((72, 200), f"{number} Topic {chr(65 + number % 26) * 3}", fontsize=16)
            page.insert_text((72, 230), f"plain words that follow the heading, {chr(97 + number % 26) * 9}.")
        file = SourceFile("long.pdf", document.tobytes())

    with handing_over(file):
        output = await graph.ainvoke({"doc_id": "long", "window_size": 4}, {"recursion_limit": 10})

    assert (output["engine"], output["usage"]["calls"], len(model.requests)) == ("llm", 30, 30)


async def test_an_invented_entry_is_reported_and_never_becomes_a_section(model, policy_pdf):
    def inventing(request):
        reply = read_contents(request)
        rider = BLANK | {"level_1": "해외여행보험 특별약관", "level_2": "우주여행 위로금 특별약관", "page": "7"}
        reply["entries"][30:30] = [rider, rider | {"jo": "제9조(화성 도착 축하금)"}]
        return reply

    honest = await calls.parse(policy_pdf)
    model.on(ENTRIES, inventing)
    result = await calls.parse(policy_pdf)

    assert [name.split(" > ")[-1] for name in result.unlocated] == [
        "우주여행 위로금 특별약관",
        "제9조(화성 도착 축하금)",
    ]
    assert "우주여행 위로금 특별약관" in " ".join(result.warnings)
    assert tree(result) == tree(honest)


async def test_a_page_in_which_the_model_then_finds_no_entries_keeps_its_text(model, manual_pdf):
    def overeager(request):
        return find_contents(request) | ({"toc_pages": [6]} if 6 in pages_shown(request) else {})

    model.on(PAGES, overeager)
    result = await calls.parse(manual_pdf)

    assert result.toc_pages == [2]
    assert any("covered for five years" in section.text for section in result.sections)


@pytest.mark.parametrize(
    "bad",
    ["not JSON", CutShort('{"status": 2'), Refuse(), {"status": 500, "entries": []}, {"status": 200, "entries": []}],
)
async def test_a_bad_reply_is_retried_once(model, manual_pdf, bad):
    model.on(ENTRIES, bad, read_contents)

    result = await calls.parse(manual_pdf)

    assert (result.engine, result.warnings) == ("llm", [])
    assert ["could not be used" in request.user for request in model.calls(ENTRIES)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "reply", "reason"),
    [
        (PAGES, {"reason": "", "toc_pages": [99], "confidence": 1}, "named page 99"),
        (PAGES, lambda r: find_contents(r) | {"toc_pages": list(pages_shown(r))}, "6 of 6 pages"),
        (PAGES, Fail(401), "refused the key"),
        (ENTRIES, "not JSON", "bad reply twice"),
    ],
)
async def test_when_the_model_fails_auto_says_it_used_layout_and_llm_fails(
    model, manual_pdf, kind, reply, reason, set_env
):
    set_env(GAKJU_CALLS_AT_ONCE=1)  # side by side, how many calls go out before the first failure depends on timing
    model.on(kind, reply)

    auto = await calls.parse(manual_pdf)
    strict = await calls.parse(manual_pdf, engine="llm")

    assert (auto.job_status, auto.engine, auto.toc_pages) == ("completed", "layout", [2])
    assert reason in auto.warnings[0]
    assert (strict.job_status, strict.sections) == ("failed", [])
    assert reason in strict.error
    assert strict.usage == auto.usage


async def test_after_one_window_fails_for_good_the_rest_are_not_sent(model, policy_pdf, set_env):
    set_env(GAKJU_CALLS_AT_ONCE=1)
    model.on(PAGES, "not JSON")

    result = await calls.parse(policy_pdf)

    assert (result.engine, result.usage.calls, len(model.requests)) == ("layout", 2, 2)


async def test_a_model_that_is_not_allowed_fails_the_job_before_any_call(model, manual_pdf, set_env):
    set_env(TOC_ALLOWED_MODELS="gpt-6.1-terra")

    result = await calls.parse(manual_pdf, context=Context(toc_model="gpt-6-luna"))

    assert (result.job_status, model.requests) == ("failed", [])
    assert "TOC_ALLOWED_MODELS" in result.error


async def test_a_job_resumed_with_another_model_is_checked_again(model, manual_pdf, set_env):
    set_env(TOC_ALLOWED_MODELS="gpt-6.1-terra")
    kept = builder.compile(InMemorySaver(), interrupt_after=["doc_info"])

    with handing_over(SourceFile("manual.pdf", manual_pdf.read_bytes())):
        await kept.ainvoke({"doc_id": "manual"}, THREAD)
        output = await kept.ainvoke(None, THREAD, context=Context(toc_model="gpt-6-luna"))

    assert "TOC_ALLOWED_MODELS" in output["error"]
    assert model.requests == []


async def test_an_interrupted_job_resumes_on_a_cold_worker_and_repeats_no_answered_call(
    model, policy_pdf, tmp_path, set_env, collection
):
    shutil.copy(policy_pdf, tmp_path / "policy.pdf")
    set_env(GAKJU_DOCS_DIR=tmp_path)
    model.on(PAGES, lambda request: Hang() if 16 in pages_shown(request) else find_contents(request))
    kept = builder.compile(InMemorySaver())
    three_answered = asyncio.Event()

    async def first_worker():
        async for _, event in kept.astream({"doc_id": "policy"}, THREAD, stream_mode=["custom", "updates"]):
            answered.extend(event.keys() & {"ask_model"})
            if len(answered) == 3:
                three_answered.set()

    answered = []
    worker = asyncio.create_task(first_worker())
    await asyncio.wait_for(three_answered.wait(), 30)
    worker.cancel()
    await asyncio.wait([worker])
    release((await kept.aget_state(THREAD)).values)
    script_contents(model).requests.clear()

    output = await kept.ainvoke(None, THREAD)

    assert [list(pages_shown(request)) for request in model.calls(PAGES)] == [[16, 17, 18]]
    assert (output["job_status"], output["engine"], output["toc_pages"]) == ("completed", "llm", [3, 4])
    assert output["usage"]["calls"] == 5


async def test_a_short_context_gets_smaller_windows_and_parts_and_the_same_sections(model, policy_pdf, set_env):
    whole = await calls.parse(policy_pdf)
    model.requests.clear()
    set_env(GAKJU_CONTEXT_TOKENS=3_072)

    fitted = await calls.parse(policy_pdf)

    assert (fitted.engine, tree(fitted)) == ("llm", tree(whole))
    assert len(model.calls(PAGES)) > 4 and len(model.calls(ENTRIES)) > 1
    assert sorted(page for request in model.calls(PAGES) for page in pages_shown(request)) == list(range(1, 19))
