"""Every route with every role. What each role may do is written here again, apart from roles.py."""

import re
from uuid import uuid4

from gakju.server import roles
from gakju.server.app import app
from gakju.server.roles import role_for
from tools.core.users import ROLES

OPEN = {"GET /ok", "GET /api/status"}
EDITORS = re.compile(r"POST /api/(docs|samples)|(PATCH|PUT|DELETE) /api/docs/.*")
ADMINS = re.compile(
    r"\w+ /(api/(keys|audit|overview)|metrics).*|GET /api/feedback|.*/crons.*|POST /threads/{thread_id}/state"
    r"|POST /assistants(/.*/latest)?|(PATCH|DELETE) /assistants/.*"
)
TURNED_OFF = re.compile(r"/a2a/.*")  # by langgraph.json, though the server still describes it


def routes_in(openapi):
    paths = openapi["paths"].items()
    return [(method.upper(), path) for path, methods in paths for method in methods if method != "parameters"]


def test_every_route_of_gakju_has_a_line_in_roles_py():
    assert [route for route in routes_in(app.openapi()) if role_for(*route) is None] == []


def test_each_role_gets_as_far_as_it_should_on_every_route_of_the_server(http, key):
    callers = {"stranger": {}} | {role: key(role, role) for role in ROLES}
    listed = routes_in(http.get("/openapi.json", headers=callers["admin"]).json())
    routes = [(method, path) for method, path in listed if not TURNED_OFF.fullmatch(path)]
    assert len(routes) > 60
    assert [route for route in routes if role_for(*route) is None] == []

    def is_let_in(method, path, headers):
        # Nothing has these ids, and no route takes this body or this collection, so nothing is changed.
        url, body = re.sub(r"{\w+}", str(uuid4()), path), None if method == "GET" else b"["
        with http.stream(method, url, headers=headers, content=body, params={"collection": " "}) as response:
            return response.status_code not in (401, 403)

    for method, path in routes:
        route = f"{method} {path}"
        least = 0 if route in OPEN else 3 if ADMINS.fullmatch(route) else 2 if EDITORS.fullmatch(route) else 1
        let_in = [name for name, headers in callers.items() if is_let_in(method, path, headers)]
        assert let_in == list(callers)[least:], route


def test_a_route_that_is_not_declared_is_refused_under_api_and_left_to_admins_elsewhere(api, key, monkeypatch):
    reader, admin = key("kim"), key("boss", "admin")
    monkeypatch.setattr(roles, "_PATTERNS", [])

    assert api.get("/api/me", headers=admin).status_code == 404
    assert [api.get("/openapi.json", headers=each).status_code for each in (reader, admin)] == [403, 200]
