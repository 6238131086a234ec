"""Cut the text at the headings."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import parsed_of
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import TocState


async def extract_ranges(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    parsed = await asyncio.to_thread(parsed_of, state)
    for warning in parsed.warnings:
        journal.warn(warning)
    journal.log(f"Sections cut: {len(parsed.sections)}.")
    return journal.as_state() | {"job_status": "extracted"}
