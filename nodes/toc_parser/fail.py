"""End a job that cannot go on."""

from nodes.toc_parser.document import release
from nodes.toc_parser.journal import Journal, journaled
from nodes.toc_parser.state import NO_TOC_FOUND, TocState


@journaled
async def fail(state: TocState, journal: Journal) -> TocState:
    job = state["job"]
    if state["error"] == NO_TOC_FOUND:
        journal.log(
            f"{job['source']} has no contents and no headings ({NO_TOC_FOUND}). Ingest it to search it by page."
        )
    else:
        journal.log(str(state["error"]))
    release(state)
    return {"doc_id": job["doc_id"], "engine": job["engine"], "job_status": "failed", "toc_spans": []}
