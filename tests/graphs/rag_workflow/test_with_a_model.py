"""The model is scripted: these tests prove the wiring, not the quality of answers."""

import threading

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import gakju
from evals.benchmarks.scripted_openai import EMBEDDINGS, TEXT
from evals.benchmarks.scripted_replies import marks, plan, subtask, verdicts, xml_of
from graphs.rag_workflow import builder, graph
from tests.support.answers import WITHDRAWAL, chat_calls, writing

RULE = ("보험증권을 받은 날부터 15일 안에 철회할 수 있습니다.", "받은 날부터 15일 이내에 청약을 철회")
THREE = [
    subtask(1, "청약 철회", "철회 기간", "계약 취소"),
    subtask(2, "소멸시효", "청구 기한"),
    subtask(3, "여권 재발급"),
]


@pytest.fixture
def ask(model, sample_collection):
    return lambda query=WITHDRAWAL, **options: gakju.ask(query, collection=sample_collection, **options)


def test_a_question_takes_three_round_trips_with_the_checks_side_by_side(model, ask):
    both_arrived = threading.Barrier(2, timeout=20)
    model.on("SearchPlan", plan(*THREE, strategy="multi_part"))
    model.on(TEXT, writing(RULE))
    model.on("Verdicts", lambda request: both_arrived.wait() >= 0 and verdicts()(request))
    model.on("Marks", lambda _: both_arrived.wait() >= 0 and marks(0.9))
    output = ask()

    calls = chat_calls(model)
    assert calls[:2] == ["SearchPlan", TEXT] and sorted(calls[2:]) == ["Marks", "Verdicts"]
    assert (output["status"], output["mode"], output["iteration_count"]) == ("answered", "llm", 1)
    assert output["hallucination_check"] == {"is_grounded": True, "problematic_claims": [], "confidence": 0.9}
    assert (output["confidence_score"], output["answer_grade"]["overall_score"]) == (0.9, 0.9)
    assert output["usage"]["calls"] == 4 and output["usage"]["output_tokens"] > 0
    assert [task["hits"] > 0 for task in output["subtasks"]] == [True] * 3
    chunks = [
        (chunk.findtext("Section"), chunk.findtext("Content")) for chunk in xml_of(model.calls(TEXT)[0]).iter("Chunk")
    ]
    assert len(chunks) == len(set(chunks))


def test_all_variations_are_embedded_in_one_request_and_then_cached(empty_database, model, policy_pdf):
    gakju.ingest([policy_pdf], engine="layout")
    model.on("SearchPlan", plan(*THREE, strategy="multi_part"))
    model.requests.clear()
    first, again = gakju.ask(WITHDRAWAL), gakju.ask(WITHDRAWAL)
    assert [len(request.body["input"]) for request in model.calls(EMBEDDINGS)] == [6]
    assert (first["usage"]["embedding_calls"], first["warnings"]) == (1, [])
    assert (again["usage"]["calls"], len(model.calls("SearchPlan"))) == (2, 1)


def test_a_changed_document_is_planned_and_written_anew(empty_database, model, tmp_path):
    answers = []
    for days in (15, 20):
        (tmp_path / "terms.txt").write_text(f"청약은 {days}일 안에 철회할 수 있습니다.")
        gakju.ingest([tmp_path])
        answers.append(gakju.ask(WITHDRAWAL)["final_answer"])
    assert "15일" in answers[0] and "20일" in answers[1] and len(model.calls("SearchPlan")) == 2


def test_a_greeting_costs_nothing(model, ask):
    output = ask("안녕하세요!")
    assert (output["status"], output["subtasks"], model.requests) == ("answered", [], [])
    assert len(output["final_answer"]) < 100


def test_an_answer_that_leaves_out_the_exclusion_does_not_pass(model, ask):
    model.on("Marks", marks(1.0) | {"completeness": 0.5})
    assert ask()["status"] == "partial"


