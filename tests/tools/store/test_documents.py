import datetime
from dataclasses import replace

import pytest

from tests.support.ingest import column, ingest, records_file, stored_passages
from tools.core.errors import NotFoundError
from tools.document.geometry import Box, LineBox
from tools.document.identity import Identity
from tools.document.model import Document, Entity, Passage, Picture, Section, SourceFile
from tools.ingest.documents import save_document
from tools.store.documents import find_document, load_original, summarize_collection
from tools.store.passages import load_chunks, load_document, load_evidence
from tools.store.sections import load_section
from tools.store.writes import remove_document

BOX = Box(2, 0.1234, 0.2, 0.9, 1.0)
LINES = (LineBox(0, 4, BOX),)
PATH = ('Rider "A", {1}', "NULL")
SECTION = Section(PATH, "appendix", 2, 3, "Text\t\\N", PATH[:1], lines=LINES, pictures=(Picture(BOX, "Fig"),))
TABLE = Passage(
    "Text\t\\N", "table", 2, 3, PATH, 0, LINES, source="a.pdf", entity=Entity(type="table"), extra={"k": [1]}
)
FIGURE = Passage("", "figure", 2, 2, PATH, 0, figure=BOX, source="data/car.pdf", caption="Fig")
DOCUMENT = Document(
    Identity("Title", "Maker", datetime.date(2026, 4, 1)), (TABLE, FIGURE), (SECTION,), (None, "1", "2", None)
)
FILE = SourceFile("a.pdf", bytes(range(256)), "/somewhere/a.pdf")


@pytest.fixture
def stored(collection):
    return save_document(FILE, DOCUMENT, collection=collection)[0]


def chunk_ids(collection):
    return column("SELECT chunk_id FROM gakju.passages WHERE collection = %s ORDER BY ordinal", collection)


def test_a_document_reads_back_as_it_was_saved(stored):
    assert load_document(stored) == DOCUMENT
    assert load_original(stored) == replace(FILE, replace=True)
    assert load_section(stored.id, 0) == SECTION
    with pytest.raises(NotFoundError):
        load_section(stored.id, 10**30)


def test_evidence_comes_in_the_order_asked_with_its_place(stored):
    figure, table = load_evidence([(stored.id, 1), (stored.id, 99), (stored.id, 0)])
    assert (table.doc_id, table.doc_title, table.date, table.content) == ("a", "Title", "2026-04-01", "Text\t\\N")
    assert (table.scope, table.section_kind, table.page_labels, table.printed_lines) == (
        PATH[:1],
        "appendix",
        ((2, "1"),),
        LINES,
    )
    assert (figure.source, figure.content, figure.boxes) == ("data/car.pdf", "Fig", (BOX,))
    assert load_chunks([table.chunk_id, "unknown"], collection=stored.collection) == [table]
    assert load_chunks([table.chunk_id], collection="another") == []


def test_a_summary_has_what_a_planner_needs(stored):
    summary = summarize_collection(stored.collection)
    assert [(each.source, each.record_sources, each.page_count) for each in summary.documents] == [
        ("a.pdf", ["data/car.pdf"], 4)
    ]
    assert (summary.categories, summary.entity_types) == (("figure", "table"), ("table",))


def test_an_unknown_name_gets_near_ones(collection):
    save_document(replace(FILE, name="travel_terms.pdf"), DOCUMENT, collection=collection)
    with pytest.raises(NotFoundError, match="Did you mean travel_terms"):
        find_document("travle_terms", collection=collection)


async def test_a_chunk_id_and_its_feedback_follow_their_text_through_an_edit(collection):
    await ingest(collection, records_file("limit 100", {"text": "kept", "human_feedback": "from the file"}))
    edited, kept = chunk_ids(collection)
    note = "UPDATE gakju.passages SET human_feedback = human_feedback || %s WHERE collection = %s RETURNING 1"
    column(note, "\nnot helpful", collection)
    await ingest(
        collection, records_file({"text": "kept", "human_feedback": "from the file"}, "limit 200"), replace=True
    )
    assert [chunk.content for chunk in load_chunks([edited, kept], collection=collection)] == ["kept"]
    assert [p.human_feedback for p in stored_passages("records", collection)] == ["from the file\nnot helpful", ""]


async def test_removing_a_document_leaves_no_row_in_any_table(empty_database, openai):
    await ingest("c", SourceFile("a.txt", "제1조(보상) 우산을 보상합니다.\n제2조(한도) 제1조의 한도입니다.".encode()))

    def tables_in_use():
        tables = column("SELECT tablename FROM pg_tables WHERE schemaname = 'gakju'")
        return {table for table in tables if column(f"SELECT 1 FROM gakju.{table} LIMIT 1")}

    assert tables_in_use() >= {"originals", "sections", "passages", "postings", "edges", "embedding_cache"}
    remove_document("a.txt", collection="c")
    assert tables_in_use() == {"migrations", "embedding_model", "audit"}
