"""Reading a stored document: its sections, its pages and its CSV."""

from itertools import groupby
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, Path, Query
from fastapi.responses import Response

from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError, NotFoundError, StaleError
from tools.document.edges import Predicate
from tools.document.geometry import Box
from tools.document.model import Section
from tools.readers.pdf.render import render_page
from tools.readers.registry import PAGED_ENDINGS
from tools.store.contracts import load_contracts, load_references
from tools.store.documents import StoredDocument, find_document, load_original, page_label
from tools.store.sections import load_section, load_sections
from tools.structure.export import csv_text, record_of

router = APIRouter(prefix="/docs/{doc_id}")


def named_document(
    doc_id: str,
    collection: str = DEFAULT_COLLECTION,
    version: Annotated[str, Query(description="A citation's. Any other file of this name is then refused.")] = "",
) -> StoredDocument:
    document = find_document(doc_id, collection=collection)
    if version and version != document.version:
        raise StaleError(f"{document.source} is no longer the file that was cited. Ask again to cite the present one.")
    return document


Named = Annotated[StoredDocument, Depends(named_document)]
Number = Annotated[int, Path(ge=1)]


@router.get("/sections")
def list_sections(document: Named, text: bool = False) -> dict[str, Any]:
    """In reading order, numbered from 1. Their text is left out unless it is asked for."""
    sections = [_described(document, n, section, text) for n, section in enumerate(load_sections(document.id), 1)]
    return {"doc_id": document.doc_id, "title": document.title, "version": document.version, "sections": sections}


@router.get("/riders")
def list_riders(document: Named) -> dict[str, Any]:
    """In reading order, each under the `name` that a filter's `holds` takes."""
    contracts = load_contracts(document.id)
    riders = [
        {
            "name": each.name,
            "adds_to": None if each.parent is None else contracts[each.parent].name,
            "section": each.sections.start + 1,
        }
        for each in contracts
        if each.is_rider and not each.is_part
    ]
    return {"doc_id": document.doc_id, "riders": riders}


@router.get("/sections/{n}")
def read_section(document: Named, n: Number) -> dict[str, Any]:
    """With its text, its place on the page, and the sections that its references lead to."""
    section = load_section(document.id, n - 1)
    return {
        **_described(document, n, section, with_text=True),
        "page_label": page_label(document, section.page_start),
        "boxes": [line.box for line in section.lines],
        "page_starts": _page_starts(section),
        "figures": section.pictures,
        "tables": section.tables,
        "links": [
            {
                "start": each.start,
                "end": each.end,
                "section": each.target + 1,
                "title": each.label,
                "predicate": each.predicate,
            }
            for each in load_references(document.id, n - 1)
            if each.target is not None and each.target != n - 1 and each.predicate != Predicate.INHERITS_FROM
        ],
    }


@router.get("/pages/{n}", response_class=Response, responses={200: {"content": {"image/png": {}}}})
def page_image(
    document: Named,
    n: Number,
    clip: Annotated[str | None, Query(description="x0,y0,x1,y1 in fractions of the page.")] = None,
    if_none_match: Annotated[str, Header()] = "",
) -> Response:
    if PurePosixPath(document.source).suffix.lower() not in PAGED_ENDINGS:
        raise NotFoundError(f"{document.source} is not a PDF, so it has no page images.")
    if n > document.page_count:
        raise NotFoundError(f"{document.source} has no page {n}. Its pages are 1 to {document.page_count}.")
    headers = {"ETag": f'"{document.content_hash.hex()}"', "Cache-Control": "private, no-cache"}
    if headers["ETag"] in if_none_match:
        return Response(status_code=304, headers=headers)
    picture = render_page(load_original(document).content, n, _box(n, clip) if clip else None)
    return Response(picture, media_type="image/png", headers=headers)


@router.get("/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def download_csv(document: Named) -> Response:
    records = [record_of(section, has_pages=bool(document.page_count)) for section in load_sections(document.id)]
    text = csv_text(document.doc_id, records)
    disposition = f"attachment; filename*=UTF-8''{quote(document.doc_id, safe='')}_parsed.csv"
    return Response(text, media_type="text/csv", headers={"Content-Disposition": disposition})


def _described(document: StoredDocument, n: int, section: Section, with_text: bool) -> dict[str, Any]:
    record = record_of(section, has_pages=bool(document.page_count))
    return {"n": n, **record.model_dump(exclude=None if with_text else {"text"})}


def _page_starts(section: Section) -> list[dict[str, int]]:
    """Where in its text each page begins."""
    by_page = groupby(section.lines, key=lambda line: line.box.page)
    return [{"page": page, "start": next(lines).start} for page, lines in by_page]


def _box(page: int, clip: str) -> Box:
    try:
        x0, y0, x1, y1 = map(float, clip.split(","))
        if 0 <= x0 < x1 <= 1 and 0 <= y0 < y1 <= 1:
            return Box(page, x0, y0, x1, y1)
    except ValueError:
        pass
    raise InputError("clip is not a box on the page. Give x0,y0,x1,y1 between 0 and 1, from the top left.")
