import pytest

import gakju
from evals.benchmarks.scripted_openai import TEXT
from graphs.calls import generate_answer, stream_answer
from tests.support.policies import save

RIDERS = ["골절진단 특별약관", "도난 특별약관", "경주 위험 특별약관"]


@pytest.fixture
def ask(bicycle_insurers):
    def asking(query, source="carrot", **filter):
        return gakju.ask(query, collection=bicycle_insurers, filter={"sources": [source] if source else [], **filter})

    return asking


def said(output, part="summary"):
    assert all(claim["supported"] and claim["citations"] for claim in output["claims"])
    return [claim["text"] for claim in output["claims"] if claim["part"] == part]


@pytest.mark.parametrize("question", ["어떤 특약이 있어요?", "What riders does this have?"])
def test_every_rider_is_listed_under_its_issuer_with_a_citation_in_that_rider(ask, question):
    output = ask(question)
    assert said(output) == [citation["contract"] for citation in output["citations"]] == RIDERS
    assert output["status"] == "answered" and "**캐롯손해보험 자전거보험" in output["final_answer"]


def test_with_a_model_a_list_is_the_same_and_nothing_is_written(model, ask):
    output = ask("어떤 특약이 있어요?")
    assert (said(output), output["mode"], model.calls(TEXT)) == (RIDERS, "extractive", [])


def test_a_list_keeps_within_the_callers_filter(ask):
    assert said(ask("특약 전부 알려줘", within=["도난"])) == ["도난 특별약관"]


@pytest.mark.parametrize("question", ["골절을 보장하는 특약이 뭐예요?", "Which riders cover a fracture?"])
def test_the_riders_that_cover_a_thing_come_with_their_benefit(ask, question):
    [entry] = said(ask(question))
    assert entry.startswith(RIDERS[0]) and "20만원을 지급합니다" in entry


@pytest.mark.parametrize(
    ("question", "source"), [("지진을 보장하는 특약이 뭐예요?", "carrot"), ("특약 뭐 있어요?", "db")]
)
def test_with_no_such_rider_it_says_so_and_quotes_nothing(ask, question, source):
    output = ask(question, source)
    assert (output["status"], output["citations"]) == ("no_answer", []) and "특약을 찾지 못했" in output["final_answer"]


def test_an_english_policys_optional_covers_are_its_riders(collection):
    outline = (
        "# 1. Cover\nWe pay for fire.\n# 2. Optional Covers\n## 2.1 Flood\nWe pay for floods.\n## 2.2 Theft\nWe pay."
    )
    save(collection, outline, title="Home policy")
    assert said(gakju.ask("Which add-ons are available?", collection=collection)) == ["2.1 Flood", "2.2 Theft"]


def test_the_exclusions_are_whole_and_name_the_riders_that_have_more(ask):
    output = ask("Summarise the exclusions")
    assert said(output)[1:] == ["1. 경주에 나가서 생긴 사고. 다만, 자선 행사는 보장합니다.", "2. 지진으로 생긴 사고"]
    assert said(output, "details") == ["도난 특별약관"]


def test_a_riders_exclusions_come_with_those_that_they_cite(ask):
    output = ask("도난 특약 면책 사유 전부 알려줘")
    assert "자물쇠" in said(output)[1] and "지진" in said(output, "details")[-1]


def test_a_rider_with_no_such_article_follows_the_main_terms(ask):
    output = ask("골절 특약 청구 서류가 뭐예요?")
    assert said(output) == ["보험금을 청구하려면 진단서와 신분증을 내야 합니다."]
    assert "골절진단 특별약관에서 준용" in output["final_answer"]


def test_a_rider_that_the_policy_lacks_does_not_get_the_main_terms_exclusions(ask):
    assert ask("치아 특약 면책 사유 전부 알려줘")["status"] == "no_answer"


def test_with_no_product_named_a_list_is_asked_back(ask):
    output = ask("면책 사유 정리해 줘", source=None)
    assert len(output["clarification"]["choices"]) == 3


async def test_evidence_that_a_caller_gives_is_all_that_counts(bicycle_insurers):
    given = {"vector_results": [{"chunk_id": 1, "content": "특약은 화재 특약 하나입니다."}], "graph_relations": []}
    where = {"collection": bicycle_insurers, "filter": {"sources": ["carrot"]}}
    output = await generate_answer({"query": "어떤 특약이 있어요?", **given, **where})
    assert output["success"] and "골절" not in output["answer"]


async def test_a_streamed_list_joins_to_the_answer(bicycle_insurers):
    inputs = {"query": "한화 특약 목록", "collection": bicycle_insurers}
    *events, last = [event async for event in stream_answer(inputs)]
    assert "".join(event.get("text", "") for event in events) == last["output"]["answer"]
    assert "- 자전거 도난손해 특별약관" in last["output"]["answer"]


@pytest.mark.parametrize("question", ["2024년판과 달라진 점이 뭐예요?", "What changed since the previous edition?"])
def test_what_changed_cites_both_editions(ask, question):
    output = ask(question, source=None)
    assert {(citation["source"], citation["quote"]) for citation in output["citations"]} == {
        ("carrot_2024.md", "보험금은 한 대에 50만원을 한도로 합니다."),
        ("carrot.md", "보험금은 한 대에 70만원을 한도로 합니다."),
        ("carrot.md", "2. 지진으로 생긴 사고"),
    }
    assert output["status"] == "answered" and "2024-01-01 → 2026-01-01" in output["final_answer"]
    assert set(output["scope"]["sources"]) == {"carrot.md", "carrot_2024.md"}


def test_with_a_model_changes_to_one_thing_are_picked_out(model, ask):
    output = ask("도난 한도가 이전 약관에서 바뀌었나요?")
    assert [text[:2] for text in said(output)] == ["이전", "이후"] and not model.calls(TEXT)


def test_the_edition_that_was_compared_with_is_not_taken_for_the_askers(bicycle_insurers, collection):
    for question in ("캐롯 2024년판과 달라진 점이 뭐예요?", "도난 보험금 한도가 얼마예요?"):
        output = gakju.ask(question, collection=bicycle_insurers, thread_id=collection)
    assert output["documents_used"] == ["carrot.md"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("한화 이전 약관과 달라진 점은?", "한 판(2026-01-01)만"),
        ("캐롯 2019년판과 달라진 점은?", "말씀하신 판이 없습니다"),
    ],
)
def test_an_edition_that_is_not_stored_is_said_to_be_missing(ask, question, cause):
    output = ask(question, source=None)
    assert output["status"] == "no_answer" and cause in output["final_answer"]
