"""Store the document for search if the job asks for it, and hand back the sections."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import file_of, parsed_of, records_of, release
from nodes.toc_parser.handover import handed_over
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import TocState
from tools.structure.export import csv_text


async def index(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    update: TocState = {"doc_id": job["doc_id"], "engine": job["engine"], "job_status": "completed"}
    if job["index"]:
        update |= await _store(state, journal)
    update["sections"] = await asyncio.to_thread(lambda: [record.model_dump() for record in records_of(state)])
    release(state)
    return journal.as_state() | update


async def _store(state: TocState, journal: Journal) -> TocState:
    from tools.ingest import index_pdf

    job = state["job"]
    file, parsed = await asyncio.to_thread(lambda: (file_of(job), parsed_of(state)))
    handover = handed_over.get()
    embedder = None if handover and handover.embeds_later else journal.context.embedder
    stored = await index_pdf(file, *parsed, collection=job["collection"], embedder=embedder, progress=journal.progress)
    journal.usage += stored.usage
    for warning in stored.warnings:
        journal.warn(warning)
    journal.log(f"Stored {stored.source} in {job['collection']}: {stored.passages} passages, {stored.status}.")
    doc_id = stored.doc_id or job["doc_id"]
    update: TocState = {"doc_id": doc_id, "indexed": stored.model_dump(mode="json")}
    if state["csv"] and doc_id != job["doc_id"]:  # the name was taken, and got a suffix
        update["csv"] = await asyncio.to_thread(lambda: csv_text(doc_id, records_of(state)))
    return update
