"""Real servers on loopback, with the tests' database."""

import json
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_client

from evals.benchmarks.server_process import running

LIMIT = "휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?"  # 30만원, on page 10
TIMEOUT = 120

PROJECT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
OFFLINE = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}


@contextmanager
def start_server(**env):
    """`langgraph dev`, which raises on a blocking call. It runs in a folder of links, away from the project's .env."""
    with tempfile.TemporaryDirectory(prefix="gakju-server-") as name:
        folder = Path(name)
        for entry in ("langgraph.json", "gakju", "graphs"):
            (folder / entry).symlink_to(PROJECT / entry)
        command = [str(PROGRAMS / "langgraph"), "dev", "--no-browser", "--no-reload"]
        with running(command, folder, {**OFFLINE, "LOG_COLOR": "false", **env}) as server:
            yield server
            blocked = [line for line in server.log.splitlines() if "Blocking call to" in line]
            assert not blocked, blocked[0]


@pytest.fixture(scope="session")
def server(database, sample_collection):
    """With no model and no token. The samples are in `sample_collection`."""
    no_settings = dict.fromkeys(["OPENAI_API_KEY", "OPENAI_BASE_URL", "TAVILY_API_KEY", "GAKJU_API_TOKEN"], "")
    with start_server(DATABASE_URL=database, **no_settings) as server:
        yield server


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=TIMEOUT) as client:
        yield client


@pytest.fixture
async def sdk(server):
    async with get_client(url=server.url, api_key=None) as client:
        yield client


def lines_of(response):
    assert response.headers["content-type"] == "application/x-ndjson", response.text
    return [json.loads(line) for line in response.text.split("\n") if line]
