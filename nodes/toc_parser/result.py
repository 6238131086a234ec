"""A finished job as Python callers get it. Importing this does not load LangGraph."""

from typing import Literal

from pydantic import BaseModel

from tools.core.usage import Usage
from tools.structure.export import SectionRecord


class ParseResult(BaseModel):
    """A failed job has `error`: "no_toc_found", or one line with the cause and the remedy."""

    doc_id: str
    job_status: Literal["completed", "failed"]
    engine: Literal["llm", "layout"] | None
    total_pages: int | None
    toc_pages: list[int]
    csv_path: str | None
    logs: list[str]
    warnings: list[str]
    unlocated: list[str]
    usage: Usage
    error: str | None
    sections: list[SectionRecord]
