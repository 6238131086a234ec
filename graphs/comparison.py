"""Compare stored documents on several points, with a run of rag_workflow for each point."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphs.calls import Json, ask
from nodes.question import checked_question
from tools.answer.claims import Answer
from tools.answer.compare.grid import Column, Grid, GridCell, Row, cell_of, verdict_of
from tools.answer.scope.bounds import MOST_ROWS
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, InputError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.usage import Usage
from tools.store.documents import find_document

if TYPE_CHECKING:
    from nodes.context import Context  # it brings LangGraph, which `gakju.search` does without

MOST_POINTS = 20
CONCURRENT_POINTS = 4


async def compare(
    points: str | Sequence[str],
    sources: Sequence[str],
    *,
    collection: str = DEFAULT_COLLECTION,
    context: Context | None = None,
    progress: OnProgress = ignore_progress,
) -> Grid:
    """A row for each point and a cell for each of the stored documents that `sources` names."""
    asked = checked_points([points] if isinstance(points, str) else points)
    columns = await asyncio.to_thread(_columns, [sources] if isinstance(sources, str) else sources, collection)
    turns, outputs, done = asyncio.Semaphore(CONCURRENT_POINTS), list[Json](), list[str]()

    async def row(point: str) -> Row:
        async with turns:
            own = await _answers(point, [column.source for column in columns], collection, context)
        outputs.extend(output for output, _ in own)
        done.append(point)
        progress(Progress("Comparing", len(done), len(asked)))
        return _row(point, own, columns)

    progress(Progress("Comparing", 0, len(asked)))
    tasks = [asyncio.create_task(row(point)) for point in asked]
    try:
        rows = await asyncio.gather(*tasks)
    finally:
        for task in tasks:  # after a failure, the other points would only spend
            task.cancel()
    warnings = list(dict.fromkeys(warning for output in outputs for warning in output["warnings"]))
    usage = sum((Usage(**output["usage"]) for output in outputs), Usage())
    return Grid(documents=columns, rows=rows, warnings=warnings, usage=usage)


def checked_points(points: Sequence[str]) -> list[str]:
    """Each once, without blank lines, and with personal numbers masked."""
    given = list(dict.fromkeys(point.strip() for point in points if point.strip()))
    if not 1 <= len(given) <= MOST_POINTS:
        raise InputError(f"There are {len(given)} points. Give 1 to {MOST_POINTS}, such as '청약 철회 기간'.")
    if wordless := [point for point in given if not any(map(str.isalnum, point))]:
        raise InputError(
            f"The point {wordless[0][:40]!r} has no words. Write it as a question or a few words.",
            code="question_empty",
        )
    return [checked_question(point) for point in given]


def _columns(names: Sequence[str], collection: str) -> list[Column]:
    found = (find_document(name, collection=collection) for name in names) if len(names) <= MOST_ROWS else ()
    columns = {document.id: Column.model_validate(document.as_json()) for document in found}
    if len(columns) < 2:
        raise InputError(f"Name 2 to {MOST_ROWS} different documents to compare. `gakju docs list` shows them.")
    return list(columns.values())


async def _answers(
    point: str, sources: list[str], collection: str, context: Context | None
) -> list[tuple[Json, list[str]]]:
    """The outputs for one point, each with the sources that it speaks for.

    A run takes one edition of a product, and only the insurers that its question names. The rest are asked again.
    """
    answers = []
    while sources:
        output = await ask(point, collection=collection, filter={"sources": sources}, context=context)
        if output["error"]:
            raise GakjuError(output["error"])
        taken = [source for source in sources if source in (output["scope"] or {}).get("sources", ())]
        if not taken:
            raise InputError(
                f"The point {point[:40]!r} cannot be put to {sources[0]}. Leave names of insurers out.",
                code="point_names_insurer",
                point=point[:40],
            )
        answers.append((output, taken))
        sources = [source for source in sources if source not in taken]
    return answers


def _row(point: str, outputs: Sequence[tuple[Json, list[str]]], columns: Sequence[Column]) -> Row:
    cells: dict[str, GridCell] = {}
    for output, sources in outputs:
        answer = Answer.model_validate({**output, "markdown": output["final_answer"]})
        cells |= {source: cell_of(answer, source, is_alone=len(sources) == 1) for source in sources}
    return Row(
        point=point,
        mode="llm" if any(output["mode"] == "llm" for output, _ in outputs) else "extractive",
        cells=[cells[column.source] for column in columns],
        verdict=verdict_of(answer) if len(outputs) == 1 else None,
    )
