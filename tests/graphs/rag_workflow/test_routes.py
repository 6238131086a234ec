"""Every edge of the graph, walked by a scripted model."""

import pytest

from evals.benchmarks.scripted_openai import TEXT, Fail
from evals.benchmarks.scripted_replies import cooperate, marks, plan, subtask, verdicts, xml_of
from graphs.rag_workflow import graph
from nodes.context import Context
from nodes.rag_workflow import retrieval
from tests.support.answers import WITHDRAWAL, chat_calls, writing
from tests.support.tavily import WEB_PAGE
from tools.core.errors import DatabaseError

RULE = ("보험증권을 받은 날부터 15일 안에 철회할 수 있습니다.", "받은 날부터 15일 이내에 청약을 철회")
TWISTED = ("여행을 떠난 뒤에도 철회할 수 있습니다.", "이미 여행을 떠났거나")
INVENTED = ("철회는 90일 안에 할 수 있습니다.", RULE[1])
FROM_WEB = ("화산재 결항은 항공사가 환불합니다.", "항공사가 전액 환불합니다")
DECLINE = "# unanswerable"


def lacking(topic):
    return lambda request: f"{writing(RULE)(request)}\n<missing>{topic}</missing>"


SEARCH = "planning executor retrieval executor"
WRITE = "synthesis grader hallucination review"
UNCHECKED = "synthesis review"
# name: what is scripted, the run's options, the steps after intake and documents, the status
ROUTES = {
    "passes": ({}, {}, f"{SEARCH} {WRITE}", "answered"),
    "greeting": ({}, {"query": "hello"}, "", "answered"),
    "empty question": ({}, {"query": ""}, "", "error"),
    "writes again": ({"Marks": [marks(0.6), marks(0.9)]}, {}, f"{SEARCH} {WRITE} {WRITE}", "answered"),
    "plans again": ({"Marks": [marks(0.3), marks(0.9)]}, {}, f"{SEARCH} {WRITE} {SEARCH} {WRITE}", "answered"),
    "never good enough": ({"Marks": [marks(0.6)]}, {}, f"{SEARCH} {WRITE} {WRITE} {WRITE}", "partial"),
    "never relevant": ({"Marks": [marks(0.1)]}, {}, " ".join([SEARCH, WRITE] * 3), "no_answer"),
    "never supported": ({TEXT: [writing(INVENTED)]}, {}, " ".join([SEARCH, *[UNCHECKED] * 3]), "no_answer"),
    "declines twice": ({TEXT: [DECLINE]}, {}, " ".join([SEARCH, UNCHECKED] * 2), "no_answer"),
    "unsure, so the web": (
        {"Verdicts": [verdicts(confidence=0.3), verdicts()]},
        {"allow_web": True},
        f"{SEARCH} {WRITE} search_again web_search {WRITE}",
        "answered",
    ),
    "unsure, with nothing more to find": (
        {"Verdicts": [verdicts(confidence=0.3)]},
        {},
        f"{SEARCH} {WRITE} search_again",
        "partial",
    ),
    "unsure and beside the point": (
        {"Verdicts": [verdicts(confidence=0.3), verdicts()], "Marks": [marks(0.1), marks(0.9)]},
        {},
        f"{SEARCH} {WRITE} search_again {SEARCH} {WRITE}",
        "answered",
    ),
    "something is missing": (
        {TEXT: [lacking("여권 재발급 비용"), writing(RULE)]},
        {},
        f"{SEARCH} {WRITE} search_again {WRITE}",
        "answered",
    ),
    "not grounded, so the web": (
        {"Verdicts": [verdicts(0), verdicts()]},
        {"allow_web": True},
        f"{SEARCH} {WRITE} web_search {WRITE}",
        "answered",
    ),
    "the web only once": (
        {TEXT: [DECLINE]},
        {"allow_web": True},
        f"{SEARCH} {UNCHECKED} web_search {UNCHECKED} {SEARCH} {UNCHECKED}",
        "no_answer",
    ),
    "the writer fails": ({TEXT: [Fail(500)]}, {}, f"{SEARCH} {UNCHECKED} {UNCHECKED}", "answered"),
    "planning fails": ({}, {"broken": "survey"}, "planning", "error"),
    "search fails": ({}, {"broken": "search"}, SEARCH, "error"),
    "gathering fails": ({}, {"broken": "graph"}, f"{SEARCH} synthesis", "error"),
}


