"""What `gakju mcp` offers a desktop assistant. Each docstring is what the assistant reads about its tool."""

import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from gakju.api import aask, asearch
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError, NotFoundError
from tools.document.filters import SearchFilter
from tools.document.model import Section, SectionKind
from tools.document.scope import Clarification, ReportedScope
from tools.domain.contracts import core_name
from tools.retrieval.hits import Hits
from tools.store.documents import find_document, summarize_collection
from tools.store.sections import load_sections
from tools.text.names import letters
from tools.text.numbering.headings import split_title

MAX_MATCHES = 10


class Source(BaseModel):
    n: int
    doc_id: str
    issuer: str
    doc_title: str
    path: list[str]
    page: int | None
    quote: str


class CitedAnswer(BaseModel):
    status: str = Field(description="answered, partial or no_answer.")
    mode: str = Field(description="llm: written by a model. extractive: the deciding provisions, quoted.")
    final_answer: str
    citations: list[Source]
    scope: ReportedScope | None
    not_held: list[str] = Field(
        description="Riders that the answer rests on and the customer lacks. They give no cover."
    )
    clarification: Clarification | None = Field(
        description="Set when the products differ. Put it to the user, and ask again with their choice's sources."
    )
    warnings: list[str]


class SectionText(BaseModel):
    path: list[str]
    kind: SectionKind
    page_start: int | None
    page_end: int | None
    text: str
    subsections: list[str]


class Sections(BaseModel):
    sections: list[SectionText]


class Listed(BaseModel):
    doc_id: str
    title: str
    issuer: str
    aliases: list[str]
    product_id: str = Field(description="The same for the editions of one product.")
    effective_date: datetime.date | None
    page_count: int


class Documents(BaseModel):
    documents: list[Listed]


async def ask(query: str, collection: str = DEFAULT_COLLECTION, filter: SearchFilter | None = None) -> CitedAnswer:
    """Answer a question from the stored documents, with the article, page and words behind each sentence.

    Name the insurer or product in the query. Give the contract's date and the customer's riders, where they are known,
    as `as_of` and `holds` in the filter.
    """
    output = await aask(query, collection=collection, filter=filter)
    if output["status"] == "error":
        raise InputError(output["error"])
    return CitedAnswer.model_validate(output)


async def search(
    query: Annotated[str, Field(description="Leave it out to list what `filter` matches, in reading order.")] = "",
    k: Annotated[int, Field(ge=1, le=50)] = 5,
    collection: str = DEFAULT_COLLECTION,
    filter: SearchFilter | None = None,
) -> Hits:
    """The k passages of the stored documents that best match a query. Use the documents' own language."""
    if not query.strip() and filter is None:
        raise InputError("Give a query, a filter or both.")
    return await asearch(query, collection=collection, filter=filter, k=k)


def read_section(
    doc_id: str,
    path: Annotated[list[str], Field(description='A hit\'s `path`, or enough of it: ["휴대품손해", "제3조"].')],
    collection: str = DEFAULT_COLLECTION,
) -> Sections:
    """The whole text of an article or section, and the titles under it. An empty path gives the outermost ones."""
    document = find_document(doc_id, collection=collection)
    sections = load_sections(document.id)
    if not sections:
        raise NotFoundError(f"{doc_id} has no sections. Use `search`.")
    found = _matching(sections, path) if path else [section for section in sections if len(section.path) == 1]
    if not found:
        raise NotFoundError(f"{doc_id} has no section {' > '.join(path)!r}. An empty path lists the outermost ones.")
    if path and len(found) > MAX_MATCHES:
        raise InputError(f"{len(found)} sections of {doc_id} fit that path. Put the rider's or chapter's name first.")
    return Sections(
        sections=[
            SectionText(
                path=list(section.path),
                kind=section.kind,
                page_start=section.page_start if document.page_count else None,
                page_end=section.page_end if document.page_count else None,
                text=section.text if path else "",
                subsections=[child.title for child in sections if child.path[:-1] == section.path],
            )
            for section in found
        ]
    )


def list_documents(collection: str = DEFAULT_COLLECTION) -> Documents:
    """The stored documents. The user adds more with `gakju ingest`."""
    stored = summarize_collection(collection).documents
    return Documents(documents=[Listed.model_validate(document, from_attributes=True) for document in stored])


def _matching(sections: list[Section], names: list[str]) -> list[Section]:
    """The last name is the section's own; the others are any of the headings above it."""
    if exact := [section for section in sections if list(section.path) == names]:
        return exact
    *outer, own = names
    return [
        section
        for section in sections
        if _is_called(section.title, own)
        and all(any(_is_called(above, name) for above in section.path[:-1]) for name in outer)
    ]


def _is_called(heading: str, name: str) -> bool:
    if split_title(name)[0]:  # 제3조 is not 제3조의2
        return letters(name) in (letters(split_title(heading)[0]), letters(heading))
    return letters(name) in letters(heading) or core_name(name) == core_name(heading)
