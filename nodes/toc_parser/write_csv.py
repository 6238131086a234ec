"""Write the CSV and the section files. A server keeps nothing on its disk, and returns the CSV's text."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.document import records_of, toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.state import TocState
from tools.structure.export import csv_text


async def write_csv(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    records = await asyncio.to_thread(records_of, state)
    path = await asyncio.to_thread(lambda: toolkit_for(job).write_csv(job["doc_id"], records))
    if path is None:
        return journal.as_state() | {"csv": await asyncio.to_thread(csv_text, job["doc_id"], records)}
    journal.log(f"Wrote {path}.")
    return journal.as_state() | {"csv_path": path}
