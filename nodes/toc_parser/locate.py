"""Find each entry's heading in the body, and the headings that the contents leave out."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import outline_of, toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import NO_TOC_FOUND, TocState
from tools.core.progress import Progress


async def locate(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    journal.progress(Progress(f"Cutting {job['source']} into sections"))
    outline = await asyncio.to_thread(outline_of, state)
    unlocated = [" > ".join(entry.path) for entry in outline.missing]
    journal.log(f"Headings found in the body: {len(outline.headings)}. Entries not found: {len(unlocated)}.")
    if not outline.headings and not job["index"]:
        # An unread scan is the likeliest cause, and the reader has named its pages.
        for warning in await asyncio.to_thread(lambda: toolkit_for(job).read().warnings):
            journal.warn(warning)
        return journal.as_state() | {"unlocated": unlocated, "error": NO_TOC_FOUND}
    return journal.as_state() | {"unlocated": unlocated}
