"""Passages into their table, and out of it as they went in or as evidence."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from psycopg import Connection
from psycopg.rows import dict_row
from psycopg.types.json import Jsonb

from tools.core.errors import NotFoundError
from tools.document.evidence import DESCRIPTION_MARK, SearchResult
from tools.document.geometry import Box
from tools.document.line_boxes import pack_lines, pages_of, unpack_lines
from tools.document.model import Document, Entity, Passage
from tools.store.annotations import Annotation
from tools.store.clauses import pack_clauses
from tools.store.contracts import read_contracts, read_references
from tools.store.database.connection import transaction
from tools.store.documents import StoredDocument, checked_collection, version_of
from tools.store.identities import found_identity
from tools.store.index.sides import side_hashes
from tools.store.sections import load_sections
from tools.structure.tree.evidence import with_structure
from tools.text.plain_text import clean_text

PassageKey = tuple[int, int]  # document_id, ordinal

PLAIN_COLUMNS = (
    "record_id", "section", "page", "page_end", "category", "page_content",
    "translation_text", "contextualize_text", "caption", "image_path",
)  # fmt: skip
PASSAGE_COLUMNS = ", ".join(("source", "path", "lines", "figure", "entity", "extra", "human_feedback", *PLAIN_COLUMNS))

# The inner SELECTs hide the number of keys. Otherwise PostgreSQL plans a prepared statement anew for a few of them.
KEYS = "SELECT * FROM unnest((SELECT %s::bigint[]), (SELECT %s::integer[]))"
EVIDENCE = """
    SELECT p.document_id, p.ordinal, p.chunk_id, p.source, p.record_id, p.category, p.caption, p.path, p.page,
           p.page_end, p.page_content, p.contextualize_text, p.translation_text, p.entity, p.lines, p.figure,
           d.doc_id, d.title, d.issuer, d.effective_date, d.content_hash, s.scope, s.kind, s.label, s.role, s.keys,
           c.name, c.kind AS contract_kind,
           (SELECT min(d.doubtful_pages->>n::text) FROM generate_series(p.page, p.page_end) n) AS doubt,
           s.page_start AS labels_from, d.page_labels[s.page_start:p.page_end]
    FROM gakju.passages p
    JOIN gakju.documents d ON d.id = p.document_id
    LEFT JOIN gakju.sections s ON (s.document_id, s.ordinal) = (p.document_id, p.section)
    LEFT JOIN gakju.contracts c ON (c.document_id, c.ordinal) = (p.document_id, s.contract)
"""


def write_passages(
    connection: Connection, document: StoredDocument, passages: Sequence[Passage], annotations: Sequence[Annotation]
) -> None:
    columns = "document_id, ordinal, chunk_id, collection, clauses, text_hash_ko, text_hash_en, enrichment, created_at"
    with connection.cursor().copy(f"COPY gakju.passages ({columns}, {PASSAGE_COLUMNS}) FROM STDIN") as copy:
        for ordinal, (passage, kept) in enumerate(zip(passages, annotations, strict=True)):
            row = (
                *(document.id, ordinal, kept.chunk_id, document.collection),
                *(pack_clauses(passage.clauses) if passage.clauses else b"", *side_hashes(passage)),
                *(kept.enrichment and Jsonb(kept.enrichment), kept.created_at),
                *(passage.source or document.source, list(passage.path), pack_lines(passage.lines)),
                passage.figure and Jsonb(asdict(passage.figure)),
                passage.entity and Jsonb(passage.entity.model_dump()),
                Jsonb(passage.extra),
                _merged_feedback(passage.human_feedback, kept.human_feedback),
                *(getattr(passage, name) for name in PLAIN_COLUMNS),
            )
            copy.write_row(row)


def select_passages(connection: Connection, condition: str, *values: object) -> dict[PassageKey, Passage]:
    """`condition` may end with ORDER BY and LIMIT."""
    query = f"SELECT document_id, ordinal, {PASSAGE_COLUMNS} FROM gakju.passages WHERE {condition}"
    rows = connection.cursor(row_factory=dict_row).execute(query, values)
    return {(row["document_id"], row["ordinal"]): _passage(row) for row in rows}


def load_document(document: StoredDocument) -> Document:
    """As it was written, but for its passages' clauses, which `load_clauses` reads."""
    sections = load_sections(document.id)
    with transaction() as connection:
        passages = select_passages(connection, "document_id = %s ORDER BY ordinal", document.id)
        contracts, references = read_contracts(connection, document.id), read_references(connection, document.id)
        query = "SELECT page_labels, doubtful_pages FROM gakju.documents WHERE id = %s"
        row = connection.execute(query, (document.id,)).fetchone()
    if row is None:
        raise NotFoundError(f"{document.source} has just been replaced or removed. Try again.")
    return Document(
        identity=found_identity(document),
        passages=tuple(passages.values()),
        sections=tuple(sections),
        page_labels=tuple(row[0]),
        contracts=tuple(contracts),
        references=tuple(references),
        doubtful_pages={int(page): cause for page, cause in row[1].items()},
    )


