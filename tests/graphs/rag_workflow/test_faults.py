import pytest

import gakju
from evals.benchmarks.scripted_openai import EMBEDDINGS, TEXT, CutShort, Fail, Hang, Refuse
from evals.benchmarks.scripted_replies import plan, subtask
from tests.support.answers import WITHDRAWAL, chat_calls
from tests.support.scripted_openai import API_KEY

FAULTS = {
    "refused the key": Fail(401, f"Incorrect API key provided: {API_KEY}"),
    "rate limit": Fail(429, retry_after="3600"),
    "HTTP 500": Fail(500, API_KEY),
    "cut short": CutShort('{"verd'),
    "refused to reply": Refuse(),
}
NOT_JSON = ["Of course! Here is my plan.", "{}"]
CASES = [
    *((kind, cause, fault) for kind in ("SearchPlan", TEXT, "Verdicts") for cause, fault in FAULTS.items()),
    *((kind, "JSON", reply) for kind in ("SearchPlan", "Verdicts", "Marks", "Rewording") for reply in NOT_JSON),
]


def assert_quoted(output, cause):
    assert (output["status"], output["mode"], output["error"]) == ("answered", "extractive", None)
    assert "15일" in output["citations"][0]["quote"]
    assert output["hallucination_check"] is output["answer_grade"] is None
    assert any(cause in warning for warning in output["warnings"])
    assert API_KEY not in str(output)


@pytest.mark.parametrize(("kind", "cause", "fault"), CASES)
def test_a_fault_ends_in_a_quoted_answer_and_no_later_call(model, sample_collection, kind, cause, fault):
    if kind == "Rewording":
        model.on("SearchPlan", plan(subtask(1, "청약 철회"), subtask(2, "그 기간", after=(1,))))
    model.on(kind, fault)
    assert_quoted(gakju.ask(WITHDRAWAL, collection=sample_collection), cause)
    calls = chat_calls(model)
    beside_it = {"Verdicts", "Marks"} if kind in ("Verdicts", "Marks") else {kind}
    assert set(calls[calls.index(kind) :]) <= beside_it and calls.count(kind) <= 2


def test_a_hang_ends_at_the_deadline(model, sample_collection):
    model.on("SearchPlan", Hang())
    output = gakju.ask(WITHDRAWAL, collection=sample_collection, context=gakju.Context(model_timeout=0.3))
    assert_quoted(output, "timed out after 0.3 s")
    assert TEXT not in chat_calls(model)


def test_a_retired_model_is_named(model, sample_collection):
    output = gakju.ask(WITHDRAWAL, collection=sample_collection, context=gakju.Context(model="gpt-5"))
    assert_quoted(output, "gpt-5 was not found (HTTP 404: The model gpt-5 does not exist.). It is retired")


def test_when_embedding_fails_keywords_serve_and_it_is_not_tried_again(empty_database, model, tmp_path):
    (tmp_path / "terms.txt").write_text("청약은 15일 안에 철회할 수 있습니다.")
    gakju.ingest([tmp_path])
    model.requests.clear()
    model.on(EMBEDDINGS, Fail(404))
    model.on("SearchPlan", plan(subtask(1, "청약"), subtask(2, "철회"), subtask(3, "기간", after=(1,))))
    model.on("Rewording", {"query": "철회 기간", "variations": []})
    output = gakju.ask(WITHDRAWAL)
    assert (output["status"], output["mode"], len(model.calls(EMBEDDINGS))) == ("answered", "llm", 1)
    assert "keyword only" in output["warnings"][0]
