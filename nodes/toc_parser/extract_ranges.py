"""Cut the text at the headings."""

import asyncio

from nodes.toc_parser.document import parsed_of
from nodes.toc_parser.state import TocState
from nodes.toc_parser.step import Run, step


@step
async def extract_ranges(state: TocState, run: Run) -> TocState:
    parsed = await asyncio.to_thread(parsed_of, state)
    for warning in parsed.warnings:
        run.warn(warning)
    run.log(f"Sections cut: {len(parsed.sections)}.")
    return {"job_status": "extracted"}
