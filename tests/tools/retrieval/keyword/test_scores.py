import math
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.search import hits, store, texts
from tools.document.model import Passage
from tools.query.query import read_query
from tools.retrieval import hybrid
from tools.retrieval.hybrid import search
from tools.retrieval.keyword import bm25
from tools.retrieval.snapshot import open_snapshot
from tools.store.database.connection import transaction
from tools.store.identities import IdentityEdit, edit_identity
from tools.store.writes import remove_document


def textbook_bm25(query, corpus):
    mean = sum(map(len, corpus)) / len(corpus)
    for words in corpus:
        counts, score = Counter(words), 0
        for word in query:
            having = sum(word in other for other in corpus)
            idf = math.log(1 + (len(corpus) - having + 0.5) / (having + 0.5))
            score += idf * counts[word] / (counts[word] + bm25.K1 * (1 - bm25.B + bm25.B * len(words) / mean))
        yield score


async def test_scores_are_textbook_bm25_across_documents(collection):
    rng, vocabulary = random.Random(1), [f"w{n}" for n in range(30)]
    corpus = [rng.choices(vocabulary, range(30, 0, -1), k=rng.randint(5, 40)) for _ in range(60)]
    for part in range(3):
        store(collection, *map(" ".join, corpus[part::3]), name=f"part{part}.json")
    for _ in range(10):
        query = rng.sample(vocabulary, 3)
        expected = dict(zip(map(" ".join, corpus), textbook_bm25(query, corpus), strict=True))
        found = {hit.content: hit.score for hit in await hits(collection, " ".join(query), k=60)}
        assert found == pytest.approx({text: score for text, score in expected.items() if score}, rel=1e-4)
        assert list(found.values()) == sorted(found.values(), reverse=True)


async def test_a_compound_is_found_however_it_is_spaced(collection):
    store(collection, "계약자는 보험료를 냅니다.", "무사고 할인 특칙을 둡니다.", "사고를 알려야 합니다.")
    assert (await texts(collection, "무사고할인은?"))[0] == "무사고 할인 특칙을 둡니다."


async def test_an_everyday_word_finds_the_documents_word_but_its_own_word_first(collection):
    store(collection, "휴대전화 조항", "핸드폰 조항", "여권 조항")
    assert await texts(collection, "핸드폰") == ["핸드폰 조항", "휴대전화 조항"]


async def test_a_code_does_not_match_its_neighbours(collection):
    store(collection, "난소 C56", "태반 C58", "56세 C형")
    assert await texts(collection, "c56") == ["난소 C56"]


async def test_a_passage_is_found_once_by_either_of_its_sides(collection):
    passage = Passage("타이어 ABS 점검", translation_text="Checking tyres and ABS", contextualize_text="정비 안내")
    store(collection, passage, "엔진 오일")
    for query in ("checked", "정비", "ABS"):
        assert await texts(collection, query) == ["타이어 ABS 점검"]


async def test_wordings_are_merged_without_duplicates(collection):
    store(collection, "apples and pears", "apples", "pears", "plums")
    found = await search(["apple", "pear", " ", "apple"], collection=collection)
    assert sorted(hit.content for hit in found.hits) == ["apples", "apples and pears", "pears"]


async def test_the_index_follows_a_replaced_or_removed_document(collection):
    store(collection, "old wording")
    assert await texts(collection, "wording") == ["old wording"]
    stored = store(collection, "new wording")
    assert await texts(collection, "old wording") == ["new wording"]
    remove_document("terms", collection=collection)
    found = await search(["wording"], collection=collection)
    assert (found.hits, "is empty" in found.warnings[0]) == ([], True)
    with transaction() as connection:
        assert not connection.execute("SELECT FROM gakju.postings WHERE document_id = %s", [stored.id]).rowcount


def replace_before_reading(collection, monkeypatch):
    read, replacements = hybrid.passages_at, ["new wording"]

    def replace_then_read(*arguments):
        if replacements:
            store(collection, replacements.pop())
        return read(*arguments)

    store(collection, "old wording")
    monkeypatch.setattr(hybrid, "passages_at", replace_then_read)


async def test_a_keyword_search_sees_a_document_as_it_was_when_the_search_began(collection, monkeypatch):
    replace_before_reading(collection, monkeypatch)
    assert [await texts(collection, "wording") for _ in range(2)] == [["old wording"], ["new wording"]]


async def test_a_document_replaced_while_a_query_is_embedded_is_searched_again(collection, openai, monkeypatch):
    replace_before_reading(collection, monkeypatch)
    assert await texts(collection, "wording") == ["new wording"]


async def test_collections_do_not_see_each_other(collection):
    store(collection, "ours")
    store(f"{collection}-2", "secret")
    assert await texts(collection, "secret") == []


async def test_no_text_breaks_a_search(collection):
    store(collection, "보험금 wording", "x" * 5000, "9" * 5000 + "원")
    awkward = st.sampled_from(
        ["'", "\\", "%s", "\0", "\ud800", " & !", "제1조", "특약 ", "٣만원", "²", "İ", "😀", "법 "]
    )
    queries = []

    @settings(max_examples=80)
    @given(st.lists(awkward | st.text(max_size=8), max_size=8).map("".join))
    def collect(query):
        queries.append(query)

    collect()
    for query in queries:
        assert "보험금 wording" in await texts(collection, f"{query} wording")


async def test_a_very_long_query_is_cut_with_a_warning(collection):
    store(collection, "wording")
    found = await search(["wording " * 10_000], collection=collection)
    assert len(found.hits) == 1
    assert "first 2,000 characters" in found.warnings[0]


def test_a_word_weighs_as_its_alternative_when_the_documents_have_only_that(collection):
    store(collection, "보험금 휴대전화", "보험금 여권", "보험금 가방")
    question = read_query("보험금 여권 핸드폰 우주선")
    with open_snapshot(collection) as snapshot:
        common, rare, everyday, absent = map(bm25.load_bm25(snapshot, question.terms).concept_idf, question.concepts)
    assert common < rare == everyday < absent


async def test_adding_a_document_changes_the_statistics_of_the_next_search(collection):
    store(collection, "apple", "pear", name="a.json")
    before = (await hits(collection, "apple"))[0].score
    store(collection, "apple pie", "apple tart", name="b.json")
    after = await hits(collection, "apple")
    assert [hit.source for hit in after] == ["a.json", "b.json", "b.json"]
    assert after[0].score < before


async def test_a_word_in_hundreds_of_passages_of_one_document_is_found_with_the_rest(collection):
    store(collection, *(f"apple {n}" for n in range(400)), name="long.json")
    store(collection, "apple apple", name="short.json")
    found = await texts(collection, "apple", k=500)
    assert (found[0], len(found)) == ("apple apple", 401)


async def test_a_passage_that_was_found_before_shows_its_documents_new_title(collection):
    store(collection, "some wording")
    await search(["wording"], collection=collection)
    edit_identity("terms", IdentityEdit(title="Renamed"), collection=collection)
    assert [hit.doc_title for hit in (await search(["wording"], collection=collection)).hits] == ["Renamed"]
