import unicodedata

import pytest

from tests.support.policies import save
from tests.support.search import hits, pages, store, store_articles, texts
from tools.core.errors import NotFoundError
from tools.document.filters import EntityFilter, SearchFilter
from tools.document.model import Entity, Passage
from tools.retrieval.hybrid import search


@pytest.fixture
def manuals(collection):
    torque = Entity(type="table", title="Torque values", keywords=["Bolt", "nut"])
    store(
        collection,
        Passage("wheel intro", page=1, page_end=1),
        Passage("wheel steps", "list", page=2, page_end=4),
        Passage("wheel 100 Nm", "table", page=5, page_end=5, caption="Table 1: 100% load", entity=torque),
        Passage("a drawing", "figure", page=6, page_end=6, entity=Entity(type="image", title="Jack")),
        Passage("plain rows", "table", page=7, page_end=7, caption="Sizes"),
        name="설명서.json",
    )
    store(collection, Passage("wheel car", source="data/car.pdf"), Passage("wheel bus", source="bus.pdf"), name="u.pkl")
    return collection


@pytest.mark.parametrize(
    ("filter", "expected"),
    [
        ({"pages": [3, 2**40]}, ["wheel steps"]),
        ({"categories": ["table", "list"]}, ["wheel 100 Nm", "wheel steps"]),
        ({"caption": "0% LOAD"}, ["wheel 100 Nm"]),
        ({"caption": "T_ble"}, []),
        ({"sources": ["u"]}, ["wheel bus", "wheel car"]),
        ({"sources": ["data/car.pdf"]}, ["wheel car"]),
        ({"sources": ["CAR.pdf"]}, ["wheel car"]),
        ({"sources": ["car", "설명서"], "categories": ["paragraph"]}, ["wheel car", "wheel intro"]),
        ({"sources": [unicodedata.normalize("NFD", "docs/설명서.json")], "pages": [1]}, ["wheel intro"]),
    ],
)
async def test_a_passage_meets_every_field_of_a_filter(manuals, filter, expected):
    assert sorted(await texts(manuals, "wheel", **filter)) == expected


async def test_an_unknown_source_is_reported_with_near_matches(manuals):
    with pytest.raises(NotFoundError, match=r"No source is named '설명셔.json'. Did you mean '설명서.json'"):
        await hits(manuals, "wheel", sources=["설명셔.json"])


async def test_with_no_query_the_filter_is_listed_in_reading_order(manuals):
    found = await search([], collection=manuals, filter=SearchFilter(pages=[7, 5, 1]), k=2)
    assert [(hit.page, hit.search_type, hit.score) for hit in found.hits] == [(1, "filter", None), (5, "filter", None)]


@pytest.mark.parametrize(
    ("entity", "extra"),
    [
        (EntityFilter(type="image"), [6]),
        (EntityFilter(type="table"), [5, 7]),
        (EntityFilter(title="torque"), [5]),
        (EntityFilter(title="size"), [7]),
        (EntityFilter(keywords=["screw", "bolt"]), [5]),
        (EntityFilter(type="image", title="torque"), []),
    ],
)
async def test_an_entity_filter_adds_hits_and_narrows_nothing(manuals, entity, extra):
    found = await hits(manuals, "intro", entity=entity)
    assert [(hit.page, hit.search_type) for hit in found] == [(1, "keyword"), *((page, "entity") for page in extra)]


async def test_entity_hits_are_the_five_best_that_are_not_hits_already(collection):
    tables = [Passage(f"row {n} " + "wheel " * n, "table", page=n) for n in range(1, 9)]
    store(collection, *tables)
    assert await pages(collection, "wheel", k=1, entity=EntityFilter(type="table")) == [8, 7, 6, 5, 4, 3]


async def test_within_prefers_the_rider_of_exactly_that_name(collection):
    names = ["보통약관", "1. 상해사망 특별약관", "2. 교통 상해사망 특별약관"]
    store_articles(collection, *((name, "제1조(지급)", f"보험금 {n}") for n, name in enumerate(names)))
    assert await pages(collection, "보험금", within=["상해 사망 특약"]) == [2]
    assert await pages(collection, "보험금", within=["교통", "보통약관"]) == [1, 3]
    with pytest.raises(NotFoundError, match=r"Did you mean '1. 상해사망 특별약관'"):
        await pages(collection, "보험금", within=["상해사먕 특별약관"])


@pytest.mark.parametrize("name", ["보통약관", "주계약"])
async def test_within_finds_main_terms_that_have_no_heading(collection, name):
    part = "제1관 총칙\n{0} 제1조(대상)\n{1}을 보장합니다.\n"
    save(collection, f"# {part.format('##', '우산')}# 장화 특별약관\n## {part.format('###', '장화')}")
    assert await texts(collection, "보장", within=(name,)) == ["우산을 보장합니다."]
