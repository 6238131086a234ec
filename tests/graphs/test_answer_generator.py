from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from openai import OpenAI

from evals.benchmarks.scripted_openai import TEXT, CutShort, Fail
from gakju import Context, GakjuError, GraphRelation, RAGAnswerGenerator, SearchResult
from graphs.answer_generator import graph
from tests.support.answers import WITHDRAWAL

CHUNK = SearchResult(chunk_id=11, doc_id=2, doc_title="게임 기획서", content="폭탄은 주변 3칸의 바위를 제거합니다.")
RELATION = GraphRelation(source="폭탄", predicate="clears", target="바위", confidence=0.95)
RULES = [{"subject_type": "item", "predicate": name, "object_type": "block"} for name in ("clears", "costs")]
QUESTION = "폭탄은 바위를 몇 칸 제거하나요?"
REPLY = '# summary\n폭탄은 3칸의 바위를 없앱니다. <cite id="c1">주변 3칸의 바위를 제거</cite>\n폭탄은 무료입니다.\n'


def test_a_callers_evidence_and_client_need_no_database(openai, set_env):
    set_env(OPENAI_BASE_URL=None, OPENAI_API_KEY=None, DATABASE_URL="postgresql://nobody@127.0.0.1:1/none")
    openai.on(TEXT, REPLY)
    generator = RAGAnswerGenerator(OpenAI(base_url=openai.url, api_key="mine"))
    output = generator.generate_answer(QUESTION, [CHUNK], [RELATION], RULES, "폭탄", model="local", temperature=0.1)

    assert (output["success"], output["status"], output["mode"], output["error"]) == (True, "partial", "llm", None)
    assert "[Source: 게임 기획서] [Chunk: 11]" in output["answer"] and "무료" not in output["answer"]
    assert "--[clears]-->" not in output["answer"]  # No sentence rests on the relation.
    assert output["metadata"].pop("tokens_used") > 0
    assert output["metadata"] == {
        "model": "local", "temperature": 0.1, "num_chunks": 1, "num_relations": 1, "num_rules": 1, "citation_rate": 0.5
    }  # fmt: skip
    assert openai.requests[0].user == output["context"]


def test_only_checked_sentences_stream_and_they_join_to_the_answer(openai):
    openai.on(TEXT, REPLY + REPLY)
    generator = RAGAnswerGenerator()
    pieces = list(generator.generate_answer_streaming(QUESTION, [CHUNK], [], []))
    assert len(pieces) == 3 and not any("<cite" in piece or "무료" in piece for piece in pieces)
    assert "".join(pieces) == generator.generate_answer(QUESTION, [CHUNK], [], [])["answer"]


def test_a_model_failure_keeps_the_context(openai):
    openai.on(TEXT, Fail(500))
    output = RAGAnswerGenerator().generate_answer(QUESTION, [CHUNK], [], [])
    assert (output["success"], output["answer"]) == (False, "")
    assert "HTTP 500" in output["error"]
    assert fromstring(output["context"]).findtext(".//Content") == CHUNK.content


def test_a_stream_that_is_cut_short_raises_and_is_not_cached(openai):
    openai.on(TEXT, CutShort(REPLY), REPLY)
    with pytest.raises(GakjuError, match="cut short"):
        list(RAGAnswerGenerator().generate_answer_streaming(QUESTION, [CHUNK], [], []))
    assert RAGAnswerGenerator().generate_answer(QUESTION, [CHUNK], [], [])["usage"]["calls"] == 1


def test_the_cache_is_keyed_on_question_context_and_model(openai):
    openai.on(TEXT, REPLY)
    same = {"query": QUESTION, "vector_results": [CHUNK], "graph_relations": []}
    edited = CHUNK.model_copy(update={"content": "폭탄은 주변 5칸의 바위를 제거합니다."})
    changes = [{}, {"query": "폭탄은?"}, {"vector_results": [edited]}, {"model": "gpt-6.1-sol"}]
    requests = [same | change for change in changes]
    first, again = (RAGAnswerGenerator().generate_answers(requests) for _ in range(2))
    assert [output["usage"]["calls"] for output in first + again] == [1] * 4 + [0] * 4
    assert [output["answer"] for output in first] == [output["answer"] for output in again]
    assert [output["status"] for output in first] == ["partial", "partial", "no_answer", "partial"]


def test_empty_lists_mean_no_evidence_and_cost_no_call(openai):
    output = RAGAnswerGenerator().generate_answer(QUESTION, [], [], [])
    assert (output["success"], output["status"], openai.requests) == (True, "no_answer", [])


def test_evidence_past_the_limits_is_cut_with_a_warning():
    relations = [RELATION.model_copy(update={"target": f"바위 {n}"}) for n in range(12)]
    output = RAGAnswerGenerator().generate_answer(QUESTION, [CHUNK] * 7, relations, RULES)
    assert [output["metadata"][key] for key in ("num_chunks", "num_relations", "num_rules")] == [5, 10, 1]
    assert "5 of 7" in output["warnings"][0]
    assert output["metadata"]["model"] is output["metadata"]["tokens_used"] is None
    assert [citation["quote"] for citation in output["citations"]] == [CHUNK.content]


def test_numpy_scores_are_accepted():
    chunk = {"chunk_id": np.int64(3), "content": CHUNK.content, "similarity": np.float32(0.5)}
    assert "<Similarity>0.500" in RAGAnswerGenerator().generate_answer(QUESTION, [chunk], [], [])["context"]


async def test_the_persona_is_a_setting(openai):
    openai.on(TEXT, REPLY)
    inputs = {"query": QUESTION, "vector_results": [CHUNK], "graph_relations": []}
    await graph.ainvoke(inputs, context=Context(persona="a game designer"))
    assert openai.requests[0].system.startswith("You are a game designer.")


async def test_bad_evidence_is_named():
    output = await graph.ainvoke({"query": QUESTION, "vector_results": [{"chunk_id": 1}]})
    assert not output["success"] and "vector_results.0.content" in output["error"]


async def test_what_is_left_out_is_fetched_and_a_thread_inherits_nothing(sample_collection):
    threaded, config = graph.builder.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    await threaded.ainvoke({"query": QUESTION, "vector_results": [CHUNK], "graph_relations": []}, config)
    output = await threaded.ainvoke({"query": WITHDRAWAL, "collection": sample_collection}, config)
    assert "15일" in output["citations"][0]["quote"] and output["citations"][0]["page"] == 8
    assert "폭탄" not in output["context"]


async def test_only_rag_workflow_can_brief_the_writer():
    inputs = {"query": "What does a zebra eat?", "graph_relations": [], "ontology_rules": []}
    inputs["vector_results"] = [{"chunk_id": 1, "content": "A bomb clears rocks."}]
    assert (await graph.ainvoke({**inputs, "brief": {"listing": True}}))["status"] == "no_answer"


async def test_a_program_may_give_the_graph_a_name_of_its_own(openai):
    openai.on(TEXT, REPLY)
    inputs = {"query": QUESTION, "vector_results": [CHUNK], "graph_relations": [], "ontology_rules": []}
    assert (await graph.copy({"name": "game_expert"}).ainvoke(inputs))["citations"]
