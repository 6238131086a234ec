"""Read the pages, and decide which of them are contents."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from langgraph.runtime import Runtime

from nodes.context import Context
from nodes.toc_parser.asker import Asker, fall_back, fits_with_a_retry, toc_model
from nodes.toc_parser.document import toolkit_for
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.prompts import DETECT_TOC, ContentsPages, show_window
from nodes.toc_parser.state import TocState
from tools.core.errors import BadReplyError, ModelError
from tools.core.notices import Notice
from tools.core.progress import Progress
from tools.models import ChatModel
from tools.readers.pdf.contents.layout_engine import find_contents_pages
from tools.readers.pdf.pages import Page, Pdf

MIN_CONFIDENCE = 0.5
# Contents pages are left out of the sections, so a model that agrees to everything would empty the document.
MAX_CONTENTS_SHARE = 0.5


async def detect_toc(state: TocState, runtime: Runtime[Context]) -> TocState:
    journal = Journal(state, runtime)
    job = state["job"]
    pdf = await asyncio.to_thread(lambda: toolkit_for(job).read(journal.progress))
    pages: list[int] = []
    if job["engine"] == "llm":
        try:
            pages = await _ask_model(pdf, job["window_size"], journal)
        except ModelError as error:
            if not job["may_fall_back"]:
                return journal.as_state() | {"error": f"{error} The layout engine needs no model."}
            job = fall_back(job, error, journal)
    if job["engine"] == "layout":
        pages = await asyncio.to_thread(find_contents_pages, pdf)
    journal.log(f"Contents pages: {', '.join(map(str, pages)) or 'none'}.")
    return journal.as_state() | {"job": job, "job_status": "detected", "toc_pages": pages}


async def _ask_model(pdf: Pdf, window_size: int, journal: Journal) -> list[int]:
    model = toc_model(journal.context)
    whole = [pdf.pages[start : start + window_size] for start in range(0, len(pdf.pages), window_size)]
    windows = await asyncio.to_thread(lambda: [part for window in whole for part in _fitted(window, model)])
    windows = [window for window in windows if any(page.lines for page in window)]
    task = Notice.FINDING_CONTENTS.format(name=pdf.name)
    asker = Asker(journal, ContentsPages, DETECT_TOC, Progress(task, 0, len(windows)))
    questions = await asyncio.to_thread(lambda: [(show_window(w), partial(_check, w)) for w in windows])
    found: set[int] = set()
    for reply in await asker.ask_all(questions):
        if reply.toc_pages:
            sure = reply.confidence >= MIN_CONFIDENCE
            found.update(reply.toc_pages if sure else ())
            verdict = "are contents" if sure else "are too doubtful to count as contents"
            journal.log(f"Pages {reply.toc_pages} {verdict} (confidence {reply.confidence:.2f}): {reply.reason}")
    if len(found) > max(1, MAX_CONTENTS_SHARE * len(pdf.pages)):
        raise BadReplyError(f"It took {len(found)} of {len(pdf.pages)} pages for contents. Choose another TOC_MODEL.")
    return sorted(found)


def _fitted(window: Sequence[Page], model: ChatModel) -> Iterator[Sequence[Page]]:
    """The window, halved until each part fits in the model's context."""
    if len(window) == 1 or fits_with_a_retry(model, ContentsPages, DETECT_TOC, show_window(window)):
        yield window
    else:
        yield from _fitted(window[: len(window) // 2], model)
        yield from _fitted(window[len(window) // 2 :], model)


def _check(window: Sequence[Page], reply: ContentsPages) -> str | None:
    if unseen := set(reply.toc_pages) - {page.number for page in window}:
        return f"It named page {min(unseen)}, but was shown pages {window[0].number} to {window[-1].number}."
    if not 0 <= reply.confidence <= 1:
        return "Its confidence was not between 0 and 1."
    return None
