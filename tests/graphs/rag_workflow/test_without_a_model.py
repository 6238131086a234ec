import pytest
from langgraph.checkpoint.memory import InMemorySaver

import gakju
from graphs.rag_workflow import builder, graph
from nodes.rag_workflow import finish
from tests.support.answers import WITHDRAWAL

LIMIT = "휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?"
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def ask(sample_collection):
    return lambda query, **options: gakju.ask(query, collection=sample_collection, **options)


def test_the_deciding_provision_is_quoted_with_its_place_and_its_proviso(ask):
    output = ask(LIMIT)
    first = output["citations"][0]
    assert (output["status"], output["mode"]) == ("answered", "extractive")
    assert output["documents_used"] == ["gureum_travel.pdf"]
    assert "30만원" in first["quote"] and "다만, 휴대전화는" in output["final_answer"]
    assert first["path"][-2:] == ["휴대품손해 특별약관", "제3조(지급보험금의 계산)"]
    assert (first["page"], first["page_label"], first["boxes"][0]["page"]) == (10, "6", 10)
    assert output["hallucination_check"] is output["answer_grade"] is None
    assert 0 < output["confidence_score"] <= 1


def test_what_the_documents_do_not_say_is_declined(ask):
    output = ask("반려견 예방접종 비용도 보상되나요?")
    assert (output["status"], output["citations"]) == ("no_answer", [])
    assert "현재 문서에서는 확인할 수 없습니다" in output["final_answer"]


def test_a_question_in_another_language_is_told_to_set_a_model(ask):
    output = ask("What is the limit for stolen baggage?", filter={"sources": ["gureum_travel"]})
    assert output["status"] == "no_answer" and "needs a model" in output["final_answer"]


def test_a_filter_alone_lists_what_it_matches(ask):
    output = ask("1-3페이지 사이의 모든 그림")
    assert {(c["doc_id"], c["page"], c["category"]) for c in output["citations"]} == {
        ("gureum_travel", 2, "figure"),
        ("brisa_manual", 3, "figure"),
    }


def test_a_questions_filter_is_relaxed_with_a_warning_but_never_the_callers(ask):
    relaxed = ask("16페이지의 청약 철회 기간")
    assert relaxed["citations"][0]["page"] == 8 and "pages (16)" in relaxed["warnings"][0]
    assert ask("청약 철회 기간", filter={"pages": [16]})["status"] == "no_answer"


def test_compared_documents_each_get_a_row(collection, tmp_path):
    texts = {
        "A사": "청약은 15일 이내에 철회할 수 있습니다.",
        "B사": "청약은 20일 이내에 철회할 수 있습니다.",
        "C사": "보험료는 매월 냅니다.",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.md").write_text(f"# {name} 약관\n## 제1조(계약)\n{text}")
    gakju.ingest([tmp_path], collection=collection)
    output = gakju.ask("A사와 B사, C사의 청약 철회 기간", collection=collection)
    a, b, c = [line for line in output["final_answer"].splitlines() if line.startswith("|")][2:]
    assert "15일" in a and "20일" not in a and "20일" in b and "[2]" in b and "찾지 못함" in c
    assert output["status"] == "partial"


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"query": " ? "}, "empty"),
        ({}, "empty"),
        ({"query": "가" * 2_001}, "2,001 characters"),
        ({"query": LIMIT, "collection": "nothing here"}, "has no documents"),
        ({"query": LIMIT, "filter": {"sources": ["gureum_travl.pdf"]}}, "Did you mean 'gureum_travel.pdf'"),
        ({"query": LIMIT, "filter": {"page": 3}}, "filter.page"),
    ],
)
async def test_bad_input_gets_a_clear_message(sample_collection, inputs, cause):
    output = await graph.ainvoke({"collection": sample_collection, **inputs})
    assert output["status"] == "error" and cause in output["error"]
    assert output["messages"][-1].content == output["error"]


