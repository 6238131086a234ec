"""Cut the text at the headings."""

import asyncio

from nodes.toc_parser.document import parsed_of
from nodes.toc_parser.journal import Journal, journaled
from nodes.toc_parser.state import TocState


@journaled
async def extract_ranges(state: TocState, journal: Journal) -> TocState:
    parsed = await asyncio.to_thread(parsed_of, state)
    for warning in parsed.warnings:
        journal.warn(warning)
    journal.log(f"Sections cut: {len(parsed.sections)}.")
    return {"job_status": "extracted"}
