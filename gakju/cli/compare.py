"""`gakju compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, showing_progress, stdout, warn, write_file
from tools.core.defaults import DEFAULT_COLLECTION

if TYPE_CHECKING:
    from tools.answer.compare.grid import Grid


@app.command()
def compare(
    points: Annotated[list[str], typer.Argument(metavar="POINT", help="A question or a few words, in quotes.")],
    source: Annotated[list[str], typer.Option("--source", metavar="NAME", help="A stored document. Give two or more.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE.xlsx|.csv", help="Also write the table to a file.")] = None,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Compare products point by point, with a citation or "not found" in each cell."""
    if len(set(source)) < 2:
        raise typer.BadParameter("Give two or more different documents.", param_hint="--source")
    if out and out.suffix.lower() not in (".xlsx", ".csv"):
        raise typer.BadParameter("Give a name that ends in .xlsx or .csv.", param_hint="--out")
    if out and not out.parent.is_dir():
        raise typer.BadParameter(f"There is no folder {out.parent}.", param_hint="--out")
    from gakju import api

    start_database()
    with showing_progress() as progress:
        grid = api.compare(points, source, collection=collection, progress=progress)
    for warning in grid.warnings:
        warn(warning)
    if as_json:
        print_json(grid.model_dump(mode="json"))
    else:
        _show(grid)
    if out:
        _write(grid, out)


def _show(grid: "Grid") -> None:
    """Point after point, since a terminal is too narrow for a column of clauses for each product."""
    from tools.answer.compare.sheets import heading_of, runs_of

    for row in grid.rows:
        stdout.print(row.point, style="bold", soft_wrap=True)
        for column, cell in zip(grid.documents, row.cells, strict=True):
            text = "".join(run.text for run in runs_of(cell, row.point)).replace("\n", "\n    ")
            stdout.print(f"  {heading_of(column)}", style="cyan", soft_wrap=True)
            stdout.print(f"    {text}", style=None if cell.status == "found" else "yellow", soft_wrap=True)
        stdout.print(f"  {row.verdict}\n" if row.verdict else "", style="bold", soft_wrap=True)


def _write(grid: "Grid", out: Path) -> None:
    from tools.answer.compare.sheets import csv_of, xlsx_of

    write_file(out, xlsx_of(grid) if out.suffix.lower() == ".xlsx" else csv_of(grid))
