"""As much of LangSmith's API as its real client needs for datasets and experiments, on loopback."""

import email
import json
import re
import threading
import uuid
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

KEY = "lsv2-test-secret"
INFO = {
    "version": "0.12.0",
    "instance_flags": {"dataset_examples_multipart_enabled": True},
    "batch_ingest_config": {
        "use_multipart_endpoint": True,
        "size_limit": 100,
        "size_limit_bytes": 20_000_000,
        "scale_up_qsize_trigger": 1000,
        "scale_up_nthreads_limit": 4,
        "scale_down_nempty_trigger": 4,
    },
}


class LoopbackLangSmith(ThreadingHTTPServer):
    """`requests` has every request, understood or not. A path in `refused` gets HTTP 400."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.refused = [], set()
        self.datasets, self.examples, self.sessions, self.runs, self.feedback = {}, {}, {}, {}, {}
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def add_dataset(self, name, *examples):
        """As if made in LangSmith's own pages: (inputs, outputs) pairs."""
        dataset = _store(self.datasets, {"name": name})
        for inputs, outputs in examples:
            _store(self.examples, {"dataset_id": dataset["id"], "inputs": inputs, "outputs": outputs})
        return dataset

    def answer(self, method, path, query, body):
        match method, re.sub("^/v1/platform", "", path).strip("/").split("/"):
            case "GET", ["info"]:
                return INFO
            case _, ["datasets"]:
                named = [each for each in self.datasets.values() if [each["name"]] == query.get("name")]
                return named if method == "GET" else _store(self.datasets, body)
            case _, ["datasets", dataset, "examples"]:
                ids = [
                    _store(self.examples, each | {"id": key, "dataset_id": dataset})["id"] for key, each in body.items()
                ]
                return {"count": len(ids), "example_ids": ids}
            case "GET", ["examples"]:
                found = [each for each in self.examples.values() if [each["dataset_id"]] == query["dataset"]]
                return found[int(query["offset"][0]) :][: int(query["limit"][0])]
            case "DELETE", ["examples"]:
                return [self.examples.pop(key) for key in query["example_ids"]]
            case "GET", ["sessions", *key]:
                return self.sessions[key[0]] if key else []
            case _, ["sessions", *key]:
                fields = {name: value for name, value in body.items() if value} | ({"id": key[0]} if key else {})
                return _store(self.sessions, fields | {"tenant_id": str(uuid.UUID(int=1))})
            case "POST", ["runs", "multipart"]:
                return [_store(self.feedback if "key" in part else self.runs, part) for part in body.values()]
            case "POST", ["feedback"]:
                return _store(self.feedback, body)
        return None


def _store(table, fields):
    key = fields.get("id") or str(uuid.uuid4())
    table[key] = table.get(key, {"id": key, "created_at": datetime.now(UTC).isoformat()}) | fields
    return table[key]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def serve(self):
        url, server = urlsplit(self.path), self.server
        server.requests.append((self.command, url.path))
        body = self.read_body()
        if url.path != "/info" and self.headers["x-api-key"] != KEY:
            status, reply = 401, {"detail": "Invalid token"}
        elif url.path in server.refused:
            status, reply = 400, {"detail": "Refused"}
        else:
            with server.lock:
                reply = server.answer(self.command, url.path, parse_qs(url.query), body)
            status = 404 if reply is None else 200
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = serve  # noqa: N815

    def read_body(self):
        """The parts `ID` and `ID.inputs`, or `post.ID` and `post.ID.inputs`, become one object."""
        data, kind = self.rfile.read(int(self.headers["Content-Length"] or 0)), self.headers["Content-Type"] or ""
        if not kind.startswith("multipart"):
            return json.loads(data or "{}")
        objects = {}
        for part in email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + data).get_payload():
            name = part.get_param("name", header="Content-Disposition")
            key, _, field = re.sub(r"^(post|patch|feedback)\.", "", name).partition(".")
            value = json.loads(part.get_payload(decode=True))
            objects.setdefault(key, {}).update({field: value} if field else value)
        return objects