async def test_a_lost_database_is_an_error_and_the_next_run_reconnects(sample_collection, database, set_env):
    threaded, inputs = builder.compile(InMemorySaver()), {"query": LIMIT, "collection": sample_collection}
    set_env(DATABASE_URL="postgresql://me:hunter2@127.0.0.1:1/gone")
    lost = await threaded.ainvoke(inputs, THREAD)
    assert lost["status"] == "error" and "Cannot connect" in lost["error"] and "hunter2" not in str(lost)
    set_env(DATABASE_URL=database)
    again = await threaded.ainvoke(inputs, THREAD)
    assert (again["status"], again["error"]) == ("answered", None)


def test_a_follow_up_is_resolved_from_a_stored_thread(ask, collection):
    ask("청약 철회를 할 수 있나요?", thread_id=collection)
    output = ask("그럼 그건 언제까지야?", thread_id=collection)
    assert "15일" in output["final_answer"]
    assert [message.type for message in output["messages"]] == ["human", "ai"] * 2


async def test_each_turn_starts_afresh_and_each_answer_keeps_its_citations(sample_collection):
    threaded = builder.compile(InMemorySaver())
    narrow = {"query": f"99페이지 {LIMIT}", "collection": sample_collection, "filter": {"within": ["휴대품손해"]}}
    first = await threaded.ainvoke(narrow, THREAD)
    second = await threaded.ainvoke({"messages": [("user", WITHDRAWAL)], "collection": sample_collection}, THREAD)

    assert first["warnings"] and (second["warnings"], second["iteration_count"]) == ([], 1)
    kept = [message.response_metadata["gakju"]["citations"] for message in second["messages"][1::2]]
    assert kept == [first["citations"], second["citations"]]
    assert [citations[0]["page"] for citations in kept] == [10, 8]
    state = (await threaded.aget_state(THREAD)).values
    assert (state["query"], state["filter"], state["observations"]) == (None, None, [])


async def test_a_thread_holds_a_bounded_number_of_messages(monkeypatch):
    monkeypatch.setattr(finish, "MAX_MESSAGES", 4)
    threaded = builder.compile(InMemorySaver())
    for greeting in ("hi", "hello", "thanks"):
        output = await threaded.ainvoke({"query": greeting}, THREAD)
    assert [message.content for message in output["messages"][::2]] == ["hello", "thanks"]


def test_a_loose_match_is_partial_and_says_so_first(ask):
    output = ask("휴대품 도난 신고 수수료", context=gakju.Context(min_confidence=1))
    assert output["status"] == "partial"
    assert output["final_answer"].index("확실한 답을") < output["final_answer"].index("핵심 답변 후보")


def test_a_listing_of_pages_that_do_not_exist_lists_nothing(ask):
    assert ask("900페이지의 표")["status"] == "no_answer"


def test_a_thread_whose_database_is_lost_gives_the_same_output_as_any_error(ask, set_env):
    usual = ask("")
    set_env(DATABASE_URL="postgresql://me@127.0.0.1:1/gone")
    lost = ask(LIMIT, thread_id="any")
    assert lost["status"] == "error" and lost.keys() == usual.keys()


def test_a_provision_about_another_thing_is_never_a_sure_answer(ask):
    output = ask("폰을 소매치기당했는데 얼마까지 받아요?")
    assert output["status"] == "partial" or "휴대전화" in output["citations"][0]["quote"]


def test_a_named_rider_is_the_subject_whatever_the_asker_calls_things_in_it(ask):
    output = ask("배상책임 특약에서 물품 보상한도가 얼마예요?")
    assert output["confidence_score"] > 0.6 and "2,000만원" in output["citations"][0]["quote"]


@pytest.mark.parametrize(
    ("typed", "read", "words"),
    [
        ("소멸시호는 몇 년인가요?", "소멸시효는 몇 년인가요?", "3년"),
        ("thauftlgysms auc susdlsrkdy?", "소멸시효는 몇 년인가요?", "3년"),
        ("How long is the warrenty?", "how long is the warranty?", "two years"),
    ],
)
def test_a_mistyped_question_is_read_and_the_reading_is_shown(ask, typed, read, words):
    answer = ask(typed)["final_answer"]
    assert answer.startswith(f"## {read}") and typed in answer and words in answer
