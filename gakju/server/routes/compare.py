"""Points by products."""

import asyncio
from base64 import b64encode
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import BaseModel, ConfigDict, Field

from gakju.server.replies import BODY_ONLY
from graphs import comparison
from tools.answer.compare.grid import Grid
from tools.answer.compare.sheets import CSV_MEDIA_TYPE, csv_of, xlsx_of
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.notices import Coded, codes_of
from tools.store.keys import count_question
from tools.text.workbooks import XLSX_MEDIA_TYPE

SHEETS = {"xlsx": (xlsx_of, XLSX_MEDIA_TYPE), "csv": (csv_of, CSV_MEDIA_TYPE)}

router = APIRouter(dependencies=BODY_ONLY)


class Points(BaseModel):
    model_config = ConfigDict(extra="forbid")

    points: list[str] = Field(description="Each is a question or a few words.")
    sources: list[str] = Field(description="Stored documents, by `source` or `doc_id`.")
    collection: str | None = None
    format: Literal["json", "xlsx", "csv"] = "json"
    with_files: bool = Field(default=False, description="With JSON, also the same table as XLSX and CSV.")


class CodedGrid(Grid):
    codes: dict[str, Coded] = Field(description="Of the warnings, for a client that has words of its own.")
    files: dict[str, str] = Field(description="`xlsx` and `csv` in base64, if they were asked for.")


@router.post(
    "/compare", response_model=CodedGrid, responses={200: {"content": {XLSX_MEDIA_TYPE: {}, CSV_MEDIA_TYPE: {}}}}
)
async def compare(body: Points) -> Grid | Response:
    """A citation or "not found" in each cell. Each point counts as one of its user's questions."""
    for _ in comparison.checked_points(body.points):
        await asyncio.to_thread(count_question)
    grid = await comparison.compare(body.points, body.sources, collection=body.collection or DEFAULT_COLLECTION)
    if body.format == "json":
        files = await asyncio.to_thread(_files_of, grid) if body.with_files else {}
        return CodedGrid(**dict(grid), codes=codes_of(grid.warnings), files=files)
    write, media_type = SHEETS[body.format]
    headers = {"Content-Disposition": f'attachment; filename="comparison.{body.format}"'}
    return Response(await asyncio.to_thread(write, grid), media_type=media_type, headers=headers)


def _files_of(grid: Grid) -> dict[str, str]:
    return {ending: b64encode(write(grid)).decode() for ending, (write, _) in SHEETS.items()}
