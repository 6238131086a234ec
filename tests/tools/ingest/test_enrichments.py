import asyncio
import base64
import json
import threading

import pytest

from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail, Hang, Refuse
from graphs import calls
from tests.support.ingest import column, ingest, records_file, stored_passages, wait_until, write
from tools.document.evidence import DESCRIPTION_MARK
from tools.models.passagewise import FAILURES_IN_A_ROW
from tools.models.slots import CALLS_OF_ONE_JOB
from tools.retrieval.hybrid import search
from tools.store.documents import summarize_collection

pytestmark = pytest.mark.usefixtures("empty_database")

KIND = "Enrichment"
SHOWN = {"type": "diagram", "title": "Gears", "details": "Two sprockets.", "keywords": [], "hypothetical_questions": []}
REPLY = {"translation": "parasol", "context": "맥락", "entity": SHOWN}


async def found(word):
    return [hit.content for hit in (await search([word], collection="c", use_vectors=False)).hits]


def images(openai):
    contents = [call.body["messages"][-1]["content"] for call in openai.calls(KIND)]
    urls = [parts[1]["image_url"]["url"] for parts in contents if isinstance(parts, list)]
    return [base64.b64decode(url.partition(",")[2]) for url in urls]


async def test_what_the_model_writes_is_searchable_and_a_files_own_values_stay(openai):
    openai.on(KIND, REPLY)
    complete = {"text": "모자", "translation_text": "hat", "contextualize_text": "머리"}
    report = await ingest(
        "c", records_file("우산", {"text": "장화", "translation_text": "boots"}, complete), enrich=True
    )
    assert [(p.translation_text, p.contextualize_text, p.entity) for p in stored_passages("records", "c")] == [
        ("parasol", "맥락", None),
        ("boots", "맥락", None),
        ("hat", "머리", None),
    ]
    assert (report.usage.calls, await found("parasol")) == (2, ["우산"])
    assert column("SELECT bool_and(embedding_ko IS NOT NULL AND embedding_en IS NOT NULL) FROM gakju.passages") == [
        True
    ]


async def test_passages_are_enriched_together(openai):
    together = threading.Barrier(3, timeout=30)
    openai.on(KIND, lambda _: REPLY if together.wait() >= 0 else None)
    assert (await ingest("c", records_file("one", "two", "three"), enrich=True)).errors == []


async def test_a_second_run_asks_only_for_what_failed_or_was_edited(openai):
    openai.on(KIND, lambda request: Refuse() if "<passage>two" in request.user else REPLY)
    assert "not enriched" in (await ingest("c", records_file("one", "two"), enrich=True)).errors[0]
    openai.on(KIND, REPLY)
    assert (await ingest("c", records_file("one", "two"), enrich=True)).usage.calls == 1
    assert (await ingest("c", records_file("new", "one", "two"), enrich=True, replace=True)).usage.calls == 1
    assert sorted(await found("parasol")) == ["new", "one", "two"]
    embedded = [text for call in openai.calls(EMBEDDINGS) for text in call.body["input"]]
    assert embedded.count("parasol") == 1


async def test_replies_that_came_before_an_interruption_are_not_lost(openai):
    openai.on(KIND, lambda request: Hang() if "<passage>two" in request.user else REPLY)
    file = records_file("one", "two")
    run = asyncio.create_task(ingest("c", file, enrich=True))
    await asyncio.to_thread(wait_until, lambda: column("SELECT count(enrichment) FROM gakju.passages") == [1])
    run.cancel()
    await asyncio.wait([run])
    await ingest("c", file)
    assert await found("parasol") == ["one"]


async def test_a_dead_endpoint_is_not_asked_about_every_passage(openai):
    openai.on(KIND, Fail(401))
    report = await ingest("c", records_file(*map(str, range(100))), enrich=True)
    assert "OPENAI_API_KEY" in report.errors[0]
    assert len(openai.calls(KIND)) <= FAILURES_IN_A_ROW + CALLS_OF_ONE_JOB


async def test_a_figure_in_a_pdf_is_described_from_its_image(openai, manual_pdf):
    openai.on(KIND, REPLY)
    await calls.ingest([manual_pdf], collection="c", enrich=True, engine="layout")
    assert [image[:4] for image in images(openai)] == [b"\x89PNG"]
    assert summarize_collection("c").entity_types == ("diagram",)
    assert any(content.endswith(f"{DESCRIPTION_MARK} Two sprockets.") for content in await found("sprockets"))


async def test_a_record_can_show_the_model_only_images_in_its_own_folder(openai, tmp_path):
    openai.on(KIND, REPLY)
    records = [
        {"text": "Figure", "category": "figure", "image_path": path} for path in ("in.png", "../out.png", "a.json")
    ]
    path = write(tmp_path / "data" / "a.json", json.dumps(records))
    (tmp_path / "data" / "in.png").write_bytes(b"\x89PNG inside")
    (tmp_path / "out.png").write_bytes(b"\x89PNG outside")
    await ingest("c", path, enrich=True)
    assert images(openai) == [b"\x89PNG inside"]


async def test_in_a_short_context_the_neighbour_goes_first_and_no_passage_is_cut(openai, set_env):
    set_env(GAKJU_CONTEXT_TOKENS=2_048)
    openai.on(KIND, {"translation": "", "context": "맥락", "entity": None})
    report = await ingest("c", records_file("가" * 500, "나" * 1_000, "다" * 1_400), enrich=True)
    sent = sorted(openai.calls(KIND), key=lambda request: len(request.user))
    assert [request.user.count("가") + request.user.count("나") for request in sent] == [500, 1_000]
    assert "1 passages" in report.errors[0] and "GAKJU_CONTEXT_TOKENS" in report.errors[0]
