"""The MCP server of `gakju mcp`: toc_parser's four tools, and those of `mcp_tools` for assistants."""

import asyncio
from collections.abc import Callable
from functools import partial, wraps
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import ToolAnnotations
from pydantic import Field, ValidationError
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gakju import mcp_tools
from gakju.server.access import Refusal, identify, needs_token
from gakju.server.replies import error_response, failure_response
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, InputError
from tools.core.users import User, acting_as, require_collection, require_role
from tools.core.validation import first_problem
from tools.store.keys import count_question
from tools.structure.export import SectionRecord, check_folder_name, write_sections
from tools.toolkit import interface
from tools.toolkit.interface import DocumentInfo, Pages, PageText, Spans, Written
from tools.toolkit.local import LocalToolkit, pick_pages
from tools.toolkit.sources import find_pdf

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 100_000_000  # fs_write_csv carries a whole document's text
READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
UNDOTTED = {dotted: tool for tool, dotted in interface.DOTTED.items()}
QUESTIONS = (mcp_tools.ask, mcp_tools.search)
INSTRUCTIONS = (
    "gakju answers questions about the user's long Korean and English documents, such as insurance policies. "
    "Use `ask` for a cited answer, `search` for passages, and `read_section` for a whole article. "
    "Pass on the article and page of whatever you quote, and say so when the documents do not answer."
)

DocId = Annotated[str, Field(description="A stored document, or a PDF's name under GAKJU_DOCS_DIR.")]
PageNumbers = Annotated[list[int], Field(min_length=1, description="Physical pages, from 1.")]
Fingerprint = Annotated[str | None, Field(description="From pdf_get_info. Keeps several calls on one version.")]


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """Takes the dotted names too, and refuses an argument in one line, not with pydantic's whole report."""
        try:
            return await super().call_tool(UNDOTTED.get(name, name), arguments, context)
        except ToolError as error:
            cause = error.__cause__
            if isinstance(error, UnexpectedToolError) or not isinstance(cause, ValidationError):
                raise
            raise ToolError(f"Error executing tool {name}: {first_problem(cause)}. Correct that argument.") from cause


def _reporting(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK hides the text of any error but its own."""

    @wraps(tool)
    async def reporting(**arguments: Any) -> Any:
        try:
            if tool in QUESTIONS:
                await asyncio.to_thread(count_question)
            return await (tool(**arguments) if iscoroutinefunction(tool) else asyncio.to_thread(tool, **arguments))
        except GakjuError as error:
            raise ToolError(str(error)) from error

    return reporting


def _toolkit(doc_id: str, collection: str, fingerprint: str | None) -> LocalToolkit:
    require_collection(collection)  # a fingerprint may find the PDF in the cache
    return LocalToolkit(partial(find_pdf, doc_id, collection=collection), fingerprint)


def get_info(doc_id: DocId, collection: str = DEFAULT_COLLECTION, fingerprint: Fingerprint = None) -> DocumentInfo:
    """A PDF's page count, title and bookmarks."""
    return _toolkit(doc_id, collection, fingerprint).get_info()


def read(
    doc_id: DocId,
    pages: PageNumbers,
    with_layout: Annotated[bool, Field(description="Add each line's position and style. Large.")] = False,
    collection: str = DEFAULT_COLLECTION,
    fingerprint: Fingerprint = None,
) -> Pages:
    """The text of some pages of a PDF in reading order, without running headers and footers."""
    pdf = _toolkit(doc_id, collection, fingerprint).read()
    texts = [
        PageText(page=page.number, page_label=page.label, text=page.text, layout=page if with_layout else None)
        for page in pick_pages(pdf, pages)
    ]
    return Pages(pages=texts, warnings=list(pdf.warnings))


def parse_layout_spans(
    doc_id: DocId, pages: PageNumbers, collection: str = DEFAULT_COLLECTION, fingerprint: Fingerprint = None
) -> Spans:
    """The lines of some pages of a PDF, each with its font, size and weight."""
    return Spans(spans=_toolkit(doc_id, collection, fingerprint).parse_layout_spans(pages))


def build_server(out: Path) -> MCPServer:
    """`out` is the only folder that a client can write to."""

    def write_csv(doc_id: str, sections: list[SectionRecord], collection: str = DEFAULT_COLLECTION) -> Written:
        """Write a CSV of sections, and a text and a JSON file for each, in place of that document's earlier ones."""
        require_role("editor")
        require_collection(collection)
        folder = out / check_folder_name(collection)
        if folder.is_symlink():
            raise InputError(f"The folder of collection {collection!r} is a link. Remove it from the output folder.")
        return Written(csv_path=str(write_sections(folder, doc_id, sections)))

    server = _Server("gakju", instructions=INSTRUCTIONS, log_level="WARNING")
    readers: dict[str, Callable[..., Any]] = {
        "ask": mcp_tools.ask,
        "search": mcp_tools.search,
        "read_section": mcp_tools.read_section,
        "list_documents": mcp_tools.list_documents,
        interface.GET_INFO: get_info,
        interface.READ: read,
        interface.PARSE_LAYOUT_SPANS: parse_layout_spans,
    }
    for name, tool in readers.items():
        server.add_tool(_reporting(tool), name, annotations=READ_ONLY)
    server.add_tool(_reporting(write_csv), interface.WRITE_CSV, annotations=ToolAnnotations(idempotent_hint=True))
    return server


def http_app(server: MCPServer) -> ASGIApp:
    """Lets in whom the server does, and runs each call as that user. The SDK refuses a foreign Host or Origin."""
    app = server.streamable_http_app(
        host=LOOPBACK, json_response=True, stateless_http=True, max_request_body_size=MAX_REQUEST_BYTES
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        caller = await asyncio.to_thread(_caller, scope) if scope["type"] == "http" else None
        if isinstance(caller, Response):
            await caller(scope, receive, send)
            return
        with acting_as(caller):
            await app(scope, receive, send)

    return guarded


def _caller(scope: Scope) -> User | Response | None:
    """None where no token is needed, which makes it this machine's user, as over stdio."""
    try:
        found = identify(HTTPConnection(scope)) if needs_token() else None
    except GakjuError as error:
        return failure_response(error)
    return error_response(found.status, found.reason) if isinstance(found, Refusal) else found
