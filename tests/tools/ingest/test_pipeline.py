import os
import unicodedata

import pytest

from evals.benchmarks.scripted_openai import ANY, EMBEDDINGS
from tests.support.ingest import column, ingest, records_file, stored_texts, write
from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.ingest import IngestOptions, documents, ingest_files
from tools.readers.files import FoundFile, find_files
from tools.retrieval.hybrid import search
from tools.store import writes
from tools.store.documents import find_document, summarize_collection


def outcome(report):
    return [(file.status, file.source) for file in report.files]


async def test_an_unchanged_file_is_not_read_again_unless_forced_or_the_index_version_rose(
    collection, tmp_path, monkeypatch
):
    path = write(tmp_path / "a.txt", "Umbrellas are covered.")
    assert outcome(await ingest(collection, path)) == [("added", "a.txt")]
    version = summarize_collection(collection).version
    assert outcome(await ingest(collection, path)) == [("unchanged", "a.txt")]
    assert summarize_collection(collection).version == version
    assert outcome(await ingest(collection, path, force=True)) == [("replaced", "a.txt")]
    assert summarize_collection(collection).version != version
    monkeypatch.setattr(writes, "INDEX_VERSION", writes.INDEX_VERSION + 1)
    assert outcome(await ingest(collection, path)) == [("replaced", "a.txt")]


async def test_an_unchanged_pdf_is_not_parsed_again(sample_collection, policy_pdf):
    assert outcome(await ingest(sample_collection, policy_pdf)) == [("unchanged", policy_pdf.name)]


async def test_another_first_page_reads_the_records_again(collection):
    file = records_file({"text": "Umbrellas", "page": 1})
    await ingest(collection, file)
    assert [(f.status, f.pages) for f in (await ingest(collection, file, first_page=0)).files] == [("replaced", 2)]


async def test_an_edited_file_leaves_no_old_text(collection, tmp_path):
    await ingest(collection, write(tmp_path / "a.txt", "Umbrellas are covered."))
    await ingest(collection, write(tmp_path / "a.txt", "Boots are covered."))
    assert (await search(["umbrella"], collection=collection)).hits == []
    assert [hit.content for hit in (await search(["boots"], collection=collection)).hits] == ["Boots are covered."]


@pytest.mark.parametrize("replace", [False, True])
async def test_files_of_one_name_in_one_run_never_overwrite_each_other(collection, tmp_path, replace):
    for folder, name in ("a", "terms.txt"), ("b", "terms.txt"), ("c", "TERMS.md"):
        write(tmp_path / folder / name, f"Text from {folder}")
    report = await ingest(collection, tmp_path, replace=replace)
    assert report.sources == ["terms.txt", "terms-2.txt", "TERMS-3.md"]
    assert "stored as terms-2.txt" in report.warnings[0]
    write(tmp_path / "b" / "terms.txt", "Edited")
    report = await ingest(collection, tmp_path, replace=replace)
    assert [file.status for file in report.files] == ["unchanged", "replaced", "unchanged"]
    assert [stored_texts(name, collection) for name in ("terms", "terms-2")] == [["Text from a"], ["Edited"]]


async def test_an_upload_replaces_its_namesake_only_when_asked(collection):
    await ingest(collection, SourceFile("terms.txt", b"First"))
    assert outcome(await ingest(collection, SourceFile("C:\\x\\terms.txt", b"Second"))) == [("added", "terms-2.txt")]
    assert outcome(await ingest(collection, SourceFile("terms.txt", b"Second"))) == [("unchanged", "terms-2.txt")]
    await ingest(collection, SourceFile("terms.txt", b"Third"), replace=True)
    assert [stored_texts(name, collection) for name in ("terms", "terms-2")] == [["Third"], ["Second"]]


async def test_a_moved_file_stays_the_same_document_and_a_copy_does_not_take_it_over(collection, tmp_path):
    await ingest(collection, write(tmp_path / "old" / "a.txt", "Same"))
    (tmp_path / "old").rename(tmp_path / "new")
    await ingest(collection, tmp_path / "new", write(tmp_path / "copy" / "a.txt", "Same"))
    assert outcome(await ingest(collection, write(tmp_path / "new" / "a.txt", "Edited"))) == [("replaced", "a.txt")]
    assert outcome(await ingest(collection, tmp_path / "copy")) == [("added", "a-2.txt")]


