"""A scripted OpenAI server on loopback, for tests and benchmarks. It proves wiring, never answer quality.

It refuses what OpenAI refuses: a schema that is not strict, `temperature` on a reasoning model, an oversized
embedding batch, a retired model. With `Habits` it behaves as other servers do.
"""

import json
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from evals.benchmarks.scripted_habits import Habits, Json, loose_parts

TEXT = "text"  # the kind of a chat call with no schema; otherwise the kind is the schema's name
EMBEDDINGS = "embeddings"
ANY = "any"
REASONING_MODELS = ("gpt-5", "gpt-6", "o1", "o3", "o4")
SERVED = ("gpt-6-luna", "gpt-6.1-terra", "gpt-6.1-sol", "gpt-4o", "text-embedding-3-small", "text-embedding-3-large")
SHUTDOWNS = {"gpt-4o": "2027-01-14"}
RETIRED = ("gpt-5", "gpt-5-mini")


@dataclass(frozen=True)
class Request:
    kind: str
    body: Json = field(repr=False)
    authorization: str
    arrived: float

    @property
    def system(self) -> str:
        return str(self.body["messages"][0]["content"])

    @property
    def user(self) -> str:
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


@dataclass
class Fail(Exception):  # noqa: N818 - a script lists it among its replies
    status: int
    message: str = "scripted failure"
    code: str | None = None
    retry_after: str | None = None  # the header, as seconds or a date


@dataclass(frozen=True)
class CutShort:
    """Sends `text`, then ends with no finish reason, or with "length" when the call is not a stream."""

    text: str = ""


class Hang:
    """Never replies."""


class Refuse:
    """Replies with a refusal."""


