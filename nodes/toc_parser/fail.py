"""End a job that cannot go on."""

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import release
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import NO_TOC_FOUND, TocState


async def fail(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    if state["error"] == NO_TOC_FOUND:
        journal.log(
            f"{job['source']} has no contents and no headings ({NO_TOC_FOUND}). Ingest it to search it by page."
        )
    else:
        journal.log(str(state["error"]))
    release(state)
    return journal.as_state() | {
        "doc_id": job["doc_id"],
        "engine": job["engine"],
        "job_status": "failed",
        "toc_spans": [],
    }
