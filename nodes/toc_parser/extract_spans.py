"""Take the lines of the contents pages, with their fonts, for the model to read."""

import asyncio
from dataclasses import asdict

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import TocState


async def extract_spans(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job, pages = state["job"], state["toc_pages"]
    if job["engine"] == "layout" or not pages:  # the layout engine works on the pages themselves
        return {}
    spans = await asyncio.to_thread(lambda: toolkit_for(job).parse_layout_spans(pages))
    journal.log(f"The contents have {len(spans)} lines.")
    return {**journal.as_state(), "toc_spans": [asdict(span) for span in spans]}
