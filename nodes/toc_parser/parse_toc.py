"""Read the contents into entries, each with the headings above it."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.asker import Asker, fall_back, fits_with_a_retry, toc_model
from nodes.toc_parser.document import toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.prompts import PARSE_TOC, ContentsEntries, show_spans
from nodes.toc_parser.state import TocState
from tools.core.errors import ModelError
from tools.core.notices import Notice
from tools.core.progress import Progress
from tools.models import ChatModel
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.contents.layout_engine import find_contents_pages, read_entries
from tools.readers.pdf.pages import SpanLine

TOKENS_PER_ENTRY = 70
# So a reply stays near 4,000 tokens: within any model's limit and the default timeout.
LINES_PER_PART = 60


async def parse_toc(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job, pages = state["job"], state["toc_pages"]
    pdf = await asyncio.to_thread(lambda: toolkit_for(job).read())
    entries: list[Entry] = []
    if job["engine"] == "llm":
        try:
            entries, pages = await _ask_model([SpanLine(**span) for span in state["toc_spans"]], pdf.name, journal)
        except ModelError as error:
            if not job["may_fall_back"]:
                return journal.as_state() | {"toc_parsed": {"status": 500, "entries": []}, "error": str(error)}
            job = fall_back(job, error, journal)
            pages = await asyncio.to_thread(find_contents_pages, pdf)
    if job["engine"] == "layout" or not entries:  # with no contents pages, good bookmarks serve both engines
        entries = await asyncio.to_thread(read_entries, pdf, pages)
    journal.log(f"Entries listed: {len(entries)}.")
    return journal.as_state() | {
        "job": job,
        "job_status": "parsed",
        "toc_pages": pages,
        "toc_spans": [],
        "toc_parsed": {"status": 200 if entries else 404, "entries": [asdict(entry) for entry in entries]},
    }


async def _ask_model(spans: list[SpanLine], name: str, journal: Journal) -> tuple[list[Entry], list[int]]:
    """The entries, and the pages that held any. Parts go in turn, because each needs the headings still open."""
    parts = await asyncio.to_thread(_parts_that_fit, spans, toc_model(journal.context))
    task = Notice.READING_CONTENTS.format(name=name)
    asker = Asker(journal, ContentsEntries, PARSE_TOC, Progress(task, 0, len(parts)))
    entries: list[Entry] = []
    pages: set[int] = set()
    for part in parts:
        previous = entries[-1] if entries else None
        [reply] = await asker.ask_all([(show_spans(part, previous), _check)])
        if listed := _entries_of(reply):
            entries += listed[1:] if listed[0] == previous else listed
            pages.update(span.page for span in part)
        else:
            journal.log(f"The model found no entries in {len(part)} lines from page {part[0].page}.")
    return entries, sorted(pages)


def _parts_that_fit(spans: Sequence[SpanLine], model: ChatModel) -> list[Sequence[SpanLine]]:
    """The longest parts that leave room in the model's context for their entries, and for the entry before."""

    def fits(part: Sequence[SpanLine]) -> bool:
        entries = TOKENS_PER_ENTRY * (len(part) + 2)
        return fits_with_a_retry(model, ContentsEntries, PARSE_TOC, show_spans(part, None), entries)

    lines = next((n for n in range(LINES_PER_PART, 1, -2) if all(map(fits, split_contents(spans, n)))), 1)
    return list(split_contents(spans, lines))


def split_contents(spans: Sequence[SpanLine], lines: int = LINES_PER_PART) -> Iterator[Sequence[SpanLine]]:
    """Parts of at most that many lines that never span a gap in the pages."""
    start = 0
    while start < len(spans):
        last = min(start + lines, len(spans))
        end = next((n for n in range(start + 1, last) if spans[n].page > spans[n - 1].page + 1), last)
        if end == last < len(spans):
            # After a page number if there is one near, so that a wrapped title stays whole.
            late = range(last, start + lines // 2, -1)
            end = next((n for n in late if spans[n - 1].text.rstrip(" |")[-1:].isdecimal()), last)
        yield spans[start:end]
        start = end


def _entries_of(reply: ContentsEntries) -> list[Entry]:
    entries = (Entry(**{name: " ".join(text.split()) for name, text in listed}) for listed in reply.entries)
    return [entry for entry in entries if entry.path]


def _check(reply: ContentsEntries) -> str | None:
    if reply.status == 500:
        return "It said that it could not read the lines (status 500)."
    if (reply.status == 200) != bool(_entries_of(reply)):
        return f"Its status {reply.status} did not match its {len(_entries_of(reply))} entries."
    return None
