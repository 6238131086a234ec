import socket

import httpx
import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from gakju.server import guard

pytestmark = pytest.mark.usefixtures("database")  # it says whether there are keys

STUDIO = "https://smith.langchain.com"


async def count(request):
    return PlainTextResponse(str(len(await request.body())))


async def greet(websocket):
    await websocket.accept()
    await websocket.close()


SMALL_APP = guard.Guard(Starlette(routes=[Route("/count", count, methods=["POST"]), WebSocketRoute("/events", greet)]))


@pytest.mark.parametrize("path", ["/api/search", "/threads/search", "/mcp"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": f"{STUDIO}.elsewhere.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_website_is_refused(http, path, headers):
    response = http.post(path, json={}, headers=headers)

    assert response.status_code == 403
    assert "access-control-allow-origin" not in response.headers


def test_another_website_learns_nothing_from_the_open_routes(http):
    response = http.get("/api/status", headers={"Origin": "https://elsewhere.example"})

    assert response.json() == {"token_required": False, "authorized": False}
    assert "access-control-allow-origin" not in response.headers


def test_the_page_and_studio_are_let_in(http, server):
    studio = http.post("/threads/search", json={}, headers={"Origin": STUDIO, "x-auth-scheme": "langsmith"})
    preflight = http.options("/threads", headers={"Origin": STUDIO, "Access-Control-Request-Method": "POST"})

    assert http.post("/threads/search", json={}, headers={"Origin": server.url}).is_success
    assert (studio.status_code, studio.headers["access-control-allow-origin"]) == (200, STUDIO)
    assert (preflight.status_code, preflight.headers["access-control-allow-private-network"]) == (200, "true")


def test_the_dev_servers_own_tools_are_off(http):
    for path in ("/deploy", "/internal/truncate"):
        assert "turns this route" in http.get(path).json()["error"]


def test_the_page_may_run_only_its_own_scripts(http):
    policy = http.get("/app/").headers["content-security-policy"]

    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_an_upload_over_the_limit_is_refused_before_a_byte_of_it_is_sent(server):
    url = httpx.URL(server.url)
    head = f"POST /api/docs HTTP/1.1\r\nHost: localhost\r\nContent-Length: {2 * guard.MAX_UPLOAD_BYTES}\r\n\r\n"
    with socket.create_connection((url.host, url.port), timeout=30) as connection:
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("path", ["/api/search", "/threads"])
def test_a_chunked_body_over_the_limit_is_refused_by_any_route(http, path):
    response = http.post(path, content=iter([b" " * guard.MAX_BODY_BYTES, b"{}"]))

    assert response.status_code == 413
    assert "10 MB" in response.json()["error"]


async def test_a_chunked_body_is_not_read_past_the_limit(monkeypatch):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", 100)
    sent = []

    async def chunks(how_many):
        for number in range(how_many):
            sent.append(number)
            yield b"x" * 10

    async with httpx.AsyncClient(transport=httpx.ASGITransport(SMALL_APP), base_url="http://localhost") as client:
        assert (await client.post("/count", content=chunks(1_000))).status_code == 413
        assert len(sent) == 11
        assert (await client.post("/count", content=chunks(10))).text == "100"


@pytest.mark.parametrize(
    ("peer", "host", "status"),
    [
        ("127.0.0.1", "localhost:2024", 200),
        ("::1", "[::1]:2024", 200),
        ("::ffff:127.0.0.1", "127.0.0.1", 200),
        ("192.0.2.7", "localhost", 403),
        ("127.0.0.1", "[", 403),
    ],
)
def test_without_a_token_both_the_peer_and_the_host_must_be_local(peer, host, status):
    in_process = TestClient(SMALL_APP, client=(peer, 1))

    assert in_process.post("/count", headers={"Host": host}).status_code == status


def test_a_websocket_needs_the_token_too(set_env):
    set_env(GAKJU_API_TOKEN="secret")
    in_process = TestClient(SMALL_APP)

    with in_process.websocket_connect("/events", headers={"Authorization": "Bearer secret"}):
        pass
    with pytest.raises(WebSocketDisconnect), in_process.websocket_connect("/events"):
        pass