class ScriptedOpenAI(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests: list[Request] = []
        self.delay = 0.0  # seconds for each chat call
        self.width = 64
        self.habits = Habits()
        self.most_at_once = 0  # of the chat calls that were open together
        self._open = 0
        self.closing = threading.Event()
        self._scripts: dict[str, list[Any]] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def on(self, kind: str, *replies: Any) -> None:
        """Replies are used in order and the last repeats: text, JSON, a fault above, or a function of the Request.

        For EMBEDDINGS, a list of vectors or None for the built-in ones. A script for ANY outranks the others.
        """
        self._scripts[kind] = list(replies)

    def calls(self, kind: str) -> list[Request]:
        return [request for request in self.requests if request.kind == kind]

    def reply_to(self, request: Request) -> Any:
        with self._lock:
            self.requests.append(request)
            script = self._scripts.get(ANY) or self._scripts.get(request.kind)
            if not script:
                return None if request.kind == EMBEDDINGS else Fail(400, f"no script for {request.kind}")
            reply = script.pop(0) if len(script) > 1 else script[0]
        return reply(request) if callable(reply) else reply

    @contextmanager
    def counted(self) -> Iterator[None]:
        with self._lock:
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
        yield
        with self._lock:
            self._open -= 1

    def server_close(self) -> None:
        self.closing.set()
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedOpenAI

    def log_message(self, *_: Any) -> None:
        """Quiet."""

    def do_GET(self) -> None:
        names = self.server.habits.listed or SERVED
        models = [{"id": name, "object": "model", "shutdown_date": SHUTDOWNS.get(name)} for name in names]
        self._serve("models", {}, {"object": "list", "data": models})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        schema = body.get("response_format", {}).get("json_schema", {})
        self._serve(EMBEDDINGS if self.path.endswith(EMBEDDINGS) else schema.get("name", TEXT), body)

    def _serve(self, kind: str, body: Json, listing: Json | None = None) -> None:
        request = Request(kind, body, self.headers.get("Authorization", ""), time.monotonic())
        with suppress(ConnectionError):  # the client gave up first
            try:
                reply = self.server.reply_to(request)
                if listing and not (isinstance(reply, Fail) and reply.status != 400):
                    return self._send(200, listing)
                _refuse_as_openai_would(request)
                self._reply(request, reply)
            except Fail as failure:
                error = {"message": failure.message, "code": failure.code}
                self._send(failure.status, {"error": error}, failure.retry_after)

    def _reply(self, request: Request, reply: Any) -> None:
        if isinstance(reply, Fail):
            raise reply
        if isinstance(reply, Hang):
            self.server.closing.wait()
        elif request.kind == EMBEDDINGS:
            width = request.body.get("dimensions", self.server.width)
            vectors = reply or [_vector(text, width) for text in request.body["input"]]
            self._send(200, {"data": [{"index": n, "embedding": vector} for n, vector in enumerate(vectors)]})
        else:
            with self.server.counted():
                self.server.closing.wait(self.server.delay)
            self._chat(request, reply)

    def _chat(self, request: Request, reply: Any) -> None:
        cut, part = isinstance(reply, CutShort), "refusal" if isinstance(reply, Refuse) else "content"
        text = reply.text if cut else "I cannot help with that." if part == "refusal" else reply
        text = text if isinstance(text, str) else json.dumps(text, ensure_ascii=False)
        habits, tokens = self.server.habits, len(request.system + request.user) // 2
        if habits.context and tokens > habits.context and not habits.cuts_prompts:
            raise Fail(400, f"This model's maximum context length is {habits.context} tokens.")
        text = habits.dressed(text, request.system, is_json=request.kind != TEXT)
        head = {"id": "scripted", "created": 0, "model": request.body["model"]}
        counts = {"prompt_tokens": min(tokens, habits.context or tokens), "completion_tokens": len(text) // 2}
        usage = {**counts, "total_tokens": sum(counts.values())}
        if request.body.get("stream"):
            self._stream(head, part, text, None if cut else usage)
        else:
            message = {"role": "assistant", "content": None, part: text}
            choice = {"index": 0, "message": message, "finish_reason": "length" if cut else "stop"}
            self._send(200, {**head, "object": "chat.completion", "choices": [choice], "usage": usage})

    def _stream(self, head: Json, part: str, text: str, usage: Json | None) -> None:
        """With no usage, the stream just stops."""
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        events: list[Json] = [
            {"choices": [{"index": 0, "delta": {"role": "assistant", part: text[n : n + 7]}}]}
            for n in range(0, len(text), 7)
        ]
        events += self.server.habits.ending(usage) if usage else []
        for event in self.server.habits.counted(events, usage):
            self.server.closing.wait(self.server.habits.pause)
            self.wfile.write(f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **event})}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n" if usage else b"")

    def _send(self, status: int, body: Json, retry_after: str | None = None) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header(*(("Retry-After", retry_after) if retry_after else ("Retry-After-Ms", "1")))
        self.end_headers()
        self.wfile.write(data)


def _refuse_as_openai_would(request: Request) -> None:
    body, model = request.body, request.body.get("model", "")
    if model in RETIRED:
        raise Fail(404, f"The model {model} does not exist.")
    if "temperature" in body and model.startswith(REASONING_MODELS):
        raise Fail(400, "Unsupported parameter: temperature.")
    if request.kind == EMBEDDINGS:
        tokens = [len(text.encode()) for text in body["input"]]  # the worst case
        if not 0 < len(tokens) <= 2_048 or not 0 < min(tokens) <= max(tokens) <= 8_192 or sum(tokens) > 300_000:
            raise Fail(400, "The embedding batch is empty or over a limit.")
    elif schema := body.get("response_format", {}).get("json_schema"):
        problem = next(loose_parts(schema["schema"]), None) if schema.get("strict") else "strict is not set"
        if problem:
            raise Fail(400, f"Invalid schema: {problem}.")


def _vector(text: str, width: int) -> list[float]:
    """Hashed letter pairs, so that texts that share words are near."""
    counts = [0.0] * width
    for start in range(max(1, len(text) - 1)):
        code = zlib.crc32(text[start : start + 2].lower().encode())
        counts[code % width] += 1 if code & 1 << 16 else -1
    length = sum(count * count for count in counts) ** 0.5
    return [count / length for count in counts] if length else [1.0, *counts[1:]]
