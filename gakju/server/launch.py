"""Start LangGraph's server as langgraph.json would, from an installed package and in any folder."""

import itertools
import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from filelock import FileLock, Timeout

from gakju.server.access import STUDIO_ORIGINS, is_loopback, needs_token
from tools.core.errors import InputError
from tools.core.settings import get_settings
from tools.core.workers.pools import default_size, using_workers

PACKAGES = Path(__file__).parents[2]

TRACING_SWITCHES = ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2")
LANGSMITH_KEYS = ("LANGSMITH_API_KEY", "LANGCHAIN_API_KEY")
QUIET = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LOG_LEVEL": "ERROR", "LOG_COLOR": "false"}


def server_config(root: str) -> dict[str, Any]:
    """The server's part of langgraph.json, which a wheel does not hold. A test keeps the two the same."""
    graphs = ("rag_workflow", "answer_generator", "toc_parser")
    return {
        "graphs": {name: f"{root}/graphs/{name}.py:graph" for name in graphs},
        "checkpointer": {"backend": "custom", "path": f"{root}/graphs/threads.py:open_checkpointer"},
        "store": {"path": f"{root}/graphs/threads.py:open_store"},
        "auth": {"path": f"{root}/gakju/server/auth.py:auth", "disable_studio_auth": True},
        "http": {
            "app": f"{root}/gakju/server/app.py:app",
            "disable_a2a": True,
            "disable_ui": True,
            "cors": {
                "allow_origins": list(STUDIO_ORIGINS),
                "allow_methods": ["*"],
                "allow_headers": ["*"],
                "allow_credentials": True,
                "expose_headers": ["content-location", "location", "x-pagination-next", "x-pagination-total"],
            },
        },
        "webhooks": {"url": {"allowed_domains": ["no-webhooks.invalid"]}},
    }


def check_address(host: str, port: int) -> None:
    if not is_loopback(host) and not needs_token():
        raise InputError(f"Other machines could reach {host}. Add a key or set GAKJU_API_TOKEN first.")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:  # LangGraph would take another port, which a client or a proxy would not know of
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such IPv4 address"
        raise InputError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from None


@contextmanager
def prepared(workers: int | None) -> Iterator[None]:
    """Set the environment, start the workers, and load in each process what its first question would wait for."""
    _prepare_environment()
    from graphs.worker_runs import prepare_process, prepare_worker

    size = default_size() if workers is None else workers
    # Each would load its own copy of a local embedder.
    answering = 0 if workers is None and get_settings().gakju_embeddings == "local" else size
    with using_workers({"answers": answering, "documents": min(size, 1)}, prepare_worker) as pools:
        prepare_process()
        if "answers" in pools:
            pools["answers"].wait_until_ready()
        yield


def serve(host: str, port: int, *, jobs: int, on_ready: Callable[[], None]) -> None:
    """Call it within `prepared`. Returns when the server is told to stop."""
    from langgraph_api.cli import run_server

    logging.getLogger("langgraph_api.cli").setLevel(logging.WARNING)  # its banner
    threading.Thread(target=_once_listening, args=(host, port, on_ready), daemon=True).start()
    config = server_config(PACKAGES.as_posix())
    with _own_folder() as folder, chdir(folder):
        run_server(
            host, port, n_jobs_per_worker=jobs, server_level=os.environ["LOG_LEVEL"], allow_blocking=True, **config
        )


def _prepare_environment() -> None:
    """LangGraph and LangSmith read only the environment, which wins over .env as it does for the other commands."""
    get_settings()  # while .env and relative paths still mean the user's folder
    for name, value in (*dotenv_values(".env", encoding="utf-8-sig").items(), *QUIET.items()):
        if value and not os.environ.get(name):
            os.environ[name] = value
    # Given a key alone, the server would send traces and usage reports. A user may have set it for `gakju eval`.
    if not any(os.environ.get(name, "").lower() == "true" for name in TRACING_SWITCHES):
        for name in LANGSMITH_KEYS:
            os.environ.pop(name, None)


@contextmanager
def _own_folder() -> Iterator[Path]:
    """The server pickles its assistants and runs into its working folder, which two servers cannot share."""
    for number in itertools.count(1):
        folder = get_settings().gakju_home / "servers" / str(number)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held = FileLock(folder / "lock").acquire(blocking=False)
        except Timeout:
            continue
        except OSError as error:
            raise InputError(f"Cannot write {folder}: {error.strerror}. Set GAKJU_HOME to a folder of yours.") from None
        with held:
            yield folder
        return


def _once_listening(host: str, port: int, then: Callable[[], None]) -> None:
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1" if host == "0.0.0.0" else host, port)) == 0:
                return then()
        time.sleep(0.1)
