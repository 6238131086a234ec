"""A sentence-transformers model behind an OpenAI-compatible embeddings endpoint on loopback.

It needs torch, which gakju does not, so it runs in an environment of its own and imports nothing from the project:

    python -m venv /tmp/embedder && /tmp/embedder/bin/pip install sentence-transformers
    /tmp/embedder/bin/python evals/benchmarks/embedding_server.py --port 8765

A request's `model` is the name of the model to load.
"""

import argparse
import importlib
import json
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any


@cache
def load_model(name: str) -> Any:
    return importlib.import_module("sentence_transformers").SentenceTransformer(name, device="cpu")


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        """Quiet."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        vectors = load_model(request["model"]).encode(request["input"], normalize_embeddings=True).tolist()
        body = json.dumps({"data": [{"index": n, "embedding": vector} for n, vector in enumerate(vectors)]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--port", type=int, default=8765)
    HTTPServer(("127.0.0.1", parser.parse_args().port), Handler).serve_forever()
