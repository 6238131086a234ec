"""Keys, collections, the audit trail and the overview, through gakju's own routes."""

import datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families
from starlette.testclient import TestClient

from gakju.mcp_server import build_server, http_app
from gakju.server.wrong_tokens import MOST_WRONG
from tests.support.people import REFUND, TERMS, bearer, tables_holding
from tests.support.server import lines_of
from tools.store import keys
from tools.store.audit import list_events
from tools.toolkit.interface import WRITE_CSV

UNANSWERED = "화성 탐사선의 발사 비용은?"


def ask(api, headers, collection, query=REFUND):
    return lines_of(api.post("/api/ask", json={"query": query, "collection": collection}, headers=headers))[-1]


def test_the_first_key_closes_the_server_and_revoking_it_does_not_open_it_again(api, key):
    assert api.get("/api/me").json() == {"name": "gakju", "role": "admin", "collections": None}

    kim = key("김 상담", "reader", "seoul")

    assert api.get("/api/me", headers=kim).json() == {"name": "김 상담", "role": "reader", "collections": ["seoul"]}
    assert api.get("/api/status").json() == {"token_required": True, "authorized": False}
    assert tables_holding(kim["Authorization"].split()[1]) == set()
    keys.revoke_key("김 상담")
    assert [api.get("/api/me", headers=each).status_code for each in (kim, {})] == [401, 401]


def test_the_shared_token_is_an_admin_beside_the_keys(api, key, set_env):
    key("kim")
    set_env(GAKJU_API_TOKEN="shared")

    made = api.post("/api/keys", json={"name": "lee", "role": "editor"}, headers=bearer("shared")).json()

    assert api.get("/api/me", headers=bearer(made["token"])).json()["role"] == "editor"
    assert made["token"] not in api.get("/api/keys", headers=bearer("shared")).text


def test_a_key_reaches_only_its_collections(api, key, terms):
    outsider = key("lee", "admin", "busan")
    asked, named = {"query": REFUND, "collection": terms}, {"collection": terms}
    reads = (
        "docs",
        "docs/terms/sections",
        "docs/terms/sections/1",
        "docs/terms/csv",
        "threads",
        "feedback",
        "overview",
    )
    responses = [
        *(api.post(f"/api/{route}", json=asked, headers=outsider) for route in ("ask", "chat", "search")),
        *(api.get(f"/api/{route}", params=named, headers=outsider) for route in reads),
        api.post("/api/parse/run", json={"doc_id": "terms", **named}, headers=outsider),
        api.post("/api/docs", data=named, files={"file": ("new.md", TERMS)}, headers=outsider),
        api.post("/api/samples", params=named, headers=outsider),
        api.delete("/api/docs/terms", params=named, headers=outsider),
    ]

    assert [response.url.path for response in responses if response.status_code != 403] == []
    assert responses[0].json()["error"].endswith("Name one of yours: busan.")
    assert api.get("/api/docs", params={"collection": "busan"}, headers=outsider).json()["collections"] == {}
    assert terms not in api.get("/api/audit", headers=outsider).text


def test_a_branchs_admin_manages_only_keys_within_the_branch(api, key):
    branch, _ = key("branch", "admin", "busan"), key("boss", "admin")

    def add(name, collections):
        return api.post("/api/keys", json={"name": name, "role": "admin", "collections": collections}, headers=branch)

    assert [add("kim", each).status_code for each in (None, ["seoul"], [], ["busan"])] == [403, 403, 400, 200]
    assert [each["name"] for each in api.get("/api/keys", headers=branch).json()["keys"]] == ["branch", "kim"]
    assert [api.delete(f"/api/keys/{name}", headers=branch).status_code for name in ("boss", "oidc:a", "kim")] == [
        404,
        404,
        200,
    ]
    keys.revoke_key("boss")
    assert add("boss", ["busan"]).status_code == 400  # which would have given the boss's threads


def test_threads_are_their_owners_and_outlast_a_change_of_key(api, key, terms):
    kim, lee = key("kim"), key("lee", "admin")
    thread_id = ask(api, kim, terms)["thread_id"]

    def listed(headers):
        return [
            each["thread_id"] for each in api.get(f"/api/threads?collection={terms}", headers=headers).json()["threads"]
        ]

    assert (listed(kim), listed(lee)) == ([thread_id], [])
    assert [api.request(how, f"/api/threads/{thread_id}", headers=lee).status_code for how in ("GET", "DELETE")] == [
        404,
        404,
    ]
    keys.revoke_key("kim")
    assert listed(key("kim")) == [thread_id]


def test_the_trail_has_who_asked_what_of_which_edition_and_who_changed_what(api, key, collection):
    boss, kim, named = key("boss", "admin"), key("kim", "editor"), {"collection": collection, "replace": True}
    for days in ("7일", "14일"):
        api.post("/api/docs", params=named, files={"file": ("terms.md", TERMS.replace("7일", days))}, headers=kim)
        ask(api, kim, collection)
    api.post("/api/chat", json={"query": REFUND, "collection": collection}, headers=kim)
    api.post("/api/search", json={"query": "환불 010-4821-7733", "collection": collection}, headers=kim)
    api.delete("/api/docs/terms", params={"collection": collection}, headers=kim)
    api.delete("/api/keys/kim", headers=boss)

    events = api.get("/api/audit", params={"user": "kim"}, headers=boss).json()["events"]

    added, first, replaced, second, _, search, _ = events
    assert (
        " ".join(event["action"] for event in events)
        == "document.add ask document.replace ask ask search document.remove"
    )
    assert (first["question"], first["status"], first["citations"][0]["path"]) == (REFUND, "answered", ["환불"])
    assert first["editions"] == [added["document"]] != second["editions"] == [replaced["document"]]
    assert search["question"] == "환불 ***-****-****"
    [last] = api.get("/api/audit", params={"since": events[-1]["at"], "limit": 1}, headers=boss).json()["events"]
    assert (last["user"], last["action"], last["key"]["name"]) == ("boss", "key.revoke", "kim")


