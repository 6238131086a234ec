"""Real processes, held inside their transaction by a lock on the last table that they write."""

from contextlib import contextmanager

import psycopg

from tests.support.ingest import column, ingest, start_gakju, stored_texts, wait_until, write
from tools.retrieval.hybrid import search
from tools.store.documents import summarize_collection


@contextmanager
def holding_writers(database):
    with psycopg.connect(database) as connection:
        connection.execute("LOCK gakju.postings IN SHARE MODE")
        yield


def wait_for_writers(count):
    wait_until(lambda: column("SELECT count(*) FROM pg_locks WHERE NOT granted") == [count])


async def test_kill_9_in_the_middle_of_a_replacement_leaves_the_old_document_whole(database, collection, tmp_path):
    await ingest(collection, write(tmp_path / "a.txt", "Umbrellas are covered."))
    path = write(tmp_path / "a.txt", "Boots are covered.")
    with holding_writers(database), start_gakju("ingest", path, "--collection", collection) as process:
        wait_for_writers(1)
        process.kill()
    assert [hit.content for hit in (await search(["covered"], collection=collection)).hits] == [
        "Umbrellas are covered."
    ]
    assert (await ingest(collection, path)).files[0].status == "replaced"
    assert stored_texts("a", collection) == ["Boots are covered."]


def test_two_ingests_at_once_store_each_file_once(database, collection, tmp_path):
    shared = write(tmp_path / "shared.txt", "Shared")
    own = [write(tmp_path / folder / "terms.txt", folder) for folder in ("left", "right")]
    summarize_collection(collection)
    with holding_writers(database):
        processes = [start_gakju("ingest", path, shared, "--collection", collection) for path in own]
        wait_for_writers(2)
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], errors
    texts = [stored_texts(each.source, collection) for each in summarize_collection(collection).documents]
    assert sorted(texts) == [["Shared"], ["left"], ["right"]]
