"""Cut the text at the headings."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import parsed_of
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import TocState


async def extract_ranges(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    content, tree = await asyncio.to_thread(parsed_of, state)
    for warning in content.warnings:
        journal.warn(warning)
    if not tree.sections and not content.page_labels:
        return journal.as_state() | {"error": f"{content.name} holds no text. Check the file."}
    journal.log(f"Sections cut: {len(tree.sections)}.")
    return journal.as_state() | {"job_status": "extracted"}
