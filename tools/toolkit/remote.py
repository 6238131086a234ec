"""The tools, called on the `gakju mcp --http` server at MCP_BASE. Only that server opens the PDF."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel, ValidationError

from tools.core.errors import GakjuError, InputError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.readers.pdf.pages import Page, Pdf, SpanLine
from tools.structure.export import SectionRecord
from tools.toolkit.interface import (
    DOTTED,
    GET_INFO,
    PARSE_LAYOUT_SPANS,
    READ,
    WRITE_CSV,
    DocumentInfo,
    Pages,
    Spans,
    Written,
)
from tools.toolkit.local import read_pdfs

Reply = TypeVar("Reply", bound=BaseModel)
Result = TypeVar("Result")

PAGES_PER_CALL = 50
QUICK_SECONDS = 10
TOOL_SECONDS = 1800  # the first call reads the whole PDF, with OCR if need be


@dataclass(frozen=True)
class RemoteToolkit:
    doc_id: str
    collection: str
    fingerprint: str | None = None

    def get_info(self) -> DocumentInfo:
        return self._call(GET_INFO, DocumentInfo)

    def read(self, progress: OnProgress = ignore_progress) -> Pdf:
        def fetch() -> Pdf:
            info = self.get_info()
            if info.pdf is None:
                raise InputError(f"{info.source} has no pages. Name a PDF.")
            numbers = list(range(1, info.pdf.page_count + 1))
            pages: list[Page] = []
            warnings: list[str] = []
            for start in range(0, len(numbers), PAGES_PER_CALL):
                progress(Progress(f"Reading {info.source} over MCP", start, len(numbers)))
                reply = self._call(READ, Pages, pages=numbers[start : start + PAGES_PER_CALL], with_layout=True)
                pages += [page.layout for page in reply.pages if page.layout]
                warnings = reply.warnings
            progress(Progress(f"Reading {info.source} over MCP", len(numbers), len(numbers)))
            return Pdf(info.source, info.pdf, tuple(pages), tuple(warnings))

        return read_pdfs.get_or_make(self.fingerprint or self.get_info().fingerprint, fetch)

    def parse_layout_spans(self, pages: Sequence[int]) -> list[SpanLine]:
        return self._call(PARSE_LAYOUT_SPANS, Spans, pages=list(pages)).spans

    def write_csv(self, doc_id: str, sections: Sequence[SectionRecord]) -> str:
        arguments = {"doc_id": doc_id, "collection": self.collection, "sections": [s.model_dump() for s in sections]}
        return _call_tool(WRITE_CSV, arguments, Written).csv_path

    def _call(self, tool: str, reply: type[Reply], **arguments: Any) -> Reply:
        named = {"doc_id": self.doc_id, "collection": self.collection, "fingerprint": self.fingerprint}
        return _call_tool(tool, named | arguments, reply)


def check_server() -> None:
    """Raises unless MCP_BASE answers and has the four tools."""
    served = {tool.name for tool in _with_client(lambda client: client.list_tools(), QUICK_SECONDS).tools}
    if absent := [tool for tool, dotted in DOTTED.items() if served.isdisjoint({tool, dotted})]:
        raise GakjuError(f"MCP_BASE has no {min(absent)}. Point it at `gakju mcp --http`, or unset it.")


def _with_client(use: Callable[[Client], Awaitable[Result]], seconds: float) -> Result:
    settings = get_settings()
    base = (settings.mcp_base or "").rstrip("/")
    token = settings.gakju_api_token
    headers = {b"Authorization": f"Bearer {token.get_secret_value()}".encode()} if token else {}
    http = httpx2.AsyncClient(headers=headers, timeout=httpx2.Timeout(seconds, connect=QUICK_SECONDS))

    async def connect() -> Result:
        url = base if urlsplit(base).path else f"{base}/mcp"
        async with http, Client(streamable_http_client(url, http_client=http)) as client:
            return await use(client)

    try:
        return asyncio.run(connect())
    except Exception as error:
        raise GakjuError(
            f"MCP_BASE cannot be used ({_cause(error)}). "
            "Check that `gakju mcp --http` runs there with the same GAKJU_API_TOKEN, or unset MCP_BASE."
        ) from error


def _call_tool(tool: str, arguments: dict[str, Any], reply: type[Reply]) -> Reply:
    async def call(client: Client) -> tuple[str, CallToolResult]:
        served = {each.name for each in (await client.list_tools()).tools}  # the client would ask for them anyway
        name = tool if tool in served else DOTTED[tool]
        return name, await client.call_tool(name, arguments)

    name, result = _with_client(call, TOOL_SECONDS)
    if result.is_error:
        message = " ".join(part.text for part in result.content if isinstance(part, TextContent))
        raise InputError(" ".join(message.removeprefix(f"Error executing tool {name}: ").split()))
    try:
        return reply.model_validate(result.structured_content)
    except ValidationError:
        raise GakjuError(f"{tool} at MCP_BASE sent another format. Run the same gakju version on both sides.") from None


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return " ".join(str(error).split())[:120] or type(error).__name__
