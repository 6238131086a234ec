from contextlib import contextmanager

import numpy as np
import pytest

from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail
from gakju.langchain import retriever, vector_store
from tests.support.search import hits, store
from tools.core.errors import InputError, ModelError
from tools.document.filters import SearchFilter
from tools.document.model import Passage
from tools.ingest.embeddings import embed_gaps
from tools.models import required_embedder
from tools.retrieval.hybrid import embed_queries, search
from tools.retrieval.snapshot import open_snapshot
from tools.retrieval.vector import similarities
from tools.store.database.connection import close_connections, transaction
from tools.store.index.embeddings import ToEmbed

MEANINGS = [("고양이", "feline", "kitten"), ("canine", "hound", "멍멍"), ("aquatic", "trout")]
FILLER = [Passage(f"filler {n}", page=10 + n) for n in range(150)]


def by_meaning(request):
    """A text points along the axis of each meaning that it has, and a little in a direction of its own."""
    return [
        [float(any(word in text for word in words)) for words in MEANINGS]
        + np.random.default_rng(list(text.encode())).normal(0, 0.1, 29).tolist()
        for text in request.body["input"]
    ]


@pytest.fixture
async def pets(empty_database, openai):
    openai.on(EMBEDDINGS, by_meaning)
    dog = Passage("반려견 약관", page=2, translation_text="canine terms")
    store("pets", Passage("고양이 약관", page=1), dog, Passage("aquatic rules", page=3), *FILLER)
    store("others", "feline secret")
    await embed_gaps(required_embedder(), ToEmbed())
    openai.requests.clear()
    return "pets"


async def test_vectors_find_either_language_side_of_the_collections_own_passages(pets):
    for query, page in (("feline", 1), ("멍멍", 2), ("trout", 3)):
        best = (await hits(pets, query))[0]
        assert (best.page, best.search_type) == (page, "vector")
        assert best.similarity > 0.5
    assert (await hits(pets, "aquatic"))[0].search_type == "hybrid"


async def test_the_leg_that_matched_better_leads(pets):
    assert (await hits(pets, "filler 77"))[0].content == "filler 77"
    assert (await hits(pets, "trout zzz yyy xxx filler"))[0].content == "aquatic rules"


async def test_a_narrow_filter_still_gets_k_rows_when_hnsw_gives_up(pets, monkeypatch):
    monkeypatch.setattr(similarities, "MAX_COMPARED_EXACTLY", 0)
    with transaction() as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET hnsw.max_scan_tuples = 1")
    close_connections()
    assert sorted(hit.page for hit in await hits(pets, "feline", k=3, pages=[50, 90, 130])) == [50, 90, 130]


async def test_many_passages_are_searched_through_hnsw(pets, monkeypatch):
    scans = []

    @contextmanager
    def counting_scans():
        with transaction() as connection:
            yield connection
            scans.extend(
                connection.execute("SELECT pg_stat_get_xact_numscans('gakju.passages_embedding_en'::regclass)")
            )

    monkeypatch.setattr(similarities, "MAX_COMPARED_EXACTLY", 0)
    monkeypatch.setattr("tools.store.index.vectors.transaction", counting_scans)
    assert (await hits(pets, "trout"))[0].page == 3
    assert scans[0] == (1,)


@pytest.mark.parametrize(("floor", "scale"), [(0.1, 0.6), (0.75, 0.1)])
async def test_the_strength_of_the_vector_leg_does_not_depend_on_the_cosine_scale(collection, floor, scale):
    document = store(collection, *FILLER[:100])
    with open_snapshot(collection) as snapshot:
        peaked, flat = (
            similarities.rank_by_vector(
                snapshot, {(document.id, n): floor + scale * curve(n) for n in range(100)}
            ).strength
            for curve in (lambda n: 1 / (n + 1), lambda n: 1 - n / 99)
        )
    assert (peaked, flat) == pytest.approx((similarities.STRONGEST * 10 / 11, similarities.STRONGEST / 11))


async def test_wordings_are_embedded_in_one_request_masked_and_only_once(pets, openai):
    assert (await embed_queries(["feline 900101-1234567", "kitten"])).usage.embedding_calls == 1
    found = await search(["kitten", "feline 900101-1234567"], collection=pets, k=1)
    assert ({hit.page for hit in found.hits}, found.usage.embedding_calls) == ({1}, 0)
    [request] = openai.calls(EMBEDDINGS)
    assert "1234567" not in str(request.body)


async def test_keywords_alone_decide_with_a_warning_when_vectors_cannot_be_had(pets, openai, set_env):
    async def warning():
        found = await search(["rules"], collection=pets)
        assert [(hit.page, hit.search_type) for hit in found.hits] == [(3, "keyword")]
        assert found.embedding_warnings == found.warnings
        return found.warnings[0]

    for reply, cause in ((Fail(401), "refused the key"), ([[1.0] * 8], "8 wide"), ([[0.0] * 32], "empty")):
        openai.on(EMBEDDINGS, reply)
        assert cause in await warning()
    openai.requests.clear()
    set_env(OPENAI_EMBEDDING_MODEL="another")
    assert "gakju db reembed" in await warning()
    assert not (await search(["rules"], collection=pets, use_vectors=False)).warnings
    assert not openai.requests


async def test_documents_that_lack_vectors_are_reported(pets):
    store(pets, "aquatic news", name="new.json")
    found = await search(["news"], collection=pets, filter=SearchFilter(sources=["new"]))
    assert [hit.content for hit in found.hits] == ["aquatic news"]
    assert "new.json" in found.warnings[0]


async def test_langchain_sees_the_same_passages_and_cannot_change_them(pets, set_env):
    [hit] = await hits(pets, "feline", k=1)
    vectors = vector_store(pets)
    for [document] in (
        retriever(pets, k=1).invoke("feline"),
        await retriever(pets, k=1, filter={"pages": [1, 2]}).ainvoke("feline"),
        vectors.similarity_search("feline", k=1),
        await vectors.as_retriever(search_kwargs={"k": 1}).ainvoke("feline"),
    ):
        assert (document.id, document.page_content, document.metadata["page"]) == (hit.chunk_id, hit.content, 1)
    assert vectors.similarity_search_with_relevance_scores("feline")[0][1] == pytest.approx(hit.similarity, abs=0.01)
    assert [document.metadata["page"] for document in vectors.similarity_search("hound", filter={"page": 2})] == [2]
    with pytest.raises(InputError, match="read-only"):
        vectors.add_documents([document])
    set_env(OPENAI_EMBEDDING_MODEL="another")
    with pytest.raises(ModelError, match="reembed"):
        vectors.similarity_search("feline")