def lose_the_database(*_, **__):
    raise DatabaseError("Lost the connection.")


@pytest.fixture
def run(model, tavily, sample_collection, monkeypatch):
    async def run(script, query=WITHDRAWAL, broken=None, **context):
        cooperate(model)
        for kind, replies in script.items():
            model.on(kind, *replies)
        with monkeypatch.context() as patch:
            if broken == "search":
                patch.setattr(retrieval, "evidence_for_writer", lose_the_database)
            elif broken == "survey":
                patch.setattr("nodes.rag_workflow.planning.survey", lose_the_database)
            elif broken:
                patch.setattr("nodes.answer_generator.gather.relations_for", lose_the_database)
            waves, output = {}, None
            inputs = {"query": query, "collection": sample_collection}
            async for mode, event in graph.astream(inputs, context=Context(**context), stream_mode=["debug", "values"]):
                if mode == "values":
                    output = event
                elif event["type"] == "task":
                    waves.setdefault(event["step"], []).append(event["payload"]["name"])
        return [sorted(wave) for wave in waves.values()], output

    return run


async def test_every_edge_is_walked(run):
    walked = set()
    for name, (script, options, steps, status) in ROUTES.items():
        waves, output = await run(script, model=name, **options)  # a model of its own, for caches of its own
        if waves[2:3] == [["planning", "preview"]]:  # it leads nowhere
            walked |= {("documents", waves[2].pop()), ("preview", "__end__")}
        first = ["intake"] if name == "empty question" else ["intake", "documents"]
        assert [step for wave in waves for step in wave] == [*first, *steps.split(), "finish"], name
        assert output["status"] == status, name
        for before, after in zip([["__start__"], *waves], [*waves, ["__end__"]], strict=True):
            walked |= {(source, target) for source in before for target in after}
    assert walked == {(edge.source, edge.target) for edge in graph.get_graph().edges}


async def test_a_preview_that_fails_is_a_warning(run, monkeypatch):
    monkeypatch.setattr(retrieval, "gather_evidence", lose_the_database)
    _, output = await run({}, model="preview")
    assert output["status"] == "answered" and "Lost the connection." in output["warnings"][0]


async def test_the_longest_run_takes_about_half_of_the_recursion_limit(run):
    chain = [subtask(n, "청약 철회", after=(n - 1,)) for n in range(1, 7)]
    script = {
        "SearchPlan": [plan(*chain, strategy="multi_hop")],
        "Rewording": [{"query": "청약 철회", "variations": []}],
        "Marks": [marks(0.1), marks(0.1), Fail(500)],
    }
    waves, output = await run(script)
    assert len(waves) == 26 and (output["status"], output["mode"]) == ("answered", "extractive")


async def test_a_chain_runs_in_order_and_goes_on_without_the_model_once_it_fails(run, model):
    chain = [subtask(n, "청약 철회", after=(n - 1,)) for n in range(1, 6)]
    reworded = [{"query": query, "variations": []} for query in ("휴대품 도난", "보험금 청구 서류")]
    _, output = await run({"SearchPlan": [plan(*chain, strategy="multi_hop")], "Rewording": [*reworded, Fail(401)]})

    queries = ["청약 철회", "휴대품 도난", "보험금 청구 서류", "청약 철회", "청약 철회"]
    assert [task["query"] for task in output["subtasks"] if task["hits"]] == queries
    assert len(model.calls("Rewording")) == 3 and output["usage"]["calls"] == len(chat_calls(model))
    assert output["mode"] == "extractive" and "wording a search" in output["warnings"][-1]


async def test_a_rejected_claim_goes_back_to_the_writer_and_never_to_the_reader(run, model):
    _, output = await run({TEXT: [writing(TWISTED, RULE, INVENTED)], "Verdicts": [verdicts(0)]})
    assert (output["status"], output["iteration_count"]) == ("partial", 3)
    assert [claim["supported"] for claim in output["claims"]] == [False, True, False]
    assert [(c["n"], "15일" in c["quote"]) for c in output["citations"]] == [(1, True)]
    assert "떠난 뒤" not in output["final_answer"] and "90일" not in output["final_answer"]
    assert output["hallucination_check"]["problematic_claims"] == [TWISTED[0], INVENTED[0]]
    assert TWISTED[0] in model.calls(TEXT)[1].user and "90일 is not in" in model.calls(TEXT)[1].user
    assert INVENTED[0] not in model.calls("Verdicts")[0].user


