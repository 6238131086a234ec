"""A search result as the command, HTTP and LangChain give it out."""

from pydantic import BaseModel

from tools.document.evidence import SearchResult
from tools.retrieval.hybrid import Found


class Hit(BaseModel):
    chunk_id: str
    doc_id: str
    source: str
    issuer: str = ""
    doc_title: str = ""
    record_id: str | None
    path: list[str]
    page: int | None
    page_end: int | None
    category: str
    caption: str
    text: str
    score: float | None
    similarity: float | None
    search_type: str | None
    doubt: str = ""


_SHARED = Hit.model_fields.keys() & SearchResult.model_fields.keys()


class Hits(BaseModel):
    hits: list[Hit]
    warnings: list[str]


def hits_of(found: Found) -> Hits:
    return Hits(hits=[hit_of(result) for result in found.hits], warnings=found.warnings)


def hit_of(result: SearchResult) -> Hit:
    return Hit(text=result.content, **{name: getattr(result, name) for name in _SHARED})
