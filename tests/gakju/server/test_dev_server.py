"""The mends, on the dev server's own lists in this process."""

import errno
from uuid import uuid4

import pytest
from langgraph_runtime_inmem.database import GLOBAL_RETRY_COUNTER, GLOBAL_STORE
from langgraph_runtime_inmem.inmem_stream import Message, get_stream_manager

import gakju
from gakju.server import dev_server
from tests.support.people import REFUND


@pytest.fixture
def lists():
    yield GLOBAL_STORE
    GLOBAL_STORE.clear()
    dev_server.free_memory()


async def test_old_runs_and_values_are_let_go_but_no_thread_and_no_waiting_run(lists, monkeypatch):
    monkeypatch.setattr(dev_server, "FINISHED_RUNS_KEPT", 1)
    monkeypatch.setattr(dev_server, "THREADS_WITH_VALUES", 1)
    streams = get_stream_manager()
    for at, status in enumerate(["pending", "success", "error", "success"]):
        ids = {"run_id": uuid4(), "thread_id": uuid4(), "updated_at": at}
        lists["runs"].append(ids | {"status": status})
        lists["threads"].append(ids | {"status": "busy" if status == "pending" else "idle", "values": {"at": at}})
        await GLOBAL_RETRY_COUNTER.increment(ids["run_id"])
        await streams.put(ids["run_id"], ids["thread_id"], Message(b"control", b"done"), resumable=True)
    listening = await streams.add_queue(early := uuid4(), None)

    dev_server.free_memory()

    assert [run["updated_at"] for run in lists["runs"]] == [0, 3]
    assert [thread["values"] for thread in lists["threads"]] == [{"at": 0}, {}, {}, {"at": 3}]
    assert len(streams.message_stores) == len(streams.control_keys) == len(GLOBAL_RETRY_COUNTER._locks) == 2
    assert streams.get_queues(early, None) == [listening]
    await streams.remove_queue(early, None, listening)


def test_a_full_disk_is_logged_and_does_not_end_the_saving(caplog):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    dev_server.save_or_log(full)

    assert "No space left on device" in caplog.text


async def test_a_thread_gets_its_dropped_values_back_from_its_checkpoint(terms):
    output = await gakju.aask(REFUND, collection=terms, thread_id=terms)

    async def get(conn, thread_id):
        return as_async_iterator({"thread_id": thread_id, "values": {}})

    async def as_async_iterator(thread):
        yield thread

    thread = await anext(await dev_server._get_with_values(get, None, terms))

    assert thread["values"].items() >= output.items()
    assert not [name for name in thread["values"] if ":" in name]
