"""What differs between two stored documents."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.notices import Coded, codes_of
from tools.retrieval.differences import DocumentDifference, diff_stored
from tools.store.documents import find_document
from tools.structure.diff.table import old_and_new_table
from tools.text.workbooks import XLSX_MEDIA_TYPE

router = APIRouter()


class CodedDifference(DocumentDifference):
    codes: dict[str, Coded] = Field(description="Of the warnings, for a client that has words of its own.")


@router.get("/diff", response_model=CodedDifference, responses={200: {"content": {XLSX_MEDIA_TYPE: {}}}})
def diff(
    old: str,
    new: str,
    collection: str = DEFAULT_COLLECTION,
    format: Annotated[Literal["json", "xlsx"], Query(description="xlsx: an old and new table.")] = "json",
) -> DocumentDifference | Response:
    """Changed amounts, periods and exclusions come first."""
    before, after = (find_document(name, collection=collection) for name in (old, new))
    difference = diff_stored(before, after)
    if format == "json":
        return CodedDifference(**dict(difference), codes=codes_of(difference.warnings))
    table = old_and_new_table(difference, difference.old.name, difference.new.name)
    name = quote(f"{before.doc_id}_{after.doc_id}_diff.xlsx", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(table, media_type=XLSX_MEDIA_TYPE, headers=headers)
