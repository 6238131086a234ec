"""What each release promised still holds."""

import hashlib
from pathlib import Path

import psycopg
import pytest
from psycopg.rows import dict_row

import gakju
from tests.releases.interface import broken, describe
from tests.releases.record import RECORD, local_client, postgres
from tests.support.ingest import ingest, records_file, stored_passages
from tests.support.people import bearer
from tests.support.server import lines_of
from tools.retrieval.graph.walk import relations_for, rules_for
from tools.store.audit import list_events
from tools.store.checkpoints import trim_checkpoints
from tools.store.database.connection import transaction
from tools.store.documents import find_document, load_original
from tools.store.index.postings import read_postings
from tools.store.keys import add_key, list_keys
from tools.store.passages import load_chunks

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.txt"))


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def with_its_keys(release, empty_database):
    options = "--clean", "--if-exists", "--no-owner", "--single-transaction"
    postgres("pg_restore", *options, "--dbname", empty_database, release / "gakju.dump")


@pytest.fixture
def restored(with_its_keys, empty_database):
    """Without its keys, whose tokens are not on record."""
    with psycopg.connect(empty_database) as connection:
        if connection.execute("SELECT to_regclass('gakju.keys')").fetchone()[0]:
            connection.execute("DELETE FROM gakju.keys")


def test_a_release_is_on_record():
    assert RELEASES


def test_the_interface_keeps_its_names_and_types_and_requires_nothing_new(release):
    assert broken(set((release / "interface.txt").read_text(encoding="utf-8").splitlines()), set(describe())) == []


PROMISED = {"ask takes k", "ask accepts k as int", "ask gives page as integer", "ask gives status as 'answered'"}


@pytest.mark.parametrize(
    ("lost", "gained", "is_a_break"),
    [
        ("ask takes k", None, True),
        ("ask accepts k as int", "ask accepts k as str", True),
        (None, "ask accepts k as str", False),
        (None, "ask gives page as null", True),
        (None, "ask gives status as 'unsure'", True),
        ("ask gives page as integer", None, True),
        (None, "ask gives issuer as null", False),
        (None, "ask requires k", True),
        (None, "compare requires points", False),
    ],
)
def test_the_guard_tells_a_break_from_an_addition(lost, gained, is_a_break):
    assert bool(broken(PROMISED, ((PROMISED - {lost}) | {gained}) - {None})) is is_a_break


def test_a_stored_pdf_opens_whole_and_answers(restored):
    document = find_document("gureum_travel", collection="default")
    assert hashlib.sha256(load_original(document).content).digest() == document.content_hash
    cited = gakju.ask("휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?")["citations"][0]
    assert ("30만원" in cited["quote"], cited["page"], cited["boxes"][0]["page"]) == (True, 10, 10)
    assert "excluded_by" in {
        each.predicate for each in relations_for("휴대품손해 특약", collection="default").relations
    }


def test_a_stored_keyword_index_keeps_every_posting(restored, empty_database):
    with psycopg.connect(empty_database) as connection:
        query = "SELECT * FROM gakju.postings WHERE document_id = (SELECT min(id) FROM gakju.documents)"
        rows = connection.cursor(row_factory=dict_row).execute(query).fetchall()
    stored = {  # 0.1.0 had a row for each term
        term: entries
        for row in rows
        for term, entries in (
            zip(row["terms"], row["entries"], strict=True) if "terms" in row else [(row["term"], row["entries"])]
        )
    }
    with transaction() as connection:
        found = read_postings(connection, stored, [rows[0]["document_id"]])
    assert {term: postings.entries.tobytes() for term, postings in found.items()} == stored


def test_a_stored_pdf_gains_its_identity(restored):
    cited = gakju.ask("휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?")["citations"][0]
    document = find_document("gureum_travel", collection="default")
    assert (cited["issuer"], cited["date"]) == ("구름손해보험", "2026-04-01")
    assert document.product_id == "구름손해보험-해외여행보험"


def test_a_stored_thread_keeps_its_feedback_and_goes_on(restored):
    with local_client() as http:
        [listed] = http.get("/api/threads").json()["threads"]
        [turn] = http.get(f"/api/threads/{listed['thread_id']}").json()["turns"]
        follow_up = {"query": "그럼 그건 언제까지야?", "thread_id": listed["thread_id"]}
        answer = lines_of(http.post("/api/ask", json=follow_up))[-1]["output"]
    assert turn["feedback"] == {"helpful": False, "comment": "기간이 궁금해요"}
    [passage] = load_chunks([turn["citations"][0]["chunk_id"]], collection="default")
    assert turn["citations"][0]["quote"] in passage.content
    assert any("기간이 궁금해요" in each.human_feedback for each in stored_passages("gureum_travel", "default"))
    assert "15일" in answer["final_answer"]


@pytest.mark.parametrize("release", RELEASES[:1], ids=["0.1.0"])
def test_a_stored_threads_checkpoints_are_not_trimmed(restored, empty_database):
    with psycopg.connect(empty_database, autocommit=True) as connection:
        stored = connection.execute("SELECT thread_id, checkpoint_id FROM checkpoints").fetchall()
        gakju.ask("안녕하세요", thread_id=stored[0][0])
        trim_checkpoints(stored[0][0], keep=1)
        assert set(stored) < set(connection.execute("SELECT thread_id, checkpoint_id FROM checkpoints"))


@pytest.mark.parametrize("release", RELEASES[:1], ids=["0.1.0"])
def test_a_stored_thread_is_the_admins_even_if_the_page_never_listed_it(restored, empty_database):
    with psycopg.connect(empty_database) as connection:
        [(thread_id,)] = connection.execute("DELETE FROM gakju.threads RETURNING thread_id")  # as one of the SDK
    callers = [bearer(add_key(role, role).token) for role in ("editor", "admin")]
    with local_client() as http:
        assert [http.get(f"/api/threads/{thread_id}", headers=each).status_code for each in callers] == [404, 200]


async def test_what_a_model_or_a_user_added_is_still_there_and_is_not_paid_for_again(restored, openai):
    [hit] = (await gakju.asearch("parasol", collection="records")).hits
    assert (hit.record_id, hit.page, hit.search_type) == ("r1", 2, "hybrid")
    [extracted], [imported] = (relations_for(term, collection="records").relations for term in ("우산 보장", "bomb"))
    assert (extracted.target, imported.target) == ("3만원", "rock")
    assert [rule.object_type for rule in rules_for([imported], collection="records")] == ["obstacle"]
    again = await ingest("records", records_file(RECORD), force=True, enrich=True, extract_relations=True)
    assert (again.errors, again.usage) == ([], gakju.Usage())


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_keys_the_trail_editions_and_edits_are_still_there(with_its_keys):
    assert [(key.name, key.role, key.collections) for key in list_keys()] == [("kim", "reader", ("agency",))]
    assert "청약 철회를 할 수 있나요?" in [event.get("question") for event in list_events()]
    earlier = gakju.ask("휴대품 1개당 보상한도는?", collection="agency", filter={"as_of": "2025-03-01"})
    assert "20만원" in earlier["citations"][0]["quote"]
    by_alias = gakju.ask("요금표에서 우산 수수료는 얼마예요?", collection="agency")
    assert by_alias["scope"]["sources"] == ["fees.csv"] and "500원" in by_alias["citations"][0]["quote"]
