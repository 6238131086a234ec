import pytest

from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail
from tests.support.ingest import column, ingest, records_file
from tools.core.errors import ModelError
from tools.ingest import embeddings
from tools.ingest.embeddings import reembed
from tools.retrieval.hybrid import search
from tools.retrieval.snapshot import open_snapshot
from tools.store.index.embeddings import EmbeddingModel, ToEmbed, count_passages, recorded_model
from tools.store.index.selection import selected_keys
from tools.store.writes import remove_document

pytestmark = pytest.mark.usefixtures("empty_database")


def sent(openai):
    texts = [text for call in openai.calls(EMBEDDINGS) for text in call.body["input"]]
    openai.requests.clear()
    return texts


def widths():
    return column("SELECT vector_dims(embedding_en) FROM gakju.passages ORDER BY document_id, ordinal")


def hnsw_indexes():
    return len(column("SELECT 1 FROM pg_indexes WHERE schemaname = 'gakju' AND indexdef LIKE '%hnsw%'"))


async def test_each_language_side_gets_its_own_embedding(openai):
    korean = {"text": "우산을 보상합니다.", "contextualize_text": "맥락", "translation_text": "Umbrellas are covered."}
    await ingest("c", records_file(korean, "장화를 보상합니다.", {"title": "Boots", "text": "They are covered."}))
    assert sent(openai) == [
        "맥락\n우산을 보상합니다.",
        "Umbrellas are covered.",
        "장화를 보상합니다.",
        "Boots\nThey are covered.",
    ]
    sides = column(
        "SELECT ARRAY[embedding_ko IS NOT NULL, embedding_en IS NOT NULL] FROM gakju.passages ORDER BY ordinal"
    )
    assert sides == [[True, True], [True, False], [False, True]]
    assert (recorded_model(), hnsw_indexes()) == (EmbeddingModel("text-embedding-3-small", 64), 2)


async def test_a_text_is_embedded_once_and_forgotten_with_its_last_passage(openai):
    await ingest("c", records_file("kept", "old", "kept"))
    await ingest("c", records_file("kept", "new"), replace=True)
    await ingest("other", records_file("new"))
    assert sent(openai) == ["kept", "old", "new"]
    assert widths() == [64, 64, 64]
    remove_document("records", collection="c")
    assert column("SELECT count(*) FROM gakju.embedding_cache") == [1]


async def test_after_a_failure_keywords_work_and_the_next_run_fills_only_the_gap(openai, monkeypatch):
    monkeypatch.setattr(embeddings, "BATCH", 1)
    openai.on(EMBEDDINGS, None, Fail(500))
    file = records_file("umbrella", "boots")
    report = await ingest("c", file)
    assert (report.errors, widths()) == ([], [64, None])
    assert "HTTP 500" in report.warnings[0]
    assert [hit.content for hit in (await search(["boots"], collection="c", use_vectors=False)).hits] == ["boots"]
    openai.on(EMBEDDINGS, None)
    sent(openai)
    report = await ingest("c", file)
    assert (report.files[0].status, report.warnings, sent(openai), widths()) == ("unchanged", [], ["boots"], [64, 64])


async def test_a_text_that_the_endpoint_refuses_holds_up_no_other(openai):
    openai.on(EMBEDDINGS, lambda request: Fail(400, "too long") if "refused" in request.body["input"] else None)
    report = await ingest("c", records_file("one", "refused", "three", "four"))
    assert widths() == [64, None, 64, 64]
    assert "too long" in report.warnings[0]
    assert "not embedded: 1" in (await reembed()).problem


async def test_adding_a_key_later_needs_no_new_ingest(request):
    await ingest("c", records_file("umbrella"))
    assert (recorded_model(), count_passages(ToEmbed())) == (None, 1)
    request.getfixturevalue("openai")
    assert [(await reembed()).done, (await reembed()).done, widths()] == [1, 0, [64]]


async def test_another_model_or_width_is_noticed_and_never_mixed_in(openai, set_env):
    await ingest("c", records_file("umbrella"))
    openai.width = 32
    assert "32 wide" in (await ingest("c", records_file("boots", name="b.jsonl"))).warnings[0]
    sent(openai)
    set_env(OPENAI_EMBEDDING_MODEL="another")
    assert "gakju db reembed" in (await ingest("c", records_file("umbrella"))).warnings[0]
    assert (sent(openai), widths()) == ([], [64, None])


@pytest.mark.parametrize(("width", "indexes"), [(3072, 2), (4096, 0)])
async def test_reembed_keeps_the_old_vectors_until_all_new_ones_are_ready(openai, set_env, monkeypatch, width, indexes):
    await ingest("c", records_file("umbrella", "boots"))
    set_env(OPENAI_EMBEDDING_MODEL="another")
    monkeypatch.setattr(embeddings, "BATCH", 1)
    openai.width = width
    openai.on(EMBEDDINGS, None, None, Fail(400))
    with pytest.raises(ModelError):
        await reembed()
    assert widths() == [64, 64]
    openai.on(EMBEDDINGS, None)
    sent(openai)
    await reembed()
    assert "umbrella" not in sent(openai)
    assert (widths(), hnsw_indexes(), recorded_model()) == ([width] * 2, indexes, EmbeddingModel("another", width))
    assert column("SELECT DISTINCT model FROM gakju.embedding_cache") == ["another"]
    assert (await search(["umbrellla"], collection="c", k=1)).hits[0].content == "umbrella"


async def test_a_forced_reembed_replaces_vectors_of_the_same_name_and_width(openai):
    openai.on(EMBEDDINGS, [[1e6, 0]])
    await ingest("c", records_file("umbrella"))
    assert column("SELECT embedding_en::text FROM gakju.passages") == ["[1,0]"]
    openai.on(EMBEDDINGS, [[0, 1]])
    await reembed(force=True)
    assert column("SELECT embedding_en::text FROM gakju.passages") == ["[0,1]"]


async def test_a_search_under_way_still_sees_every_passage_after_the_vectors_change_width(openai, set_env):
    await ingest("c", records_file("umbrella", "boots"))
    indexes = column("SELECT indexdef FROM pg_indexes WHERE tablename = 'passages' ORDER BY 1")
    set_env(OPENAI_EMBEDDING_MODEL="another")
    openai.width = 32
    with open_snapshot("c") as snapshot:
        await reembed()
        assert len(selected_keys(snapshot.connection, snapshot.selection)) == 2
    assert column("SELECT indexdef FROM pg_indexes WHERE tablename = 'passages' ORDER BY 1") == indexes
    assert any("passages_lacking_vectors" in index for index in indexes)
