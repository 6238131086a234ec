import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

import gakju
from tests.releases.record import postgres
from tests.support.ingest import column
from tools.document.identity import Identity
from tools.document.model import Document, Section, SourceFile
from tools.ingest.documents import save_document
from tools.ingest.embeddings import embed_gaps
from tools.ingest.upgrade import upgrade_documents
from tools.models import required_embedder
from tools.store.clauses import load_clauses
from tools.store.documents import find_document, outdated_documents
from tools.store.index.embeddings import ToEmbed
from tools.store.passages import load_document
from tools.structure.passages.sections import cut_sections

DUMP = Path(__file__).parents[2] / "releases/0.1.0/gakju.dump"
KEPT = """
    SELECT chunk_id, page_content, path, source, human_feedback, enrichment, translation_text, contextualize_text,
           embedding_ko::text, embedding_en::text, created_at,
           ARRAY(SELECT target FROM gakju.edges e WHERE (e.document_id, e.ordinal) = (p.document_id, p.ordinal)
                 AND origin = 'model')
    FROM gakju.passages p ORDER BY chunk_id
"""
DIES_HALFWAY = """
import os
from tools.ingest import documents, upgrade
documents.write_links = lambda *_: os._exit(9)
upgrade.upgrade_documents()
"""


def kept(url):
    with psycopg.connect(url) as connection:
        return connection.execute(KEPT).fetchall()


def test_a_released_database_gains_its_structure_and_loses_nothing_even_if_killed(empty_database):
    postgres("pg_restore", "--no-owner", "--single-transaction", "--dbname", empty_database, DUMP)
    before = kept(empty_database)
    assert all(any(row[index] for row in before) for index in (4, 5, 8, 11))

    assert subprocess.run([sys.executable, "-c", DIES_HALFWAY]).returncode == 9
    assert kept(empty_database) == before and outdated_documents()

    [hit] = gakju.search("휴대품손해 특약 제2조", k=1).hits
    assert hit.path[-2:] == ["휴대품손해 특별약관", "제2조(보상하지 않는 손해)"]
    upgrade_documents()
    assert kept(empty_database) == before and not outdated_documents()
    document = load_document(find_document("gureum_travel", collection="default"))
    assert [each.kind for each in document.contracts[:2]] == ["main", "rider"]
    assert document.references and any(each.tables for each in document.sections)
    assert load_clauses({hit.chunk_id: hit.text}, collection="default")[hit.chunk_id][0].terms


@pytest.mark.parametrize("name", ["terms.txt", "terms.md"])
async def test_a_text_that_was_cut_wrongly_is_cut_again_and_keeps_its_ids_and_vectors(empty_database, openai, name):
    texts = {
        ("보통약관",): "",
        ("보통약관", "제1조(목적)"): "우산을 보장합니다.\n제1-1조(연장) 해외에서도 보장합니다.\n정산 추가약관",
        ("보통약관", "제1조(정산)"): "해마다 정산합니다.",
    }
    sections = tuple(Section(path, "body", 1, 1, text, path[:1], parent=0) for path, text in texts.items())
    save_document(SourceFile(name, b"-"), Document(Identity(), cut_sections(sections), sections), collection="default")
    await embed_gaps(required_embedder(), ToEmbed())
    [before] = [row for row in kept(empty_database) if row[1] == "해마다 정산합니다."]
    column("UPDATE gakju.documents SET structure_version = 0 RETURNING id")

    upgrade_documents()
    after = {row[2][-1]: row for row in kept(empty_database)}
    assert after["제1-1조(연장)"][1] == "해외에서도 보장합니다."
    moved = after["제1조(정산)"]
    assert (moved[0], moved[2][0], moved[8]) == (before[0], "정산 추가약관", before[8])
