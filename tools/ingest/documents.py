"""A document into the store, with its keyword index and its links, in one transaction."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

from psycopg import Connection

from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.document.blocks import Content
from tools.document.edges import Links
from tools.document.model import Document, SourceFile
from tools.ingest.embeddings import embed_gaps
from tools.ingest.enrichments import apply_enrichments
from tools.ingest.keyword_index import index_terms
from tools.ingest.reports import IngestedFile
from tools.models.passagewise import ModelWork
from tools.readers.files import plain_name
from tools.store.audit import record_document
from tools.store.database.connection import writing
from tools.store.documents import StoredDocument
from tools.store.graph.edges import write_links
from tools.store.index.embeddings import ToEmbed
from tools.store.index.postings import DocumentTerms, write_postings
from tools.store.writes import write_document
from tools.structure.document import build_document
from tools.structure.links.edges import find_links
from tools.structure.tree.contracts import Tree


async def index_pdf(
    file: SourceFile,
    content: Content,
    tree: Tree,
    *,
    collection: str,
    embed: bool,
    progress: OnProgress = ignore_progress,
) -> IngestedFile:
    """Make a parsed PDF searchable by keyword, and then, with `embed`, by vector."""
    file = replace(file, name=plain_name(file.name))
    document = await asyncio.to_thread(build_document, content, tree)
    stored, result = await asyncio.to_thread(save_document, file, document, collection=collection, progress=progress)
    embedded = await embed_gaps(ToEmbed(document_id=stored.id), progress) if embed else ModelWork()
    result.warnings += [*content.warnings, *filter(None, [embedded.problem])]
    result.usage = embedded.usage
    return result


def save_document(
    file: SourceFile,
    document: Document,
    *,
    collection: str,
    read_options: dict[str, Any] | None = None,
    progress: OnProgress = ignore_progress,
) -> tuple[StoredDocument, IngestedFile]:
    """The slow work is done before the transaction opens."""
    task = f"Indexing {file.name}"
    progress(Progress(task))  # Kiwi loads before there is anything to count
    terms, links = index_terms(document, task=task, progress=progress), find_links(document)
    with writing() as connection:
        stored, replaced = write_indexed(connection, file, document, terms, links, collection, read_options or {})
        record_document(connection, "document.replace" if replaced else "document.add", stored)
    if replaced:
        apply_enrichments(stored)
    result = describe(file, stored, "replaced" if replaced else "added")
    result.warnings += links.warnings
    return stored, result


def write_indexed(
    connection: Connection,
    file: SourceFile,
    document: Document,
    terms: DocumentTerms,
    links: Links,
    collection: str,
    read_options: dict[str, Any],
) -> tuple[StoredDocument, bool]:
    """Within `writing()`. Returns the document and whether it replaced one."""
    stored, replaced = write_document(connection, file, document, collection=collection, read_options=read_options)
    write_postings(connection, stored.id, terms)
    write_links(connection, stored.id, links)
    return stored, replaced


def describe(
    file: SourceFile, stored: StoredDocument, status: Literal["added", "replaced", "unchanged"]
) -> IngestedFile:
    warnings = []
    if status == "added" and stored.source != file.name:
        warnings.append(
            f"Another document has the name of {file.name}, so this one is stored as {stored.source}. "
            "To put a file in the place of one of the same name, use --replace."
        )
    return IngestedFile(
        name=file.name,
        status=status,
        doc_id=stored.doc_id,
        source=stored.source,
        pages=stored.page_count or None,
        passages=stored.passage_count,
        warnings=warnings,
    )