async def test_a_folder_with_junk_and_a_bad_file_gives_up_all_its_documents(collection, tmp_path):
    for name in ".DS_Store", "Thumbs.db", "~$terms.docx", "__MACOSX/._a.txt", ".git/HEAD.txt", "a.txt.bak":
        write(tmp_path / name, "junk")
    for name, text in {"a.jsonl": "{oops", "b.pptx": "x", "c.json": "{}", "d.txt": "", "e/F.TXT": "Text"}.items():
        write(tmp_path / name, text)
    (tmp_path / "e" / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    report = await ingest(collection, tmp_path, tmp_path / "e" / "F.TXT")
    assert {file.name: file.status for file in report.files} == {
        **dict.fromkeys(["a.jsonl", "gone.txt", "pipe.txt"], "failed"),
        **dict.fromkeys(["b.pptx", "c.json", "d.txt"], "skipped"),
        "F.TXT": "added",
    }
    assert len(report.errors) == len(report.warnings) == 3


async def test_a_path_that_gives_no_document_is_an_error(collection, tmp_path):
    (tmp_path / "empty").mkdir()
    report = await ingest(collection, tmp_path / "empty", tmp_path / "no.pdf", write(tmp_path / "x" / "a.pptx", "x"))
    for error, cause in zip(report.errors, ["holds no files", "No such file", "Save it as PDF"], strict=True):
        assert cause in error
    assert "None of the files" in (await ingest(collection, tmp_path / "x")).errors[0]


def test_a_name_that_is_already_text_is_not_guessed_at(tmp_path):
    assert FoundFile(tmp_path / "£5.txt").name == "£5.txt"


@pytest.mark.parametrize("name", [unicodedata.normalize("NFD", "약관.txt"), os.fsdecode("약관.txt".encode("cp949"))])
async def test_a_korean_name_is_found_as_it_is_typed(collection, tmp_path, name):
    try:
        path = write(tmp_path / name, "Text")
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert (await ingest(collection, path)).sources == ["약관.txt"]
    assert find_document(unicodedata.normalize("NFD", "약관"), collection=collection).source == "약관.txt"


async def test_a_failure_while_writing_keeps_the_old_document(collection, monkeypatch):
    def fail(*_):
        raise InputError("The last step failed.")

    await ingest(collection, SourceFile("a.txt", b"Old"))
    monkeypatch.setattr(documents, "write_links", fail)
    assert (await ingest(collection, SourceFile("a.txt", b"New"), replace=True)).errors == ["The last step failed."]
    assert stored_texts("a", collection) == ["Old"]


async def test_an_unforeseen_fault_in_one_file_does_not_stop_the_rest(collection, tmp_path):
    async def crash(_):
        raise IndexError("list index out of range")

    paths = write(tmp_path / "a.pdf", "%PDF-"), write(tmp_path / "b.txt", "Text")
    report = await ingest_files(find_files(paths), IngestOptions(collection), model=None, on_pdf=crash)
    assert outcome(report) == [("failed", None), ("added", "b.txt")]
    assert "IndexError" in report.errors[0]


async def test_repeated_ids_and_texts_are_all_kept_under_their_own_chunk_ids(collection):
    record = {"id": 1, "text": "Same"}
    await ingest(collection, records_file(record, record, name="a.jsonl"), records_file(record, name="b.jsonl"))
    assert len(set(column("SELECT chunk_id FROM gakju.passages WHERE collection = %s", collection))) == 3


async def test_relations_are_extracted_for_a_document_that_is_already_stored(empty_database, openai):
    file = records_file("The umbrella rider covers storm damage to an umbrella, and excludes loss by forgetting it.")
    await ingest("c", file)
    assert "not read for relations" in (await ingest("c", file, extract_relations=True)).errors[0]
    openai.on(ANY, lambda request: None if request.kind == EMBEDDINGS else {"relations": []})
    assert [(await ingest("c", file, extract_relations=True)).usage.calls for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("option", ["enrich", "extract_relations"])
async def test_model_work_with_no_model_is_refused_before_anything_is_stored(collection, option):
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        await ingest(collection, records_file("Text"), **{option: True})
    assert summarize_collection(collection).documents == ()


@pytest.mark.parametrize("name", ["", " ", "a\0", "x" * 101])
async def test_an_unusable_collection_name_is_refused(database, name):
    with pytest.raises(InputError, match="cannot name a collection"):
        await ingest(name, records_file("Text"))
