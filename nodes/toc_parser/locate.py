"""Find each entry's heading in the body, and the headings that the contents leave out."""

import asyncio

from nodes.toc_parser.document import outline_of, toolkit_for
from nodes.toc_parser.journal import Journal, journaled
from nodes.toc_parser.state import NO_TOC_FOUND, TocState
from tools.core.progress import Progress


@journaled
async def locate(state: TocState, journal: Journal) -> TocState:
    job = state["job"]
    journal.progress(Progress(f"Cutting {job['source']} into sections"))
    outline = await asyncio.to_thread(outline_of, state)
    unlocated = [" > ".join(entry.path) for entry in outline.missing]
    journal.log(f"Headings found in the body: {len(outline.headings)}. Entries not found: {len(unlocated)}.")
    if not outline.headings and not job["index"]:
        # An unread scan is the likeliest cause, and the reader has named its pages.
        for warning in await asyncio.to_thread(lambda: toolkit_for(job).read().warnings):
            journal.warn(warning)
        return {"unlocated": unlocated, "error": NO_TOC_FOUND}
    return {"unlocated": unlocated}
