"""Which documents are asked: by name, in a conversation, by date and for the customer's own riders."""

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import gakju
from evals.benchmarks.scripted_openai import TEXT
from evals.benchmarks.scripted_replies import plan, subtask, xml_of
from graphs import calls
from graphs.rag_workflow import builder, graph
from nodes.rag_workflow import planning
from tests.support.answers import WITHDRAWAL, writing

POLICY = """---
issuer: {issuer}
title: 해외여행보험
effective_date: {date}
---
# 해외여행보험 보통약관
## 제1조(청약의 철회)
계약자는 보험증권을 받은 날부터 15일 이내에 청약을 철회할 수 있습니다.
## 제2조(소멸시효)
보험금 청구권은 3년간 행사하지 않으면 소멸시효가 완성됩니다.
## 제3조(보험기간)
항공기가 지연되면 보험기간은 도착할 때까지 연장되며, 식사비와 관계없이 보상합니다.
# 휴대품손해 특별약관
## 제1조(보상하는 손해)
① 회사는 여행 중에 도난당하거나 파손된 휴대품의 손해를 보상합니다.
② 휴대품 1개의 보상한도는 {limit}만원입니다.
③ 자기부담금은 사고마다 1만원입니다.
# 항공기 지연 특별약관
## 제1조(보상하는 손해)
① 회사는 항공기가 4시간 이상 지연되면 식사비를 보상합니다.
② 자기부담금은 사고마다 2만원입니다.
{more}"""
HIJACKING = "# 항공기 납치 특별약관\n## 제1조(보상하는 손해)\n회사는 항공기가 납치되면 하루에 7만원을 지급합니다."
PASSPORT = "# 여권 재발급 특별약관\n## 제1조(보상하는 손해)\n회사는 분실한 여권의 재발급 수수료를 보상합니다."
DOCUMENTS = {
    "carrot": ("캐롯손해보험", "2025-01-01", 25, PASSPORT),
    "hana": ("하나손해보험", "2025-01-01", 40, ""),
    "db_old": ("DB손해보험", "2023-01-01", 20, HIJACKING),
    "db_new": ("DB손해보험", "2025-01-01", 30, ""),
}
LIMIT, DELAY = "휴대품 1개의 보상한도는 얼마예요?", "항공기가 지연되면 식사비가 보상되나요?"
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture(scope="module")
def agency(database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("agency")
    for name, (issuer, date, limit, more) in DOCUMENTS.items():
        (folder / f"{name}.md").write_text(POLICY.format(issuer=issuer, date=date, limit=limit, more=more))
    assert not gakju.ingest([folder], collection="agency").failed
    return "agency"


@pytest.fixture
def ask(agency):
    """Each call is the next turn of one thread."""
    threaded = builder.compile(InMemorySaver())

    async def ask(query, **filter):
        output = await threaded.ainvoke({"query": query, "collection": agency, "filter": filter}, THREAD)
        assert not output["error"]
        return output

    return ask


def cited(output):
    return [source.removesuffix(".md") for source in output["documents_used"]]


async def test_a_conversation_keeps_its_product_and_subject_and_each_message_says_so(ask):
    first, second = await ask(f"하나손보 {LIMIT}"), await ask("자기부담금은요?")
    third = await ask("캐롯은요?")
    assert [cited(output) for output in (first, second, third)] == [["hana"], ["hana"], ["carrot"]]
    assert "40만원" in first["final_answer"] and "1만원" in second["citations"][0]["quote"]
    kept = [message.response_metadata["gakju"]["scope"] for message in third["messages"][1::2]]
    assert [scope["reason"] for scope in kept] == ["named", "conversation", "named"]
    assert kept[2]["question"] == "휴대품 자기부담금은요?"


async def test_a_thread_that_has_only_messages_goes_on_with_its_product(agency):
    past = [("user", f"하나손보 {LIMIT}"), ("ai", "…"), *[("user", "서류는요?"), ("ai", "…")] * 5]
    output = await graph.ainvoke({"messages": [*past, ("user", "자기부담금은요?")], "collection": agency})
    assert cited(output) == ["hana"] and "1만원" in output["citations"][0]["quote"]


async def test_products_that_differ_are_asked_back_and_a_number_answers(ask):
    asked = await ask(LIMIT)
    assert (asked["status"], asked["citations"]) == ("no_answer", [])
    assert [choice["sources"] for choice in asked["clarification"]["choices"]] == [
        ["db_old.md", "db_new.md"], ["carrot.md"], ["hana.md"],
    ]  # fmt: skip
    assert "2. 캐롯손해보험 해외여행보험" in asked["final_answer"]
    assert (await ask("7"))["clarification"] == asked["clarification"]
    answer = await ask("2")
    assert (cited(answer), answer["clarification"]) == (["carrot"], None)
    assert answer["final_answer"].startswith(f"## {LIMIT}") and "25만원" in answer["final_answer"]


async def test_a_bare_question_gets_each_riders_answer_unsurely_and_a_foreign_one_is_declined(ask):
    bare = await ask("자기부담금은 얼마예요?")
    assert (bare["status"], len(bare["scope"]["agreed"])) == ("partial", 3)
    assert "1만원" in bare["final_answer"] and "2만원" in bare["final_answer"]
    foreign = await ask("가상화폐 지갑 해킹 피해도 보상되나요?")
    assert (foreign["status"], foreign["clarification"]) == ("no_answer", None)


async def test_products_that_agree_are_said_to_and_the_only_one_to_answer_is_named(ask):
    agreed, only = await ask(WITHDRAWAL), await ask("여권 재발급 수수료도 보상되는 상품이 있나요?")
    assert (agreed["status"], agreed["clarification"], len(agreed["scope"]["agreed"])) == ("answered", None, 3)
    assert "3개 상품의 내용이 같습니다" in agreed["final_answer"]
    assert (cited(only), only["scope"]["reason"]) == (["carrot"], "only_match")


@pytest.mark.parametrize(
    ("question", "sources", "said"),
    [
        (f"현대해상 {LIMIT}", [], "현대해상의 문서는 등록되어 있지 않"),
        (f"캐롯 {LIMIT}", ["hana"], "선택한 문서에 들어 있지 않"),
    ],
)
async def test_another_insurer_never_answers_for_the_named_one(ask, question, sources, said):
    output = await ask(question, sources=sources)
    assert (output["status"], output["citations"]) == ("no_answer", []) and said in output["final_answer"]


async def test_each_chosen_product_gets_a_row_of_one_edition(ask):
    assert cited(await ask(LIMIT, sources=["hana", "db_old", "db_new"])) == ["db_new", "hana"]


@pytest.mark.parametrize(
    ("question", "filter", "edition", "status", "said"),
    [
        (LIMIT, {"as_of": "2024년 5월"}, ["db_old"], "answered", "2023-01-01 시행판 기준"),
        (f"2024년 5월에 가입했는데 {LIMIT}", {}, ["db_old"], "answered", "계약 시점 2024-05"),
        (LIMIT, {}, ["db_new"], "answered", "2023-01-01 시행판에서는 이 부분의 내용이 다릅니다"),
        ("납치되면 하루에 얼마 받아요?", {}, [], "no_answer", "2023-01-01 시행판에서는"),
        (LIMIT, {"as_of": "2020-01-01"}, ["db_old"], "partial", "보다 앞섭니다"),
        (LIMIT, {"as_of": "2024-05-01", "sources": ["db_new"]}, ["db_new"], "partial", "다른 판이 시행 중"),
    ],
)
async def test_the_contracts_date_picks_the_edition(ask, question, filter, edition, status, said):
    output = await ask(f"DB손보 {question}", **filter)
    assert (cited(output), output["status"]) == (edition, status) and said in output["final_answer"]


async def test_editions_that_agree_on_the_point_are_not_said_to_differ(ask):
    [notice] = (await ask(f"DB손보 {WITHDRAWAL}"))["scope"]["notices"]
    assert notice.endswith("가장 최근 판인 2025-01-01 시행판 기준입니다.")


def test_a_search_as_of_a_date_has_one_edition(agency):
    hits = gakju.search("휴대품 보상한도", collection=agency, filter={"as_of": "2024.05.01"}, k=30).hits
    assert {hit.doc_id for hit in hits} == {"db_old", "carrot", "hana"}


@pytest.mark.parametrize(("told", "holds"), [("휴대품 특약만 가입했는데", []), ("", ["휴대품손해"])])
async def test_cover_in_a_rider_that_is_not_held_is_said_first(ask, told, holds):
    output = await ask(f"하나손보 {told} {DELAY}", holds=holds)
    assert (output["not_held"], output["status"]) == (["항공기 지연 특별약관"], "partial")
    assert output["final_answer"].split("\n\n")[1].startswith("**가입하지 않은 특약입니다: 항공기 지연 특별약관")
    assert "**(가입하지 않은 특약)**" in output["final_answer"]
    of_main_terms = await ask(WITHDRAWAL, holds=holds)
    assert (of_main_terms["not_held"], of_main_terms["status"]) == ([], "answered")


@pytest.mark.parametrize(("held", "deductible"), [("휴대품손해", "1만원"), ("항공기 지연 특약", "2만원")])
async def test_the_held_rider_answers_where_several_could(ask, held, deductible):
    output = await ask("하나손보 자기부담금은 얼마예요?", holds=[held])
    assert deductible in output["citations"][0]["quote"] and not output["not_held"]


async def test_a_rider_that_is_said_to_be_lacking_is_named_even_if_nothing_of_it_is_quoted(ask):
    output = await ask(
        "하나손보 휴대품 특약은 가입 안 했는데 휴대품 보관 수수료율은 몇 퍼센트예요?", within=["보통약관"]
    )
    assert output["not_held"] == ["휴대품손해 특별약관"] and output["status"] != "answered"


async def test_a_held_rider_that_does_not_exist_is_reported(ask):
    output = await ask(f"하나손보 {LIMIT}", holds=["휴대폰손해보장"])
    assert "Did you mean '휴대품손해 특별약관'?" in output["warnings"][0] and output["status"] == "partial"


def test_a_contexts_collection_and_filter_fill_what_a_run_leaves_out(agency):
    context = gakju.Context(collection=agency, filter={"sources": ["db_old", "db_new"], "as_of": "2024-01-01"})
    assert cited(gakju.ask(LIMIT, context=context)) == ["db_old"]
    assert cited(gakju.ask(LIMIT, context=context, filter={"as_of": "2025-06-01"})) == ["db_new"]


@pytest.mark.parametrize(
    ("query", "sources", "said"),
    [
        (f"DB {LIMIT}", {"db_new.md"}, "가장 최근 판"),
        (f"캐롯과 하나의 {LIMIT}", {"carrot.md", "hana.md"}, "| 하나손해보험 해외여행보험 |"),
        (LIMIT, set(), "어느 상품"),
        (f"하나손보 휴대품 특약만 가입했는데 {DELAY}", {"hana.md"}, "가입하지 않은 특약입니다"),
    ],
)
async def test_answer_generator_asks_the_same_documents_and_streams_what_it_shows(agency, query, sources, said):
    *events, last = [event async for event in calls.stream_answer({"query": query, "collection": agency})]
    streamed = "".join(event["text"] for event in events if event["type"] == "sentence")
    assert {citation["source"] for citation in last["output"]["citations"]} == sources
    assert streamed == last["output"]["answer"] and said in streamed


def searched(model):
    sources = {(f"{issuer} 해외여행보험", date): name for name, (issuer, date, *_) in DOCUMENTS.items()}
    return {sources[each.get("title"), each.get("date")] for each in xml_of(model.calls(TEXT)[0]).iter("Document")}


@pytest.mark.parametrize(
    ("question", "sources"), [(f"캐롯 {LIMIT}", {"carrot"}), (f"캐롯, 하나, DB {LIMIT}", {"carrot", "hana", "db_new"})]
)
async def test_a_models_plan_can_neither_widen_nor_drop_what_the_names_decided(model, ask, question, sources):
    model.on("SearchPlan", plan(subtask(1, "휴대품 보상한도", sources=["hana.md", "db_old.md"])))
    await ask(question)
    assert searched(model) == sources
    assert {each.get("source")[:-3] for each in xml_of(model.calls("SearchPlan")[0]).iter("Document")} == sources


async def test_with_a_model_products_are_asked_back_even_by_the_planners_words(model, ask):
    assert (await ask(LIMIT))["clarification"] and not model.requests
    model.on("SearchPlan", plan(subtask(1, "baggage limit", "휴대품 1개의 보상한도", sources=["hana.md"])))
    output = await ask("What do they pay for a stolen suitcase and a broken camera?")
    assert output["clarification"]["question"].startswith("The answer depends") and not model.calls(TEXT)


async def test_a_writer_is_told_of_a_rider_that_is_not_held_and_no_draft_shows_it_as_cover(model, agency):
    model.on(TEXT, writing(("4시간 이상 지연되면 식사비를 보상합니다.", "4시간 이상 지연되면 식사비를 보상")))
    filter = {"sources": ["hana"], "holds": ["휴대품"]}
    *events, last = [event async for event in gakju.astream(DELAY, collection=agency, filter=filter)]
    assert "<Item>항공기 지연 특별약관</Item>" in model.calls(TEXT)[0].user
    assert last["output"]["not_held"] == ["항공기 지연 특별약관"] and last["output"]["status"] == "partial"
    assert not any(event["type"] == "draft" for event in events)


def test_of_many_documents_the_planner_sees_those_that_match(empty_database, model, collection, tmp_path, monkeypatch):
    monkeypatch.setattr(planning, "MAX_LISTED_DOCUMENTS", 1)
    for name, text in {"a": "Lunch is at noon.", "b": "Parking is free.", "c": "Refunds take ten days."}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    gakju.ingest([tmp_path], collection=collection)
    gakju.ask("How long do refunds take?", collection=collection)
    assert [each.get("source") for each in xml_of(model.calls("SearchPlan")[0]).iter("Document")] == ["c.txt"]
