"""Take in the run's inputs, and open the document that they name."""

import asyncio

from langgraph.runtime import Runtime
from pydantic import BaseModel, ConfigDict, Field

from nodes.context import Context
from nodes.toc_parser.asker import toc_model
from nodes.toc_parser.document import toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import Engine, EngineChoice, Job, TocState
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, InputError
from tools.core.users import require_collection, require_role
from tools.core.validation import checked

MAX_WINDOW_SIZE = 50


class Inputs(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    doc_id: str = ""
    collection: str = DEFAULT_COLLECTION
    window_size: int = Field(default=5, ge=1, le=MAX_WINDOW_SIZE)
    engine: EngineChoice = "auto"
    index: bool = False


async def doc_info(state: TocState, runtime: Runtime[Context]) -> TocState:
    """Start a job with an empty journal, and reset whatever the thread's last job left."""
    journal, fresh = Journal({}, runtime), _no_results()
    job = _job(Inputs(doc_id=str(state.get("doc_id") or "")), engine=None)
    try:
        inputs = _take_in(state, journal.context)
        job = _job(inputs, _choose_engine(inputs.engine, journal.context))
        info = await asyncio.to_thread(lambda: toolkit_for(job).get_info())
    except GakjuError as error:
        fresh["error"] = str(error)
    else:
        job.update({"doc_id": info.doc_id, "source": info.source, "fingerprint": info.fingerprint})
        if info.pdf:
            fresh["total_pages"] = info.pdf.page_count
            journal.log(f"Opened {info.source}: {info.pdf.page_count} pages, {job['engine']} engine.")
        else:
            job["engine"] = "layout"  # there are no contents pages for a model to read
            journal.log(f"Opened {info.source}, which has no pages.")
    return fresh | journal.as_state() | {"job": job}


def _take_in(state: TocState, context: Context) -> Inputs:
    # Studio sends "" for a field that was left blank.
    given = {name: value for name, value in state.items() if value != ""}
    inputs = checked(Inputs, given | {"collection": context.collection_for(state.get("collection"))})
    if not inputs.doc_id:
        raise InputError("doc_id is missing. Name a stored document, or a PDF under GAKJU_DOCS_DIR.")
    require_collection(inputs.collection)  # MCP_BASE is asked with the operator's token
    if inputs.index:
        require_role("editor")
    return inputs


def _choose_engine(choice: EngineChoice, context: Context) -> Engine:
    if choice == "llm" and not context.has_model:
        raise InputError("The llm engine needs a model. Set OPENAI_API_KEY or OPENAI_BASE_URL, or use layout.")
    if choice == "layout" or not context.has_model:
        return "layout"
    toc_model(context)  # a model that is not allowed fails the job before the PDF is read
    return "llm"


def _job(inputs: Inputs, engine: Engine | None) -> Job:
    return {
        "name": inputs.doc_id,
        "collection": inputs.collection,
        "window_size": inputs.window_size,
        "index": inputs.index,
        "engine": engine,
        "may_fall_back": inputs.engine == "auto",
        "doc_id": inputs.doc_id,
        "source": "",
        "fingerprint": "",
    }


def _no_results() -> TocState:
    return {
        "job_status": "running",
        "total_pages": None,
        "toc_pages": [],
        "toc_spans": [],
        "toc_parsed": None,
        "unlocated": [],
        "sections": [],
        "csv": None,
        "csv_path": None,
        "indexed": None,
        "error": None,
    }
