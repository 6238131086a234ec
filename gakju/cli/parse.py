"""`gakju parse`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import EngineOption, JsonOption, app
from gakju.cli.output import print_error, print_json, showing_progress, stdout, warn

if TYPE_CHECKING:
    from nodes.toc_parser.result import ParseResult

TREE_LINES = 40


@app.command()
def parse(
    file: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the CSV and the section files go.")] = Path("out"),
    engine: EngineOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Cut a document into its articles, and write a CSV and a file for each. Needs no database."""
    import asyncio

    from graphs import calls

    with showing_progress() as progress:
        result = asyncio.run(calls.parse(file, out=out, engine=engine, progress=progress))
    for warning in result.warnings:
        warn(warning)
    if as_json:
        print_json(result.model_dump(mode="json"))
    elif not result.error:
        _show(result)
    if result.error:
        print_error(result.logs[-1])
        raise typer.Exit(1)


def _show(result: "ParseResult") -> None:
    """As many levels of the tree as fit on a screen."""
    depths = [len(section.path) for section in result.sections]
    depth = max((d for d in set(depths) if sum(other <= d for other in depths) <= TREE_LINES), default=min(depths))
    shown = [section for section in result.sections if len(section.path) <= depth]
    for section in shown[:TREE_LINES]:
        stdout.print(f"{section.page_start or '':>5}  {'  ' * (len(section.path) - 1)}{section.title}", soft_wrap=True)
    if len(shown) > TREE_LINES:
        stdout.print(f"{'':5}  and {len(shown) - TREE_LINES} more at this depth")
    pages = f" from {result.total_pages} pages, by the {result.engine} engine" if result.total_pages else ""
    stdout.print(f"\n{len(result.sections)} sections{pages}: {result.csv_path}", soft_wrap=True)