async def test_what_is_missing_is_searched_for_and_the_writer_gets_its_reply_back_under_the_same_ids(run, model):
    await run({TEXT: [lacking("여권 재발급 비용"), writing(RULE)]}, model="missing")
    first, second = (
        {chunk.get("id"): chunk.findtext("Content") for chunk in xml_of(call).iter("Chunk")}
        for call in model.calls(TEXT)
    )
    assert first.items() < second.items()
    assert "여행증명서" not in "".join(first.values()) and "여행증명서" in "".join(second.values())
    assert f"<LastReply>{RULE[0]} &lt;cite" in model.calls(TEXT)[1].user


async def test_the_checker_uses_the_writers_ids_and_the_grader_sees_only_the_writers_words(run, model):
    await run({TEXT: [writing(RULE)]}, model="ids")
    written, checked = (
        {chunk.get("id"): chunk.findtext("Content") for chunk in xml_of(model.calls(kind)[0]).iter("Chunk")}
        for kind in (TEXT, "Verdicts")
    )
    assert checked and checked.items() <= written.items()
    assert [each.text for each in xml_of(model.calls("Marks")[0])] == [WITHDRAWAL, RULE[0]]


async def test_a_decline_may_say_what_the_documents_do_say(run):
    _, output = await run({TEXT: [lambda request: f"{DECLINE}\n{writing(RULE, INVENTED)(request)}"]}, model="instead")
    assert output["status"] == "no_answer" and "현재 문서에서는 확인할 수 없습니다" in output["final_answer"]
    assert RULE[0] in output["final_answer"] and "90일" not in output["final_answer"]
    assert ["15일" in citation["quote"] for citation in output["citations"]] == [True]


async def test_the_best_attempt_is_kept_and_not_the_last(run):
    _, output = await run({TEXT: [writing(RULE), writing(INVENTED)], "Marks": [marks(0.6)]})
    assert output["status"] == "partial" and RULE[0] in output["final_answer"]


async def test_a_claim_with_no_verdict_is_not_a_pass(run):
    _, output = await run({"Verdicts": [{"verdicts": [], "confidence": 1, "missing": ""}]})
    assert output["status"] == "no_answer" and not output["hallucination_check"]["is_grounded"]


async def test_the_web_gets_the_question_alone_and_its_evidence_is_labelled(run, tavily):
    question = "010-1234-5678입니다. 화산재 결항은 환불되나요?"
    _, output = await run({TEXT: [DECLINE, writing(FROM_WEB)]}, question, allow_web=True)
    masked = question.replace("010-1234-5678", "***-****-****")
    assert tavily.requests == [{"query": masked, "search_depth": "advanced", "max_results": 3}]
    assert output["web_search_used"] and output["documents_used"] == []
    assert [(c["kind"], c["url"]) for c in output["citations"]] == [("web", WEB_PAGE["url"])]
    assert "웹 자료(문서의 내용이 아님)" in output["final_answer"] and WEB_PAGE["url"] in output["final_answer"]


async def test_with_no_model_the_web_is_quoted_as_the_web(run):
    _, output = await run({}, "화산재 결항은 환불되나요?", allow_web=True, use_model=False)
    assert [c["quote"] for c in output["citations"]] == [WEB_PAGE["content"]]
    assert "웹 자료(문서의 내용이 아님)" in output["final_answer"]


async def test_the_web_needs_both_a_key_and_leave(run, tavily, set_env):
    await run({TEXT: [DECLINE]})
    set_env(TAVILY_API_KEY=None)
    _, output = await run({TEXT: [DECLINE]}, allow_web=True)
    assert tavily.requests == [] and "TAVILY_API_KEY" in output["warnings"][0]


async def test_a_failed_web_search_is_a_warning(run, tavily):
    tavily.status = 401
    _, output = await run({TEXT: [DECLINE]}, allow_web=True)
    assert output["status"] == "no_answer" and any("InvalidAPIKeyError" in warning for warning in output["warnings"])