def test_the_overview_and_the_metrics_count_the_same_questions(api, key, terms):
    boss, kim = key("boss", "admin", terms), key("kim")
    answer = ask(api, kim, terms)
    for asker in (kim, boss):
        ask(api, asker, terms, UNANSWERED)
    api.post(
        "/api/feedback",
        json={name: answer[name] for name in ("thread_id", "message_id")} | {"helpful": False},
        headers=kim,
    )

    seen = api.get("/api/overview", params={"days": 3, "time_zone": "Asia/Seoul"}, headers=boss).json()
    families = text_string_to_metric_families(api.get("/metrics", headers=boss).text)

    counts = {"questions": 3, "answered": 1, "declines": 2, "thumbs_down": 1, "input_tokens": 0}
    assert seen["total"].items() >= counts.items()
    assert [(each["question"], each["times"], each["users"]) for each in seen["unsure"]] == [(UNANSWERED, 2, 2)]
    days = [datetime.date.fromisoformat(day["day"]) for day in seen["days"]]
    assert (days[2] - days[0]).days == 2
    metrics = {family.name: [sample.value for sample in family.samples] for family in families}
    assert {name: metrics[f"gakju_{name}"] for name in counts} == {name: [count] for name, count in counts.items()}
    assert api.get("/api/overview", params={"time_zone": "Seoul"}, headers=boss).status_code == 422


def test_a_question_that_is_answered_since_leaves_the_unsure_ones(api, key, terms):
    boss, shipping = key("boss", "admin"), "배송비는 얼마인가요?"
    ask(api, boss, terms, shipping)
    api.post(
        "/api/docs",
        data={"collection": terms},
        files={"file": ("more.md", "# 배송\n\n배송비는 3,000원입니다.")},
        headers=boss,
    )
    assert len(api.get("/api/overview", headers=boss).json()["unsure"]) == 1

    ask(api, boss, terms, shipping)

    assert api.get("/api/overview", headers=boss).json()["unsure"] == []


def test_a_reply_to_a_question_back_is_recorded_with_that_question(api, key, terms):
    boss, shipping = key("boss", "admin"), "배송비는 얼마인가요?"
    for issuer, price in (("가나손해보험", "3,000"), ("다라손해보험", "5,000")):
        text = f"---\nissuer: {issuer}\ntitle: 배송보험\n---\n# 보통약관\n## 제1조(배송비)\n배송비는 {price}원입니다."
        api.post("/api/docs", data={"collection": terms}, files={"file": (f"{issuer}.md", text)}, headers=boss)
    asked = ask(api, boss, terms, shipping)
    assert asked["output"]["clarification"], asked["output"]["final_answer"]
    api.post("/api/ask", json={"query": "2", "thread_id": asked["thread_id"]}, headers=boss)
    assert [event["question"] for event in list_events(limit=2)] == [shipping, f"{shipping} → 2"]


def test_each_user_may_ask_so_many_questions_a_minute(api, key, terms, set_env, monkeypatch):
    kim, lee = key("kim"), key("lee")
    set_env(GAKJU_QUESTIONS_PER_MINUTE=2)

    def search(headers):
        return api.post("/api/search", json={"query": "환불", "collection": terms}, headers=headers)

    assert [search(each).status_code for each in (kim, kim, kim, lee)] == [200, 200, 429, 200]
    assert 0 < int(search(kim).headers["retry-after"]) <= 60
    monkeypatch.setattr(keys, "MINUTE", datetime.timedelta(0))
    assert search(kim).status_code == 200


@pytest.mark.parametrize("route", ["/api/me", "/api/status"])
def test_wrong_tokens_end_guessing_from_an_address_and_shut_no_key_out(api, key, route, set_env):
    kim = key("kim")
    set_env(GAKJU_API_TOKEN="a guess")

    statuses = [api.get(route, headers=bearer(f"guess {number}")).status_code for number in range(MOST_WRONG + 1)]

    assert statuses.index(429) == MOST_WRONG
    assert [api.get(route, headers=each).status_code for each in (bearer("a guess"), kim)] == [429, 200]


def test_the_shared_token_goes_on_working_where_it_has_worked(api, key, set_env):
    set_env(GAKJU_API_TOKEN="shared")

    tokens = ["shared", *["stale"] * (MOST_WRONG + 1), "shared"]

    assert [api.get("/api/me", headers=bearer(each)).status_code for each in tokens][-2:] == [429, 200]


def test_mcp_over_http_holds_a_key_to_the_same_rules(key, terms, tmp_path):
    kim = key("kim", "reader", terms)
    with TestClient(http_app(build_server(tmp_path)), base_url="http://127.0.0.1:8765") as client:

        def call(headers, name, **arguments):
            message = {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": name, "arguments": arguments},
            }
            return client.post(
                "/mcp", json=message, headers=headers | {"Accept": "application/json, text/event-stream"}
            )

        assert call({}, "list_documents").status_code == 401
        assert "7일" in call(kim, "ask", query=REFUND, collection=terms).text
        assert "may not use the collection" in call(kim, "search", query=REFUND).text
        assert "needs the role editor" in call(kim, WRITE_CSV, doc_id="terms", sections=[], collection=terms).text
    assert [event["question"] for event in list_events(user="kim")] == [REFUND]
