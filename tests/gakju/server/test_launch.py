import json
import socket
from importlib.metadata import version

import httpx
import pytest
from langgraph_sdk import get_sync_client

from evals.benchmarks.server_process import running
from gakju.server.launch import check_address, server_config
from tests.support.server import LIMIT, PROGRAMS, PROJECT, TIMEOUT
from tools.core.errors import InputError


def test_gakju_serve_and_langgraph_json_describe_the_same_server():
    declared = json.loads((PROJECT / "langgraph.json").read_text())

    assert declared == {
        "python_version": "3.11",
        "api_version": version("langgraph-api"),
        "dependencies": ["."],
        "env": ".env",
        **server_config("."),
    }


@pytest.mark.parametrize("host", ["0.0.0.0", "", "gakju.example"])
def test_another_host_is_refused_without_a_token(host, database, set_env):
    set_env(GAKJU_API_TOKEN=None)
    with pytest.raises(InputError, match="GAKJU_API_TOKEN"):
        check_address(host, 0)


def test_a_port_in_use_is_an_error_and_not_a_move_to_another():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="already in use"):
        check_address(*taken.getsockname())


def test_in_any_folder_it_calls_no_one_and_a_thread_survives_kill_9(sample_collection, tmp_path):
    folder, home = tmp_path / "anywhere", tmp_path / "home"
    folder.mkdir()
    command, asked = (
        [str(PROGRAMS / "gakju"), "serve", "--workers", "0"],
        {"query": LIMIT, "collection": sample_collection},
    )
    with socket.create_server(("127.0.0.1", 0)) as outside:
        # Whatever went out would go through this proxy, and wait in its backlog.
        proxy = f"http://127.0.0.1:{outside.getsockname()[1]}"
        env = dict.fromkeys(["https_proxy", "http_proxy", "HTTPS_PROXY", "HTTP_PROXY"], proxy)
        lines = ["GAKJU_HOME=../home", "LOG_LEVEL=", "LANGSMITH_API_KEY=unused", f"LANGSMITH_ENDPOINT={proxy}"]
        (folder / ".env").write_text("\n".join(lines))

        with running(command, folder, env) as server, get_sync_client(url=server.url, api_key=None) as sdk:
            thread_id = sdk.threads.create(metadata={"customer": "kim"})["thread_id"]
            sdk.runs.wait(thread_id, "rag_workflow", input=asked)
            server.crash()
        for saved in home.rglob("*.pckl"):  # in case the ten-second save has just come round
            saved.unlink()

        with running(command, folder, env) as server, get_sync_client(url=server.url, api_key=None) as sdk:
            [thread] = sdk.threads.search(metadata={"customer": "kim"})
            output = sdk.runs.wait(thread["thread_id"], "rag_workflow", input=asked)
            assert httpx.get(f"{server.url}/app/", timeout=TIMEOUT).is_success
            assert f"{server.url}/app/" in server.log

        assert set(thread["metadata"]) == {"customer", "graph_id", "gakju_owner"}
        assert [message["type"] for message in output["messages"]] == ["human", "ai", "human", "ai"]
        assert [path.name for path in folder.iterdir() if path.suffix != ".log"] == [".env"]
        outside.setblocking(False)
        with pytest.raises(BlockingIOError):
            outside.accept()
