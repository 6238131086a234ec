"""Every refusal under /api has one shape, and LangGraph's routes keep theirs."""

from uuid import uuid4

import pytest


@pytest.mark.parametrize("path", ["/api", "/api/nothing", "/api/docs/gureum_travel", "/api/search"])
def test_an_unknown_route_is_an_error_like_any_other(http, path):
    response = http.get(path)

    assert response.status_code == 404
    assert f"no route GET {path}." in response.json()["error"]


@pytest.mark.parametrize(("path", "kind"), [("/api/docs", "multipart/form-data"), ("/api/search", "application/json")])
def test_so_is_a_body_that_cannot_be_read(http, path, kind):
    response = http.post(path, content=b'{"query": "\xff"}', headers={"Content-Type": kind})

    assert (response.status_code, list(response.json())) == (400, ["error", "code", "values"])


@pytest.mark.parametrize("path", ["/apiary", f"/threads/{uuid4()}"], ids=["unknown", "thread"])
def test_langgraphs_own_errors_are_left_alone(http, path):
    response = http.get(path)

    assert (response.status_code, list(response.json())) == (404, ["detail"])


def test_openapi_declares_the_error_that_is_sent(http):
    api = http.get("/openapi.json").json()
    routes = [route for path, methods in api["paths"].items() if path.startswith("/api/") for route in methods.values()]

    [declared] = {route["responses"]["422"]["content"]["application/json"]["schema"]["$ref"] for route in routes}

    assert api["components"]["schemas"][declared.rpartition("/")[2]]["required"] == ["error", "code", "values"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/search", {"query": "환불"}),
        ("/api/chat", {"query": "환불"}),
        ("/api/ask", {"query": "환불"}),
        ("/api/parse/run", {"doc_id": "terms"}),
        ("/api/feedback", {"thread_id": "a", "message_id": "b", "helpful": True}),
    ],
)
def test_a_route_with_a_json_body_refuses_a_query_string(http, path, body):
    response = http.post(path, params={"collection": "travel"}, json=body)

    assert response.status_code == 400
    assert "'collection' is in the query string" in response.json()["error"]
