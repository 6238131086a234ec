"""Adding, parsing, listing, editing and removing documents."""

import asyncio
from dataclasses import asdict
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Form, Header, Query, UploadFile
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, ConfigDict

from evals.samples import EARLIER_POLICY_PDF, MANUAL_PDF, POLICY_PDF
from gakju.server.replies import NDJSON, QUESTION, Emit, as_lines
from graphs import calls
from graphs.toc_parser import graph as toc_parser
from nodes.toc_parser.state import NO_TOC_FOUND, EngineChoice, TocInput
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError
from tools.core.notices import codes_of
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.core.workers.pools import in_background
from tools.document.model import SourceFile
from tools.ingest import IngestedFile, IngestOptions, IngestReport
from tools.store.documents import checked_collection, list_collections, summarize_collection
from tools.store.identities import IdentityEdit, edit_identity
from tools.store.writes import remove_document
from tools.toolkit.sources import find_pdf

router = APIRouter()


class Upload(IngestedFile):
    """The document that was stored; of a ZIP, the first. `files` has every file, and `warnings` their problems."""

    files: list[IngestedFile]


class ParseJob(BaseModel):
    model_config = ConfigDict(extra="forbid")

    doc_id: str
    collection: str | None = None
    engine: EngineChoice = "auto"


@router.get("/docs")
def list_documents(collection: str = DEFAULT_COLLECTION) -> dict[str, Any]:
    documents = [_without_path(document.as_json()) for document in summarize_collection(collection).documents]
    return {"collection": collection, "collections": list_collections(), "documents": documents}


@router.post("/docs", response_model=Upload)
async def add_document(
    file: UploadFile,
    collection_field: Annotated[str | None, Form(alias="collection")] = None,
    replace_field: Annotated[bool, Form(alias="replace")] = False,
    collection: Annotated[str, Query()] = DEFAULT_COLLECTION,
    replace: bool = False,
    embed: bool = True,
    accept: Annotated[str, Header()] = "",
) -> Upload | Response:
    """Store a file for search. With `Accept: application/x-ndjson`, its progress streams before the result."""
    upload = SourceFile(file.filename or "", await file.read())
    options = IngestOptions(collection=collection_field or collection, replace=replace_field or replace, embed=embed)
    if NDJSON not in accept:
        return await _ingest(upload, options, ignore_progress)

    async def watched(emit: Emit) -> None:
        def report(progress: Progress) -> None:
            emit({"type": "progress", **asdict(progress), "codes": codes_of([progress.task])})

        stored = await _ingest(upload, options, report)
        emit({"type": "done", "document": stored, "codes": codes_of(stored.warnings)})

    return await as_lines(watched)


@router.post("/samples")
async def add_samples(collection: str = DEFAULT_COLLECTION, editions: bool = False) -> IngestReport:
    """Store the two sample documents, a fictional Korean policy and an English manual.

    With `editions`, store the policy's earlier edition too.
    """
    samples = [POLICY_PDF, MANUAL_PDF, *[EARLIER_POLICY_PDF] * editions]
    return await in_background(calls.ingest, samples, collection=collection, engine="layout")


@router.patch("/docs/{doc_id}")
def edit_document(doc_id: str, edit: IdentityEdit, collection: str = DEFAULT_COLLECTION) -> dict[str, Any]:
    """Set its issuer, title, aliases, effective date or product. An edit outlives a new upload of the file."""
    return _without_path(edit_identity(doc_id, edit, collection=collection).as_json())


@router.delete("/docs/{doc_id}")
def delete_document(doc_id: str, collection: str = DEFAULT_COLLECTION) -> dict[str, Any]:
    return _without_path(remove_document(doc_id, collection=collection).as_json())


@router.post("/parse/run", dependencies=QUESTION)
async def parse(body: ParseJob) -> JSONResponse:
    """Run toc_parser on a stored PDF, or on one under GAKJU_DOCS_DIR. Nothing is stored."""
    collection = checked_collection(body.collection or DEFAULT_COLLECTION)
    inputs: TocInput = {"doc_id": body.doc_id, "collection": collection, "engine": body.engine}
    job = await toc_parser.ainvoke(inputs)
    if job["error"] == NO_TOC_FOUND:  # under HTTP 200, since HTTP 204 can have no body
        return JSONResponse({"status": HTTPStatus.NO_CONTENT, "reason": NO_TOC_FOUND})
    if job["error"]:
        if job["engine"] is None:  # the inputs were refused
            raise InputError(job["error"])
        # The graph reports an unknown name as it does any failure. Looking again raises the error that has a status.
        if job["total_pages"] is None and not get_settings().mcp_base:
            await asyncio.to_thread(find_pdf, body.doc_id, collection=collection)
        failed = HTTPStatus.INTERNAL_SERVER_ERROR
        return JSONResponse({"status": failed, "error": job["error"]}, failed)
    toc_count = len(job["toc_parsed"]["entries"]) if job["toc_parsed"] else 0
    results = {key: job[key] for key in ("engine", "sections", "csv", "warnings")}
    return JSONResponse({"status": HTTPStatus.OK, "toc_count": toc_count, **results})


async def _ingest(upload: SourceFile, options: IngestOptions, progress: OnProgress) -> Upload:
    report = await in_background(calls.ingest_found, [upload], options, progress=progress)
    stored = next((file for file in report.files if not file.error), None)
    if stored is None:
        reason = report.errors[0]
        # toc_parser gives its error as text alone.
        code = coded["code"] if (coded := codes_of([reason]).get(reason)) else report.files[0].code
        raise InputError(reason, code=code if upload.content else "file_empty")
    told = {"warnings": [*report.errors, *report.warnings], "usage": report.usage}
    return Upload(**dict(stored) | told, files=report.files)


def _without_path(document: dict[str, Any]) -> dict[str, Any]:
    """Where a file lay on the server is not a client's business."""
    return {key: value for key, value in document.items() if key != "origin"}
