import datetime
from uuid import uuid4

import pytest

from gakju.server.page import FILES
from gakju.server.routes.threads import MAX_COMMENT_CHARACTERS
from tests.support.server import LIMIT, lines_of
from tools.store import threads
from tools.store.documents import find_document
from tools.store.passages import load_document

REFUND = "환불은 며칠 안에 신청해야 하나요?"
TERMS = "# 환불\n\n환불은 7일 안에 신청해야 합니다.\n\n# 배송\n\n배송비는 3,000원입니다."


@pytest.fixture
def shop(http, collection):
    http.post("/api/docs", files={"file": ("terms.md", TERMS)}, data={"collection": collection}).raise_for_status()
    return collection


def ask(http, query, collection, **more):
    return lines_of(http.post("/api/ask", json={"query": query, "collection": collection, **more}))


def test_search_takes_k_and_a_filter(http, sample_collection):
    body = {"query": "보험금", "collection": sample_collection, "k": 2, "filter": {"pages": [7]}}

    hits = http.post("/api/search", json=body).json()["hits"]

    assert [hit["page"] <= 7 <= hit["page_end"] for hit in hits] == [True, True]


def test_search_lists_what_a_filter_matches_when_there_is_no_query(http, shop):
    listed = http.post("/api/search", json={"collection": shop, "filter": {"sources": ["terms"]}})
    neither = http.post("/api/search", json={"collection": shop})

    assert [hit["path"][-1] for hit in listed.json()["hits"]] == ["환불", "배송"]
    assert (neither.status_code, neither.json()["error"]) == (400, "Give a query, a filter or both.")


def test_a_collection_with_no_documents_is_a_warning_to_search_and_a_failed_turn_to_ask(http, collection):
    found = http.post("/api/search", json={"query": REFUND, "collection": collection}).json()
    output = ask(http, REFUND, collection)[-1]["output"]

    assert (found["hits"], output["status"]) == ([], "error")
    assert collection in found["warnings"][0]
    assert collection in output["error"]


def test_chat_streams_the_cited_answer_as_text(http, sample_collection):
    response = http.post("/api/chat", json={"query": LIMIT, "collection": sample_collection})

    assert response.headers["content-type"] == "text/plain; charset=utf-8"
    assert response.headers["transfer-encoding"] == "chunked"
    assert "30만원" in response.text
    assert "p.10]" in response.text


@pytest.mark.parametrize(
    ("path", "body", "status", "reason"),
    [
        ("/api/chat", {"query": " "}, 400, "empty"),
        ("/api/chat", {"filter": {"sources": ["gureum"]}}, 404, "gureum_travel"),
        ("/api/chat", {"collection": "no-such-collection"}, 404, "no documents"),
        ("/api/ask", {"query": "가" * 3_000}, 400, "Shorten it"),
        ("/api/ask", {"thread_id": "mine"}, 422, "thread_id"),
        ("/api/ask", {"openai_base_url": "x"}, 422, "openai_base_url"),
        ("/api/search", {"k": 0}, 422, "body.k"),
    ],
)
def test_a_bad_question_gets_a_status_and_one_line(http, sample_collection, path, body, status, reason):
    response = http.post(path, json={"query": LIMIT, "collection": sample_collection} | body)

    assert response.status_code == status
    assert reason in response.json()["error"]


def test_a_thread_reopens_with_each_turns_own_citations_until_it_is_deleted(http, shop):
    opening, *events, first = ask(http, REFUND, shop)
    thread = f"/api/threads/{opening['thread_id']}"
    second = ask(http, "배송비는 얼마인가요?", shop, thread_id=opening["thread_id"])[-1]

    turns = http.get(thread).json()["turns"]

    assert {event["type"] for event in events} == {"progress", "draft"}
    assert [turn["message_id"] for turn in turns] == [first["message_id"], second["message_id"]]
    assert [turn["citations"][0]["path"][-1] for turn in turns] == ["환불", "배송"]
    assert [listed["title"] for listed in http.get("/api/threads", params={"collection": shop}).json()["threads"]] == [
        REFUND
    ]
    assert http.delete(thread).is_success
    assert http.get(thread).status_code == 404
    assert http.get("/api/threads", params={"collection": shop}).json() == {"threads": []}


