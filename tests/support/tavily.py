import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

WEB_PAGE = {
    "title": "화산재 안내",
    "url": "https://example.org/ash",
    "content": "화산재로 인한 결항은 항공사가 전액 환불합니다.",
}


@pytest.fixture
def tavily(set_env):
    """A loopback server that the real Tavily client talks to. It keeps each body in `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(json.dumps({"results": server.results}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.results = [], 200, [WEB_PAGE]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        set_env(TAVILY_API_KEY="tvly-secret", TAVILY_BASE_URL=f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()
