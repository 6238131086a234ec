import pytest

from tests.support import policies
from tests.support.search import hits, pages, store_articles
from tools.retrieval import hybrid

REPEATED = "이 특별약관에 정하지 않은 사항은 보통약관을 따릅니다."
POLICY = [
    ("가입 안내", "제2조 쉽게 읽기", "청약은 보름 안에 철회합니다.", "front_matter"),
    ("보통약관", "제1조(목적)", "제2조와 제2조의2, 그리고 보통약관 제2조를 함께 읽습니다."),
    ("보통약관", "제2조(계약의 성립)", "청약은 보름 안에 철회합니다. 서면이 필요합니다."),
    ("보통약관", "제2조의2(배당)", "배당은 없습니다."),
    ("1. 자전거 도난 특별약관", "제2조(한도)", "한 대까지입니다."),
    ("1. 자전거 도난 특별약관", "제3조(준용규정)", REPEATED),
    ("2. 전기 자전거 도난 특별약관", "제2조(한도)", "두 대까지입니다."),
    ("2. 전기 자전거 도난 특별약관", "제4조(준용규정)", REPEATED),
    ("3. 악기 파손(현악기 제외) 특별약관", "제2조(수선)", "보통약관과 달리 수선합니다."),
    ("3. 악기 파손(현악기 제외) 특별약관", "제3조(준용규정)", REPEATED),
    ("상법", "제2조(철회)", "청약은 철회합니다.", "statute"),
    ("별표", "【별표1】 품목", "바이올린", "appendix"),
    ("Ⅳ-2. 등산 부담보 특별약관", "제2조(제외)", "산은 뺍니다."),
]


@pytest.fixture
def policy(collection):
    store_articles(collection, *POLICY)
    return collection


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("보통약관 제2조", 3),
        ("2조 내용이 뭐예요?", 3),
        ("제2조의2", 4),
        ("자전거 도난 특별약관 제2조", 5),
        ("전기자전거도난 특약의 제2조", 7),
        ("악기 특약 2조", 9),
        ("제2조 악기 파손 특약", 9),
        ("상법 제2조", 11),
        ("별표 1", 12),
        ("등산 부담보 특약 제2조", 13),
    ],
)
async def test_a_provision_named_by_number_comes_first(policy, query, page):
    assert (await pages(policy, query))[0] == page


async def test_a_name_holds_for_a_list_of_articles(policy):
    assert await pages(policy, "악기 파손 특약 제2조와 제3조", k=2) == [9, 10]


@pytest.mark.parametrize("query", ["민법 제2조 바이올린", "골프 특약 제2조 바이올린"])
async def test_an_article_of_an_absent_contract_is_not_taken_for_anothers(collection, query):
    store_articles(collection, *POLICY[2:5], ("별표", "바이올린", "민법 골프 바이올린", "appendix"))
    assert (await pages(collection, query))[0] == 4


async def test_a_look_up_stays_within_the_filter(policy):
    assert await pages(policy, "제2조", within=["악기 파손"], k=1) == [9]


async def test_a_passage_is_found_by_its_headings(policy):
    assert await pages(policy, "악기 수선", k=1) == [9]
    assert await pages(policy, "성립") == [3]


async def test_binding_terms_rank_above_guidebooks_and_statutes(policy):
    assert (await pages(policy, "청약은 보름 안에 철회"))[0] == 3


async def test_repeats_of_a_clause_come_after_everything_else(policy):
    found = await pages(policy, "정하지 않은 사항은 보통약관", k=20)
    assert found[0] == 6
    assert found[-2:] == [8, 10]


async def test_the_copy_in_the_rider_that_is_named_wins(policy):
    assert (await pages(policy, "악기 특약에서 정하지 않은 사항"))[0] == 10


async def test_clauses_that_differ_in_a_figure_or_in_their_document_are_not_repeats(collection):
    articles = [
        (f"{name} 특약", "제1조(기한)", f"청구 기한은 {days}일입니다.") for name, days in (("갑", 30), ("을", 60))
    ]
    store_articles(collection, *articles, ("병 특약", "제1조(기타)", "청구는 서면으로 합니다."))
    store_articles(collection, articles[0], name="other.json")
    assert sorted(await pages(collection, "청구 기한", k=3)) == [1, 1, 2]


async def test_the_document_that_is_named_comes_first(collection):
    for name, title in (("a.json", "바다 여행보험"), ("b.json", "하늘 운전자보험")):
        store_articles(collection, POLICY[2], POLICY[3], name=name, title=title)
    assert (await hits(collection, "하늘 운전자보험의 청약 철회"))[0].source == "b.json"
    assert (await hits(collection, "바다 여행보험의 청약 철회"))[0].source == "a.json"


async def test_an_article_of_a_rider_that_is_not_called_a_special_term_is_not_the_main_terms(collection):
    policies.save(
        collection, "# 보통약관\n## 제2조(청구)\n서류를 냅니다.\n# 자전거 추가약관\n## 제1조(도난)\n도난을 보상합니다."
    )
    hits = (await hybrid.search(["보통약관 제1조"], collection=collection, k=1)).hits
    assert hits[0].path[0] == "보통약관"