def test_a_follow_up_stays_in_its_threads_collection(http, shop):
    thread_id = ask(http, REFUND, shop)[0]["thread_id"]
    follow_up = {"query": "배송비는 얼마인가요?", "thread_id": thread_id}

    answer = lines_of(http.post("/api/ask", json=follow_up))[-1]
    elsewhere = http.post("/api/ask", json=follow_up | {"collection": "default"})

    assert "3,000원" in answer["output"]["final_answer"]
    assert elsewhere.status_code == 400
    assert shop in elsewhere.json()["error"]
    assert [turn["collection"] for turn in http.get(f"/api/threads/{thread_id}").json()["turns"]] == [shop, shop]


async def test_a_follow_up_on_a_thread_of_the_sdk_takes_the_collection_of_its_last_turn(http, sdk, shop):
    thread_id = (await sdk.threads.create())["thread_id"]
    await sdk.runs.wait(thread_id, "rag_workflow", input={"query": REFUND, "collection": shop})

    answer = lines_of(http.post("/api/ask", json={"query": "배송비는 얼마인가요?", "thread_id": thread_id}))[-1]

    assert "3,000원" in answer["output"]["final_answer"]


def test_the_page_allows_as_long_a_comment_as_the_server():
    assert f"maxlength: {MAX_COMMENT_CHARACTERS}," in (FILES / "js/answer/actions.js").read_text(encoding="utf-8")


def test_feedback_is_kept_on_the_answer_and_its_passages_and_a_second_verdict_replaces_the_first(http, shop):
    earlier, answer = ask(http, REFUND, shop)[-1], ask(http, REFUND, shop, filter={"sources": ["terms"]})[-1]

    def judge(answer, **verdict):
        ids = {key: answer[key] for key in ("thread_id", "message_id")}
        http.post("/api/feedback", json=ids | verdict).raise_for_status()

    judge(earlier, helpful=True)
    judge(answer, helpful=True, comment="좋아요")
    judge(answer, helpful=False, comment="영업일\n기준이에요\x00")

    notes = {p.path[-1]: p.human_feedback for p in load_document(find_document("terms", collection=shop)).passages}
    assert notes["배송"] == ""
    assert notes["환불"].split("\n") == [
        f"[answer {earlier['message_id']}] helpful",
        f"[answer {answer['message_id']}] not helpful: 영업일 기준이에요",
    ]
    [turn] = http.get(f"/api/threads/{answer['thread_id']}").json()["turns"]
    assert turn["feedback"]["helpful"] is False
    [example] = http.get("/api/feedback", params={"collection": shop, "helpful": False}).json()["feedback"]
    assert (example["question"], example["answer"]) == (REFUND, answer["output"]["final_answer"])
    assert example["filter"]["sources"] == ["terms"]


async def test_feedback_reaches_a_thread_of_the_sdk_but_only_its_answers(http, sdk, shop):
    thread_id = (await sdk.threads.create())["thread_id"]
    output = await sdk.runs.wait(thread_id, "rag_workflow", input={"query": REFUND, "collection": shop})

    statuses = [
        http.post("/api/feedback", json={"thread_id": thread_id, "message_id": sent["id"], "helpful": True}).status_code
        for sent in output["messages"]
    ]

    assert statuses == [404, 200]


def test_a_crashed_servers_claim_on_a_thread_runs_out(collection, monkeypatch):
    def claim():
        return threads.claim_thread(thread_id)

    thread_id = str(uuid4())
    assert claim()
    assert not claim()
    monkeypatch.setattr(threads, "LEASE", datetime.timedelta(0))
    threads.renew_claim(thread_id)
    assert claim()
