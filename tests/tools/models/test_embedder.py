import sys
from types import SimpleNamespace

import pytest
from langchain_core.embeddings import DeterministicFakeEmbedding

import gakju
from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail, ScriptedOpenAI
from tests.support.ingest import ingest, records_file
from tools.core.errors import InputError, ModelError
from tools.core.notices import Notice
from tools.core.settings import get_settings
from tools.ingest.embeddings import reembed
from tools.models import local_embedder, required_embedder
from tools.retrieval.hybrid import search
from tools.store.documents import summarize_collection
from tools.store.index.embeddings import EmbeddingModel, recorded_model

GRANITE = "ibm-granite/granite-embedding-107m-multilingual"


@pytest.fixture
def local_extra(set_env, monkeypatch):
    """Stands in for the extra's packages, with one model that is yet to be downloaded. Gives each load's options."""
    loads = []

    def load(model_name, model_kwargs, **_):
        loads.append(model_kwargs)
        if model_name != GRANITE or model_kwargs["local_files_only"]:
            raise OSError(f"{model_name} is not\na valid model")
        return DeterministicFakeEmbedding(size=8)

    set_env(GAKJU_EMBEDDINGS="local")
    monkeypatch.setitem(sys.modules, "langchain_huggingface", SimpleNamespace(HuggingFaceEmbeddings=load))
    for name in ("sentence_transformers", "transformers", "transformers.utils", "transformers.utils.logging"):
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(disable_progress_bar=lambda: None))
    yield loads
    local_embedder._load.cache_clear()


@pytest.mark.parametrize(("key", "sent"), [("own-secret", "Bearer own-secret"), (None, "Bearer none")])
async def test_another_address_gets_its_own_key_and_never_the_chat_models(openai, set_env, key, sent):
    with ScriptedOpenAI() as other:
        set_env(GAKJU_EMBEDDING_BASE_URL=other.url, GAKJU_EMBEDDING_API_KEY=key)
        other.on(EMBEDDINGS, Fail(401, f"bad key {key}"))
        with pytest.raises(ModelError, match="GAKJU_EMBEDDING_API_KEY") as caught:
            await required_embedder().embed(["a"])
    assert ([request.authorization for request in other.requests], openai.requests) == ([sent], [])
    assert "own-secret" not in str(caught.value)


async def test_queries_and_passages_have_their_own_forms_and_models(openai, set_env, empty_database):
    set_env(OPENAI_BASE_URL=None, OPENAI_API_KEY=None, GAKJU_EMBEDDING_BASE_URL=openai.url)
    set_env(OPENAI_EMBEDDING_MODEL="e-passage", GAKJU_EMBEDDING_QUERY_MODEL="e-query", GAKJU_EMBEDDING_DIMENSIONS=16)
    set_env(GAKJU_EMBEDDING_QUERY_FORM="query: {text}", GAKJU_EMBEDDING_PASSAGE_FORM="passage: {text}")
    await ingest("c", records_file("{umbrella}"))
    found = await search(["umbrellla"], collection="c")
    assert [(each.body["model"], each.body["input"], each.body["dimensions"]) for each in openai.requests] == [
        ("e-passage", ["passage: {umbrella}"], 16),
        ("e-query", ["query: umbrellla"], 16),
    ]
    assert (found.hits[0].search_type, found.warnings) == ("vector", [])


@pytest.mark.parametrize("change", [{"GAKJU_EMBEDDING_PASSAGE_FORM": "p: {text}"}, {"GAKJU_EMBEDDING_DIMENSIONS": 16}])
async def test_vectors_of_another_form_or_width_are_never_mixed_in(openai, set_env, empty_database, change):
    await ingest("c", records_file("umbrella"))
    set_env(**change)
    assert "gakju db reembed" in (await search(["umbrella"], collection="c")).warnings[0]
    await reembed()
    assert not (await search(["umbrella"], collection="c")).warnings


async def test_a_server_that_ignores_the_dimensions_is_noticed(openai, set_env):
    set_env(GAKJU_EMBEDDING_DIMENSIONS=16)
    openai.on(EMBEDDINGS, [[1.0, 0.0]])
    with pytest.raises(ModelError, match="2 wide, not 16"):
        await required_embedder().embed(["a"])


def test_a_form_needs_a_place_for_the_text(set_env):
    set_env(GAKJU_EMBEDDING_QUERY_FORM="query:")
    with pytest.raises(InputError, match=r"GAKJU_EMBEDDING_QUERY_FORM.*\{text\}"):
        get_settings()


async def test_turned_off_nothing_is_embedded_and_nothing_warns(model, set_env, empty_database):
    set_env(GAKJU_EMBEDDINGS="off")
    report = await ingest("default", records_file("청약은 15일 안에 철회할 수 있습니다."))
    output = await gakju.aask("청약은 며칠 안에 철회할 수 있나요?")
    assert (report.warnings, output["warnings"], output["mode"], model.calls(EMBEDDINGS)) == ([], [], "llm", [])
    with pytest.raises(ModelError, match="turned off"):
        await reembed()


async def test_the_local_model_is_loaded_once_and_needs_no_endpoint(local_extra, empty_database):
    await ingest("c", records_file("umbrella"))
    assert (await search(["parasol"], collection="c")).hits[0].search_type == "vector"
    assert recorded_model() == EmbeddingModel(GRANITE, 8)
    assert [load["local_files_only"] for load in local_extra] == [True, False]


async def test_a_missing_model_or_extra_is_one_line_with_the_remedy(local_extra, set_env, monkeypatch, empty_database):
    set_env(GAKJU_LOCAL_EMBEDDING_MODEL="nobody/nothing")
    with pytest.raises(ModelError, match=r"is not a valid model\)\. Set GAKJU_LOCAL_EMBEDDING_MODEL"):
        await required_embedder().embed(["a"])
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    [warning] = (await ingest("c", records_file("umbrella"))).warnings
    assert "needs sentence_transformers" in warning and "[local]" in warning
    assert (await search(["umbrella"], collection="c")).hits


async def test_a_passage_that_waits_for_its_vector_is_not_passed_by_worse_ones_that_have_theirs(openai, empty_database):
    await ingest("c", records_file(*(f"umbrella number {n}" for n in range(30))))
    await ingest("c", records_file("umbrella number 299", name="new.jsonl"), embed=False)
    assert (await search(["umbrella 299"], collection="c")).hits[0].content == "umbrella number 299"


def test_every_pdf_is_found_by_keyword_before_the_first_vector(openai, empty_database, manual_pdf, tmp_path):
    (note := tmp_path / "note.txt").write_text("The umbrella is blue.")
    seen = []

    def watch(progress):
        if progress.task == Notice.EMBEDDING:
            seen.append((progress.done, progress.total, len(summarize_collection("default").documents)))

    gakju.ingest([manual_pdf, note], engine="layout", progress=watch)
    total = seen[0][1]
    assert (seen[0], seen[-1]) == ((0, total, 2), (total, total, 2))
