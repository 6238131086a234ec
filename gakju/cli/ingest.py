"""`gakju ingest`."""

from pathlib import Path
from typing import Annotated

import typer

from gakju.cli.app import CollectionOption, EngineOption, JsonOption, app
from gakju.cli.output import print_error, print_json, showing_progress, stdout, warn
from tools.core.defaults import DEFAULT_COLLECTION


@app.command()
def ingest(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", readable=False, help="PDF, office, web, text or JSON files, and folders."),
    ],
    collection: CollectionOption = DEFAULT_COLLECTION,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a document of the same name that came from somewhere else.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Read unchanged files again.")] = False,
    first_page: Annotated[
        int | None,
        typer.Option(
            min=0, max=1, metavar="0|1", help="The number that records give to a first page. Default: detect."
        ),
    ] = None,
    enrich: Annotated[
        bool, typer.Option("--enrich", help="Have the model translate passages and describe tables and figures.")
    ] = False,
    extract_relations: Annotated[
        bool, typer.Option("--extract-relations", help="Have the model add relations to the knowledge graph.")
    ] = False,
    engine: EngineOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Make files and folders searchable. A file that has not changed is not read again."""
    import asyncio

    from graphs import calls

    with showing_progress() as progress:
        report = asyncio.run(
            calls.ingest(
                paths,
                collection=collection,
                replace=replace,
                force=force,
                first_page=first_page,
                enrich=enrich,
                extract_relations=extract_relations,
                engine=engine,
                progress=progress,
            )
        )
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        for file in report.files:
            if file.source:
                stdout.print(f"{file.status:9}  {file.source}  (passages: {file.passages:,})", soft_wrap=True)
    for warning in report.warnings:
        warn(warning)
    for error in report.errors:
        print_error(error)
    if report.errors:
        raise typer.Exit(1)
