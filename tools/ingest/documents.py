"""A document into the store, with its keyword index and its links, in one transaction."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

from psycopg import Connection

from tools.core.notices import Notice
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.document.blocks import Content
from tools.document.edges import Links
from tools.document.model import Document, SourceFile
from tools.ingest.embeddings import embed_gaps
from tools.ingest.enrichments import apply_enrichments
from tools.ingest.keyword_index import index_terms
from tools.ingest.notices import identity_notices, namesake_notice
from tools.ingest.reports import IngestedFile
from tools.models import Embedder
from tools.models.passagewise import ModelWork
from tools.readers.files import plain_name
from tools.store.audit import record_document
from tools.store.database.connection import writing
from tools.store.documents import StoredDocument
from tools.store.graph.edges import write_links
from tools.store.identities import Predecessor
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
    embedder: Embedder | None,
    progress: OnProgress = ignore_progress,
) -> IngestedFile:
    """Make a parsed PDF searchable by keyword, and then, with an `embedder`, by vector."""
    file = replace(file, name=plain_name(file.name))
    document = await asyncio.to_thread(build_document, content, tree)
    stored, result = await asyncio.to_thread(save_document, file, document, collection=collection, progress=progress)
    embedded = await embed_gaps(embedder, ToEmbed(document_id=stored.id), progress) if embedder else ModelWork()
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
    task = Notice.INDEXING.format(name=file.name)
    progress(Progress(task))  # Kiwi loads before there is anything to count
    terms, links = index_terms(document, task=task, progress=progress), find_links(document)
    with writing() as connection:
        stored, predecessor = write_indexed(connection, file, document, terms, links, collection, read_options or {})
        record_document(connection, "document.replace" if predecessor else "document.add", stored)
    if predecessor:
        apply_enrichments(stored)
    result = describe(file, stored, "replaced" if predecessor else "added")
    result.warnings += identity_notices(stored, document.identity, predecessor)
    return stored, result


def write_indexed(
    connection: Connection,
    file: SourceFile,
    document: Document,
    terms: DocumentTerms,
    links: Links,
    collection: str,
    read_options: dict[str, Any],
) -> tuple[StoredDocument, Predecessor | None]:
    """Within `writing()`. Returns the document and the one that it replaced."""
    stored, predecessor = write_document(connection, file, document, collection=collection, read_options=read_options)
    write_postings(connection, stored.id, terms)
    write_links(connection, stored.id, links)
    return stored, predecessor


def describe(
    file: SourceFile, stored: StoredDocument, status: Literal["added", "replaced", "unchanged"]
) -> IngestedFile:
    warnings = [namesake_notice(file.name, stored)] if status == "added" and stored.source != file.name else []
    return IngestedFile(
        name=file.name,
        status=status,
        doc_id=stored.doc_id,
        source=stored.source,
        pages=stored.page_count or None,
        passages=stored.passage_count,
        warnings=warnings,
    )