def load_evidence(keys: Sequence[PassageKey]) -> list[SearchResult]:
    """In the order of `keys`, without the passages of a document that has been replaced or removed meanwhile."""
    found = load_evidence_by_key(keys)
    return [found[key] for key in keys if key in found]


def load_evidence_by_key(keys: Sequence[PassageKey]) -> dict[PassageKey, SearchResult]:
    with transaction() as connection:
        return read_evidence(connection, keys)


def read_evidence(connection: Connection, keys: Sequence[PassageKey]) -> dict[PassageKey, SearchResult]:
    return _select_evidence(connection, f"(p.document_id, p.ordinal) IN ({KEYS})", *key_arrays(keys)) if keys else {}


def key_arrays(keys: Sequence[PassageKey]) -> list[str]:
    """The parameters of KEYS. psycopg is slow to find the type of a list, and these are only digits."""
    return ["{" + ",".join(str(int(key[part])) for key in keys) + "}" for part in (0, 1)]


def load_chunks(chunk_ids: Sequence[str], *, collection: str) -> list[SearchResult]:
    """In the order of `chunk_ids`, without the unknown ones."""
    ids, collection = [clean_text(chunk_id) for chunk_id in chunk_ids], checked_collection(collection)
    with transaction() as connection:
        found = _select_evidence(connection, "p.chunk_id = ANY(%s) AND p.collection = %s", ids, collection)
    by_id = {result.chunk_id: result for result in found.values()}
    return [by_id[chunk_id] for chunk_id in ids if chunk_id in by_id]


def _merged_feedback(from_file: str, stored: str) -> str:
    known = set(from_file.split("\n"))
    return "\n".join(filter(None, [from_file, *(line for line in stored.split("\n") if line not in known)]))


def _passage(row: dict[str, Any]) -> Passage:
    return Passage(
        path=tuple(row["path"]),
        lines=unpack_lines(row["lines"]),
        figure=row["figure"] and Box(**row["figure"]),
        entity=row["entity"] and Entity(**row["entity"]),
        **{name: row[name] for name in ("source", "extra", "human_feedback", *PLAIN_COLUMNS)},
    )


def _select_evidence(connection: Connection, condition: str, *values: object) -> dict[PassageKey, SearchResult]:
    cursor = connection.cursor(row_factory=dict_row, binary=True)
    rows = cursor.execute(f"{EVIDENCE} WHERE {condition}", values, prepare=True).fetchall()
    return {(row["document_id"], row["ordinal"]): _evidence(row) for row in rows}


def _evidence(row: dict[str, Any]) -> SearchResult:
    pages = {row["page"], *pages_of(row["lines"])}  # a repeated lead-in may be on an earlier page
    labels = enumerate(row["page_labels"] or (), row["labels_from"] or 1)
    found = SearchResult(
        doc_title=row["title"],
        issuer=row["issuer"],
        version=version_of(row["content_hash"]),
        content=_content(row),
        date=row["effective_date"] and row["effective_date"].isoformat(),
        scope=row["scope"] or (),
        section_kind=row["kind"] or "body",
        page_labels=tuple((page, label) for page, label in labels if label and page in pages),
        boxes=(Box(**row["figure"]),) if row["figure"] else (),
        packed_lines=row["lines"].hex(),
        **{name: row[name] for name in ("chunk_id", "doc_id", "source", "record_id", "category", "caption", "path")},
        page=row["page"],
        page_end=row["page_end"],
        contract=row["name"] or "",
        contract_kind=row["contract_kind"],
        label=row["label"] or "",
        role=row["role"],
        numbers=row["keys"] or (),
        doubt=row["doubt"] or "",
    )
    return found if row["kind"] else with_structure(found)


def _content(row: dict[str, Any]) -> str:
    """A picture can be evidence only through what has been written about it."""
    content: str = row["page_content"]
    if content and row["category"] not in ("figure", "chart"):
        return content
    entity = row["entity"] or {}
    description = entity.get("details") or ("" if content else row["contextualize_text"] or row["translation_text"])
    if not description or description in content:
        return content or str(row["caption"] or entity.get("title", ""))
    return f"{content or row['caption']}\n{DESCRIPTION_MARK} {description}".lstrip("\n")