def test_a_dependent_subtask_is_worded_from_what_was_observed(model, ask):
    model.on(
        "SearchPlan", plan(subtask(1, "말라리아 분류"), subtask(2, "그 병의 보험금", after=(1,)), strategy="multi_hop")
    )
    model.on("Rewording", {"query": "특정감염병 진단보험금", "variations": []})
    output = ask("말라리아에 걸리면 얼마 받나요?")
    assert "B50" in model.calls("Rewording")[0].user
    assert output["subtasks"][1]["query"] == "특정감염병 진단보험금"
    assert "진단보험금 50만원" in model.calls(TEXT)[0].user


def test_a_filter_that_the_question_did_not_ask_for_is_dropped(model, ask):
    eager = subtask(1, "청약 철회", pages=[3], categories=["table"], caption="표준", sources=["other.pdf"])
    model.on("SearchPlan", plan(eager))
    output = ask("표준 청약 철회 기간은?")
    assert not any(output["subtasks"][0]["filter"].values())
    assert any("other.pdf" in warning for warning in output["warnings"])


def test_the_planner_cannot_leave_the_callers_sources(model, ask):
    model.on("SearchPlan", plan(subtask(1, "청약 철회 filter", sources=["gureum_travel.pdf"])))
    ask(filter={"sources": ["brisa_manual"]})
    assert not any("gureum" in request.user for request in model.requests)


def test_the_models_comparison_becomes_a_table(model, ask):
    sources = ["gureum_travel.pdf", "brisa_manual.pdf"]
    model.on(
        "SearchPlan", plan(*(subtask(n, "청약 철회", sources=[s]) for n, s in enumerate(sources)), strategy="compare")
    )
    model.on(TEXT, writing(RULE))
    first, second = [line for line in ask()["final_answer"].splitlines() if line.startswith("|")][2:]
    assert "[1] [Source:" in first and "찾지 못함" in second


async def test_history_is_bounded_and_personal_numbers_never_reach_the_model(model, sample_collection):
    past = [message for n in range(9) for message in [("user", f"질문 {n} 010-1234-5678"), ("ai", "답" * 5_000)]]
    model.on("SearchPlan", plan(subtask(1, "청약 철회"), question="청약 철회는 언제까지인가요?"))
    asked = ("user", "900101-1234567인데 그건 언제까지야?")
    output = await graph.ainvoke({"messages": [*past, asked], "collection": sample_collection})
    assert [message.content[:7] for message in output["messages"][len(past) : -1]] == ["******-"]
    planned = model.calls("SearchPlan")[0]
    assert [said.text[:4] for said in xml_of(planned).iter("Reader")] == ["질문 6", "질문 7", "질문 8"]
    assert len(planned.user) < 3_000
    assert "<WhatTheQueryMeans>청약 철회는 언제까지인가요?" in model.calls(TEXT)[0].user
    assert not any("1234" in str(request.body) for request in model.requests)


@pytest.mark.parametrize("subgraphs", [False, True])
async def test_drafts_stream_on_custom_and_only_the_checked_answer_on_messages(model, sample_collection, subgraphs):
    model.on("Marks", marks(0.5), marks(0.9))
    modes = ["values", "updates", "messages", "custom", "debug"]
    events = {mode: [] for mode in modes}
    async for *_, mode, event in builder.compile(InMemorySaver()).astream(
        {"query": WITHDRAWAL, "collection": sample_collection},
        {"configurable": {"thread_id": "1"}},
        stream_mode=modes,
        subgraphs=subgraphs,
    ):
        events[mode].append(event)

    answer = events["values"][-1]["final_answer"]
    assert all(events.values())
    assert [message.content for message, _ in events["messages"]] == [answer]
    preview, *drafts = [event for event in events["custom"] if event["type"] == "draft"]
    assert [(draft["offset"], draft["text"]) for draft in drafts] == [(0, answer), (0, answer)]
    assert preview["preview"] and "답이 아닐 수 있습니다" in preview["text"] and "15일 이내" in preview["text"]
