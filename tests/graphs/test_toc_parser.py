"""The graph with the layout engine: its inputs, its sources and its output."""

import json
import shutil

import pymupdf
import pytest
from langgraph.checkpoint.memory import InMemorySaver

from graphs import calls
from graphs.toc_parser import builder, graph
from tools.document.model import SourceFile
from tools.ingest import IngestOptions
from tools.store.documents import find_document, summarize_collection
from tools.store.sections import load_sections

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def docs_dir(tmp_path, set_env, collection, policy_pdf, manual_pdf):
    folder = tmp_path / "docs"
    folder.mkdir()
    shutil.copy(policy_pdf, folder / "policy.pdf")
    shutil.copy(manual_pdf, folder / "manual.pdf")
    set_env(GAKJU_DOCS_DIR=folder, GAKJU_HOME=tmp_path / "home")
    return folder


@pytest.fixture
def letter_pdf(tmp_path):
    with pymupdf.open() as document:
        for text in ("we thank you for your letter of last week.", "the parcel will be sent on monday morning."):
            document.new_page().insert_text((72, 200), text)
        document.save(tmp_path / "letter.pdf")
    return tmp_path / "letter.pdf"


@pytest.mark.parametrize("sample", ["policy_pdf", "manual_pdf"])
async def test_a_sample_is_cut_at_exactly_the_headings_of_its_source(sample, request):
    pdf = request.getfixturevalue(sample)
    source = pdf.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    written = [(len(mark), title) for mark, _, title in (line.partition(" ") for line in source) if mark[0] == "#"]

    result = await calls.parse(pdf)

    assert (result.job_status, result.engine, result.csv_path) == ("completed", "layout", None)
    assert [(len(s.path), s.title) for s in result.sections if s.kind != "front_matter"] == written


async def test_a_remote_caller_gets_sections_and_the_csv_and_nothing_is_written_or_stored(docs_dir, collection):
    output = await graph.ainvoke({"doc_id": "policy", "collection": collection})

    [limit] = [section for section in output["sections"] if "1개 또는 1쌍" in section["text"]]
    assert (limit["path"][-2:], limit["page_start"]) == (["휴대품손해 특별약관", "제3조(지급보험금의 계산)"], 10)
    assert (output["doc_id"], output["total_pages"], output["toc_pages"]) == ("policy", 18, [3, 4])
    assert len(output["csv"].splitlines()) == len(output["sections"]) + 1
    assert output["csv_path"] is None
    assert not (docs_dir.parent / "home").exists()
    assert summarize_collection(collection).documents == ()


async def test_status_and_logs_stream_as_the_job_runs(docs_dir):
    events = [event async for event in graph.astream({"doc_id": "manual"}, stream_mode=["custom", "values"])]

    statuses = [event["job_status"] for mode, event in events if mode == "values" and "job_status" in event]
    assert list(dict.fromkeys(statuses)) == ["running", "detected", "parsed", "extracted", "completed"]
    custom = [event for mode, event in events if mode == "custom"]
    assert [event["message"] for event in custom if event["type"] == "log"] == events[-1][1]["logs"]
    assert {"type": "progress", "task": "Reading manual.pdf", "done": 6, "total": 6} in custom


async def test_checkpoints_are_plain_json_and_hold_no_body_text_before_the_end(docs_dir):
    kept = builder.compile(InMemorySaver())
    await kept.ainvoke({"doc_id": "manual"}, THREAD)

    last, *earlier = [json.dumps(state.values) async for state in kept.aget_state_history(THREAD)]

    assert "every eight months" in last
    assert len(earlier) > 7
    assert not any("every eight months" in state for state in earlier)


async def test_a_threads_next_run_inherits_neither_inputs_nor_results(docs_dir, collection):
    kept = builder.compile(InMemorySaver())
    first = {"doc_id": "manual", "engine": "layout", "window_size": 2, "index": True, "collection": collection}
    assert (await kept.ainvoke(first, THREAD))["indexed"]

    empty = await kept.ainvoke({}, THREAD)
    assert (empty["job_status"], empty["sections"], empty["indexed"]) == ("failed", [], None)
    assert empty["logs"] == [empty["error"]]
    assert empty["error"].startswith("doc_id is missing")

    assert (await kept.ainvoke({"doc_id": "manual"}, THREAD))["error"] is None
    job = (await kept.aget_state(THREAD)).values["job"]
    assert (job["collection"], job["window_size"], job["index"], job["may_fall_back"]) == ("default", 5, False, True)


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"window_size": 0}, "window_size: "),
        ({"engine": "magic"}, "engine: "),
        ({"engine": "llm"}, "needs a model"),
        ({"doc_id": "absent"}, "no document 'absent'"),
        ({"doc_id": ["manual"]}, "doc_id: "),
    ],
)
async def test_bad_inputs_fail_the_job_in_one_line(docs_dir, inputs, reason):
    output = await graph.ainvoke({"doc_id": "manual"} | inputs)

    assert output["job_status"] == "failed"
    assert reason in output["error"]
    assert "\n" not in output["error"]


async def test_a_remote_caller_cannot_name_a_file_or_set_working_state(docs_dir, letter_pdf):
    output = await graph.ainvoke({"doc_id": str(letter_pdf), "job": {"name": "manual"}, "out": str(docs_dir)})

    assert "has no document" in output["error"]


async def test_a_pdf_with_no_structure_fails_unless_it_is_indexed_by_page(letter_pdf, collection):
    result = await calls.parse(letter_pdf, out=letter_pdf.parent / "out")
    assert (result.job_status, result.error, result.sections) == ("failed", "no_toc_found", [])
    assert not (letter_pdf.parent / "out").exists()

    await calls.ingest([letter_pdf], collection=collection)
    sections = load_sections(find_document("letter", collection=collection).id)
    assert [(section.kind, section.page_start) for section in sections] == [("page", 1), ("page", 2)]


async def test_a_stored_document_can_be_parsed_and_indexed_again_by_its_doc_id(manual_pdf, collection):
    await calls.ingest_found([SourceFile("설명서.pdf", manual_pdf.read_bytes())], IngestOptions(collection))

    output = await graph.ainvoke({"doc_id": "설명서", "collection": collection, "index": True})

    assert (output["doc_id"], output["indexed"]["status"]) == ("설명서", "replaced")
    assert len(output["sections"]) == len(load_sections(find_document("설명서", collection=collection).id))


async def test_a_stored_document_outranks_another_file_of_its_name_in_the_docs_dir(docs_dir, manual_pdf, collection):
    await calls.ingest_found([SourceFile("policy.pdf", manual_pdf.read_bytes())], IngestOptions(collection))

    output = await graph.ainvoke({"doc_id": "policy", "collection": collection})

    assert output["total_pages"] == 6


async def test_a_file_that_changes_under_an_interrupted_job_is_refused(docs_dir):
    kept = builder.compile(InMemorySaver(), interrupt_after=["doc_info"])
    await kept.ainvoke({"doc_id": "manual"}, THREAD)
    shutil.copy(docs_dir / "policy.pdf", docs_dir / "manual.pdf")

    output = await kept.ainvoke(None, THREAD)

    assert "changed while it was being parsed" in output["error"]
