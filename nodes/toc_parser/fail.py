"""End a job that cannot go on."""

from nodes.toc_parser.document import release
from nodes.toc_parser.state import NO_TOC_FOUND, TocState
from nodes.toc_parser.step import Run, step


@step
async def fail(state: TocState, run: Run) -> TocState:
    job = state["job"]
    if state["error"] == NO_TOC_FOUND:
        run.log(f"{job['source']} has no contents and no headings ({NO_TOC_FOUND}). Ingest it to search it by page.")
    else:
        run.log(str(state["error"]))
    release(state)
    return {"doc_id": job["doc_id"], "engine": job["engine"], "job_status": "failed", "toc_spans": []}
