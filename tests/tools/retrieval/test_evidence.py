import pytest

from tests.support.policies import BICYCLE_POLICY, save
from tools.answer.render.markdown import place_of
from tools.document.filters import SearchFilter
from tools.retrieval.evidence import gather_evidence


@pytest.fixture
def gather(collection):
    save(collection, BICYCLE_POLICY)

    async def run(question, limit=1, **options):
        found = await gather_evidence([question], collection=collection, limit=limit, use_vectors=False, **options)
        return {hit.label: hit for hit in found.hits}

    return run


async def test_a_benefit_brings_its_exclusions_those_they_cite_and_its_limit(gather):
    hits = await gather("자전거를 도난당하면")
    assert next(iter(hits)) == "도난 특별약관 제1조(보상하는 손해)"
    assert {label: hit.route for label, hit in hits.items() if hit.search_type == "graph"}.items() >= {
        "도난 특별약관 제2조(보상하지 않는 손해)": "도난 특별약관 제1조(보상하는 손해)에 적용되는 면책 조항",
        "보통약관 제3조(보험금을 지급하지 않는 사유)": "도난 특별약관 제2조(보상하지 않는 손해)에서 인용한 면책 조항",
        "도난 특별약관 제3조(지급보험금의 계산)": "도난 특별약관 제1조(보상하는 손해)의 세부 조건",
    }.items()


async def test_a_rider_brings_its_table_and_says_why_the_main_terms_exclusions_apply(gather):
    hits = await gather("골절 진단 20만원")
    assert "인용한 표" in hits["[별표1] 골절 분류표"].route
    assert hits["보통약관 제3조(보험금을 지급하지 않는 사유)"].route.startswith("골절 특별약관의 준용규정")


async def test_an_exclusion_brings_the_rider_that_sets_it_aside(gather):
    hits = await gather("자선 행사 경주")
    assert "예외" in hits["경주 위험 특별약관 제1조(보상하는 손해)"].route


async def test_inherited_text_is_labelled_unless_it_is_carved_out(gather):
    inherited = await gather("골절 특약 진단서 신분증", limit=3)
    assert inherited["보통약관 제4조(보험금의 청구)"].route == "준용: 골절 특별약관 → 보통약관"
    carved = await gather("골절 특약 선급금", limit=5)
    assert carved["보통약관 제5조(가지급)"].route == "골절 특별약관에는 준용되지 않음"


async def test_no_edge_leads_outside_the_filter(gather):
    hits = await gather("자전거를 도난당하면", filter=SearchFilter(within=("도난 특별약관",)))
    assert len(hits) == 3 and all(label.startswith("도난 특별약관") for label in hits)


async def test_covers_whose_articles_share_their_numbers_keep_their_own_exclusions(collection):
    cover = "## 《{0}담보》\n### 제3조(보상내용)\n{0} 의료비를 보상합니다.\n### 제4조(보상하지 않는 사항)\n{1} 비용은 빠집니다.\n"
    save(collection, "# 보통약관\n" + cover.format("입원", "간병") + cover.format("통원", "예방접종"))
    found = await gather_evidence(["통원 의료비"], collection=collection, limit=1, use_vectors=False)
    assert [place_of(hit) for hit in found.hits] == [
        "보통약관 《통원담보》 제3조(보상내용)",
        "보통약관 《통원담보》 제4조(보상하지 않는 사항)",
    ]
