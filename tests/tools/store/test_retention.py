import datetime
from uuid import uuid4

import gakju
from tests.support.people import REFUND, tables_holding
from tests.support.server import lines_of
from tools.store.audit import list_events
from tools.store.database.connection import transaction
from tools.store.overview import counts_by_collection
from tools.store.retention import erase_older_than, finish_deletions


def complain(api, headers, collection):
    """Ask, and comment on the answer. Returns the thread's id and the comment."""
    answer = lines_of(api.post("/api/ask", json={"query": REFUND, "collection": collection}, headers=headers))[-1]
    verdict = {name: answer[name] for name in ("thread_id", "message_id")} | {
        "helpful": False,
        "comment": f"c{uuid4().hex[:9]}",
    }
    api.post("/api/feedback", json=verdict, headers=headers).raise_for_status()
    return answer["thread_id"], verdict["comment"]


def test_an_old_thread_goes_with_its_comment_and_its_question_and_the_counts_stay(api, key, terms):
    kim = key("kim")
    (old, old_comment), (new, new_comment) = complain(api, kim, terms), complain(api, kim, terms)
    with transaction() as connection:
        connection.execute(
            "UPDATE gakju.threads SET updated_at = now() - interval '31 days' WHERE thread_id = %s", [old]
        )

    erase_older_than(datetime.timedelta(30))

    assert (tables_holding(old_comment), tables_holding(new_comment)) == (set(), {"gakju.feedback", "gakju.passages"})
    assert tables_holding(old) == {"gakju.threads", "gakju.audit", "gakju.feedback"}
    assert [api.get(f"/api/threads/{each}", headers=kim).status_code for each in (old, new)] == [404, 200]
    assert [(event["question"], bool(event["citations"])) for event in list_events(user="kim")] == [
        (None, True),
        (REFUND, True),
    ]
    assert [(each.questions, each.thumbs_down) for each in counts_by_collection() if each.collection == terms] == [
        (2, 2)
    ]


def test_an_old_question_goes_even_if_it_had_no_thread(api, key, terms):
    api.post("/api/chat", json={"query": REFUND, "collection": terms}, headers=key("kim"))
    with transaction() as connection:
        connection.execute("UPDATE gakju.audit SET at = now() - interval '31 days'")

    erase_older_than(datetime.timedelta(30))

    assert [event["question"] for event in list_events(user="kim")] == [None]


def test_deleting_a_thread_erases_the_same(api, key, terms):
    thread_id, comment = complain(api, {}, terms)

    api.delete(f"/api/threads/{thread_id}").raise_for_status()

    assert tables_holding(comment) == set()
    assert list_events()[-1]["question"] is None
    assert api.get("/api/feedback", params={"collection": terms}).json() == {"feedback": []}


def test_what_a_run_wrote_after_its_thread_was_deleted_is_erased_too(terms):
    gakju.ask(REFUND, collection=terms, thread_id=(thread_id := str(uuid4())))
    with transaction() as connection:
        connection.execute("UPDATE gakju.threads SET deleted_at = now() WHERE thread_id = %s", [thread_id])

    finish_deletions()

    assert tables_holding(thread_id) == {"gakju.threads"}
