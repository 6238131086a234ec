"""Find each entry's heading in the body, and the headings that the contents leave out."""

import asyncio
from collections.abc import Sequence

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import outline_of, toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import NO_TOC_FOUND, TocState
from tools.core.notices import Notice
from tools.core.progress import Progress
from tools.readers.pdf.contents.entries import Entry

MOST_ENTRIES_NAMED = 5


async def locate(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    journal.progress(Progress(Notice.CUTTING.format(name=job["source"])))
    outline = await asyncio.to_thread(outline_of, state)
    unlocated = [" > ".join(entry.path) for entry in outline.missing]
    journal.log(f"Headings found in the body: {len(outline.headings)}. Entries not found: {len(unlocated)}.")
    if unlocated and not job["index"]:  # their text is searched all the same, so an ingest has nothing to tell
        journal.warn(_not_found(outline.missing, job["source"]))
    if not outline.headings and not job["index"]:
        # An unread scan is the likeliest cause, and the reader has named its pages.
        for warning in await asyncio.to_thread(lambda: toolkit_for(job).read().warnings):
            journal.warn(warning)
        return journal.as_state() | {"unlocated": unlocated, "error": NO_TOC_FOUND}
    return journal.as_state() | {"unlocated": unlocated}


def _not_found(entries: Sequence[Entry], source: str) -> str:
    titles = [entry.title for entry in entries[:MOST_ENTRIES_NAMED]]
    rest = [f"and {len(entries) - len(titles)} more"] * (len(entries) > len(titles))
    named = "; ".join(titles + rest)
    return f"Listed in the contents but not found as a heading in {source}, so not made a section: {named}"
