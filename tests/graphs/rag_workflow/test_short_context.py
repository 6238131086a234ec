"""Models whose context cannot hold all the evidence."""

from dataclasses import replace

import pytest

import gakju
from evals.benchmarks.scripted_habits import OLLAMA, Habits
from evals.benchmarks.scripted_openai import TEXT
from evals.benchmarks.scripted_replies import plan, subtask, xml_of
from graphs.rag_workflow import graph
from tests.support.answers import WITHDRAWAL, chat_calls
from tools.models.tokens import most_tokens

BAGGAGE = "휴대품 도난은 얼마까지 보상하나요?"
PARTS = plan(
    subtask(1, "휴대품 도난 보상"), subtask(2, "항공기 지연 보상"), subtask(3, "청약 철회"), strategy="multi_part"
)


@pytest.fixture
def ask(model, sample_collection, set_env, request):
    """Each test has its own model name, and so no reply from the cache."""
    set_env(GAKJU_EMBEDDINGS="off", OPENAI_MODEL=request.node.name)
    return lambda question, **options: gakju.ask(question, collection=sample_collection, **options)


def chunks_of(request):
    return {chunk.get("id"): chunk.findtext("Content") for chunk in xml_of(request).iter("Chunk")}


def longest_prompt(model):
    return max(most_tokens(request.system + request.user) for request in model.requests)


def test_a_silent_cut_ends_in_a_quoted_answer_with_the_remedy(ask, model):
    model.habits = replace(OLLAMA, context=2_048)
    model.on("SearchPlan", PARTS)
    output = ask(WITHDRAWAL)
    assert output["mode"] == "extractive" and chat_calls(model) == ["SearchPlan", TEXT, TEXT]  # the last confirms it
    assert "cut the prompt" in output["warnings"][0] and "GAKJU_CONTEXT_TOKENS=2048" in output["warnings"][0]


def test_each_search_keeps_its_best_hit_and_the_checker_sees_only_what_the_writer_saw(ask, model, set_env):
    model.on("SearchPlan", PARTS)
    assert not ask(BAGGAGE)["warnings"]
    whole = chunks_of(model.calls(TEXT)[0])
    model.requests.clear()
    model.habits = OLLAMA
    set_env(GAKJU_CONTEXT_TOKENS=4096)

    output = ask(BAGGAGE)

    written, checked = chunks_of(model.calls(TEXT)[0]), chunks_of(model.calls("Verdicts")[0])
    assert checked and checked.items() <= written.items() < whole.items()
    assert all(any(word in text for text in written.values()) for word in ("휴대품", "지연", "철회"))
    assert longest_prompt(model) <= 3_072 and output["mode"] == "llm"
    assert f"({len(whole) - len(written)} of {len(whole)} pieces)" in output["warnings"][0]


def test_an_answer_that_may_lack_a_condition_is_partial_and_cannot_cite_what_was_left_out(ask, model, set_env):
    ask(BAGGAGE)
    whole = model.calls(TEXT)[0]
    set_env(GAKJU_CONTEXT_TOKENS=max(2_048, (most_tokens(whole.system) + most_tokens(whole.user) // 3) * 4 // 3))
    output = ask(BAGGAGE)
    assert (output["mode"], output["status"]) == ("llm", "partial") and "읽지 못했습니다" in output["final_answer"]

    key, text = min(chunks_of(whole).items() - chunks_of(model.calls(TEXT)[-1]).items())
    line = text.splitlines()[0]
    model.on(TEXT, f'# summary\n{line} <cite id="{key}">{line}</cite>')
    assert not ask(BAGGAGE, context=gakju.Context(model="another"))["citations"]
    set_env(GAKJU_CONTEXT_TOKENS=None)
    assert ask(BAGGAGE, context=gakju.Context(model="a third"))["citations"]


def test_a_context_too_short_for_the_best_hits_is_named_and_nothing_is_sent(ask, model, set_env):
    model.on("SearchPlan", PARTS)
    set_env(GAKJU_CONTEXT_TOKENS=2_048)
    output = ask(WITHDRAWAL)
    assert (output["mode"], model.calls(TEXT)) == ("extractive", [])
    assert "does not fit in 2,048 tokens" in output["warnings"][0]


def test_a_search_is_reworded_from_the_best_hits_that_fit(ask, model, set_env):
    model.habits = Habits(context=2_048)
    model.on("SearchPlan", plan(*PARTS["subtasks"], subtask(4, "그 기간", after=(1, 2, 3))))
    model.on("Rewording", {"query": "철회 기간", "variations": []})
    set_env(GAKJU_CONTEXT_TOKENS=2_048)
    ask(BAGGAGE)
    assert len(chunks_of(model.calls("Rewording")[0])) >= 3 and longest_prompt(model) <= 1_536


async def test_the_planner_loses_the_oldest_exchanges_first(ask, model, sample_collection, set_env):
    set_env(GAKJU_CONTEXT_TOKENS=2_400)
    messages = [message for n in range(3) for message in [("user", f"질문{n}"), ("assistant", "긴 답변입니다. " * 60)]]
    await graph.ainvoke({"messages": [*messages, ("user", WITHDRAWAL)], "collection": sample_collection})
    request = xml_of(model.calls("SearchPlan")[0])
    assert [reader.text for reader in request.iter("Reader")] in (["질문2"], ["질문1", "질문2"])
    assert list(request.iter("Document")) and longest_prompt(model) <= 1_800
