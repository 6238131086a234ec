import asyncio
from uuid import uuid4

import psycopg
import pytest

import gakju
from gakju.diagnosis import diagnose
from graphs.threads import Checkpointer, Store, make_tables
from tests.support.people import REFUND, tables_holding
from tests.support.server import lines_of
from tools.store import checkpoints
from tools.store.database.connection import close_connections, open_database, transaction


async def test_questions_at_once_in_one_thread_take_turns_and_only_the_last_checkpoints_stay(terms):
    turns = checkpoints.CHECKPOINTS_KEPT + 2

    outputs = await asyncio.gather(*(gakju.aask(REFUND, collection=terms, thread_id=terms) for _ in range(turns)))

    assert sorted(len(output["messages"]) for output in outputs) == list(range(2, 2 * turns + 1, 2))
    history = [each async for each in Checkpointer().alist({"configurable": {"thread_id": terms}})]
    assert [len(each.checkpoint["channel_values"]["messages"]) for each in history] == list(range(2 * turns, 2, -2))
    with transaction() as connection:
        copies = connection.execute(
            "SELECT FROM checkpoint_blobs WHERE thread_id = %s AND channel = 'messages'", [terms]
        )
        assert copies.rowcount == len(history)


def test_a_question_that_is_refused_leaves_no_personal_number_either(terms):
    output = gakju.ask("010-4821-9911 " * 1000, collection=terms, thread_id=terms)

    assert (output["status"], tables_holding("010-4821-9911")) == ("error", set())


def test_a_full_disk_is_named(api, terms, monkeypatch):
    def full(*_):
        with transaction() as connection:
            connection.execute("DO $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$")

    monkeypatch.setattr(Checkpointer, "put", full)

    last = lines_of(api.post("/api/ask", json={"query": REFUND, "collection": terms}))[-1]

    assert last["type"] == "error"
    assert "is full: No space left on device" in last["error"]
    assert "is full" in gakju.ask(REFUND, collection=terms, thread_id=terms)["error"]


def test_a_role_of_any_name_that_cannot_create_in_public_keeps_threads(empty_database, set_env):
    role = f"app_{uuid4().hex[:8]}"
    with psycopg.connect(empty_database, autocommit=True) as connection:
        connection.execute(
            f"CREATE ROLE {role} LOGIN; CREATE EXTENSION vector; CREATE SCHEMA gakju AUTHORIZATION {role}"
        )
    set_env(DATABASE_URL=psycopg.conninfo.make_conninfo(empty_database, user=role))

    outputs = [gakju.ask("안녕하세요", thread_id="t") for _ in range(2)]
    Store().put(("notes",), "a", {"b": 1})

    assert [len(output["messages"]) for output in outputs] == [2, 4]
    assert Store().get(("notes",), "a").value == {"b": 1}
    close_connections()


def test_a_lock_that_is_never_freed_ends_in_an_error_that_doctor_shows(empty_database, monkeypatch):
    open_database()
    monkeypatch.setattr(checkpoints, "SET_UP_WAIT", "20ms")

    with checkpoints.set_up_transaction():
        with pytest.raises(gakju.DatabaseError, match="lock timeout"):
            make_tables()
        assert not diagnose().ok
