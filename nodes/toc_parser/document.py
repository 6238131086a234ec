"""The job's file and its sections. State holds only references, so these are cached, or made again on another worker.

These functions block, so steps call them in a thread.
"""

from functools import partial

from nodes.toc_parser.handover import handed_over
from nodes.toc_parser.state import Job, TocState
from tools.core.cache import BoundedCache
from tools.core.settings import get_settings
from tools.document.blocks import Content
from tools.document.model import SourceFile
from tools.readers.pdf.blocks import content_of
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.headings.outline import Outline, locate
from tools.readers.registry import read_content
from tools.structure.export import SectionRecord, record_of
from tools.structure.tree.contracts import Tree
from tools.structure.tree.sections import build_tree
from tools.toolkit.interface import Toolkit
from tools.toolkit.local import CACHED_PAGES, LocalToolkit, read_pdfs
from tools.toolkit.sources import find_pdf

SECTIONS_A_PAGE = 5  # to weigh a document that has no pages

_outlines = BoundedCache[tuple[Outline, int]](CACHED_PAGES, lambda outline_and_pages: outline_and_pages[1])
_cuts = BoundedCache[tuple[Content, Tree]](
    CACHED_PAGES, lambda cut: len(cut[0].page_labels) or len(cut[1].sections) // SECTIONS_A_PAGE + 1
)


def toolkit_for(job: Job) -> Toolkit:
    """The MCP server's tools if MCP_BASE is set, else local ones. A handed-over file is always read locally."""
    if get_settings().mcp_base and not handed_over.get():
        from tools.toolkit.remote import RemoteToolkit

        return RemoteToolkit(job["name"], job["collection"], job["fingerprint"])
    return _local_toolkit(job)


def file_of(job: Job) -> SourceFile:
    return _local_toolkit(job).file()


def outline_of(state: TocState) -> Outline:
    def find_headings() -> tuple[Outline, int]:
        pdf = toolkit_for(state["job"]).read()
        return locate(pdf, toc_pages=state["toc_pages"], entries=_entries(state)), len(pdf.pages)

    return _outlines.get_or_make(_key(state), find_headings)[0]


def parsed_of(state: TocState) -> tuple[Content, Tree]:
    def cut() -> tuple[Content, Tree]:
        job = state["job"]
        if state["total_pages"] is None:
            content = read_content(file_of(job))
        else:
            content = content_of(toolkit_for(job).read(), outline_of(state))
        return content, build_tree(content)

    return _cuts.get_or_make(_key(state), cut)


def records_of(state: TocState) -> list[SectionRecord]:
    return [record_of(each, has_pages=state["total_pages"] is not None) for each in parsed_of(state)[1].sections]


def release(state: TocState) -> None:
    read_pdfs.drop(state["job"]["fingerprint"])
    _outlines.drop(_key(state))
    _cuts.drop(_key(state))


def _local_toolkit(job: Job) -> LocalToolkit:
    if handover := handed_over.get():
        return LocalToolkit(lambda: handover.file, job["fingerprint"], handover.out)
    return LocalToolkit(partial(find_pdf, job["name"], collection=job["collection"]), job["fingerprint"])


def _entries(state: TocState) -> tuple[Entry, ...]:
    parsed = state["toc_parsed"]
    return tuple(Entry(**entry) for entry in parsed["entries"]) if parsed else ()


def _key(state: TocState) -> tuple[str, tuple[int, ...], tuple[Entry, ...]]:
    return state["job"]["fingerprint"], tuple(state["toc_pages"]), _entries(state)
