"""An embedder and no chat model. The scripted vectors stand for one that knows two words in both languages."""

import pytest

import gakju
from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail

TERMS = """제1조(청약의 철회)
① 계약자는 15일 이내에 청약을 철회할 수 있습니다. 다만, 여행을 떠난 뒤에는 할 수 없습니다.
② 회사는 받은 보험료를 3영업일 안에 돌려드립니다.

제2조(분쟁의 조정)
다툼이 생기면 금융감독원에 조정을 신청할 수 있습니다.
"""
MEANINGS = [("15일", "mind"), ("보험료", "money")]
QUESTION = "What if I change my mind?"


def vectors(request):
    texts = request.body["input"]
    return [[0.1, *(float(any(w in text for w in words)) for words in [*MEANINGS, ("다툼",)])] for text in texts]


@pytest.fixture
def embedder(openai, empty_database, set_env, tmp_path):
    set_env(OPENAI_BASE_URL=None, OPENAI_API_KEY=None, GAKJU_EMBEDDING_BASE_URL=openai.url)
    openai.on(EMBEDDINGS, vectors)
    (tmp_path / "terms.txt").write_text(TERMS, encoding="utf-8")
    gakju.ingest(tmp_path / "terms.txt")
    openai.requests.clear()
    return openai


def test_an_english_question_gets_the_korean_paragraph_as_a_candidate_only(embedder):
    output = gakju.ask(QUESTION)
    assert (output["mode"], output["status"], output["confidence_score"]) == ("extractive", "partial", None)
    assert "15일" in output["claims"][0]["text"] and "다만" in output["claims"][0]["text"]
    assert "보험료" not in output["claims"][0]["text"] and "Not sure" in output["final_answer"]
    assert {request.kind for request in embedder.requests} == {EMBEDDINGS}


def test_a_question_no_nearer_than_unrelated_ones_is_still_declined(embedder):
    output = gakju.ask("How do I bake bread?")
    assert output["status"] == "no_answer" and "needs a model" not in output["final_answer"]


def test_vectors_change_no_answer_where_words_can_match_and_use_model_turns_them_off(embedder):
    off = gakju.Context(use_model=False)
    for question in ("청약은 며칠 안에 철회할 수 있나요?", "오늘 환율은 얼마인가요?"):
        with_vectors, without = gakju.ask(question), gakju.ask(question, context=off)
        assert all(with_vectors[key] == without[key] for key in ("final_answer", "status", "confidence_score"))
    assert gakju.ask(QUESTION, context=off)["status"] == "no_answer"
    assert not embedder.requests


def test_when_the_embedder_fails_the_question_is_declined_with_the_cause(embedder):
    embedder.on(EMBEDDINGS, Fail(404, "no such model"))
    output = gakju.ask(QUESTION)
    assert output["status"] == "no_answer" and "no such model" in output["warnings"][0]
