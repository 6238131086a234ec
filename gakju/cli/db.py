"""`gakju db`."""

from typing import Annotated

import typer

from gakju.cli.app import JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_error, print_json, showing_progress, stdout, warn

db = typer.Typer(help="See, stop and maintain the database.", no_args_is_help=True)
app.add_typer(db, name="db")


@db.command()
def status(
    start: Annotated[bool, typer.Option("--start", help="Start the private database if it is stopped.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Show where the database is and what it holds."""
    from dataclasses import asdict

    from tools.models import current_embedder
    from tools.store.database.status import database_status

    if start:
        start_database()
    found, embedder = database_status(), current_embedder()
    model = found.embedding_model
    if model and embedder and (problem := model.mismatch(embedder.name, embedder.dimensions)):
        warn(problem)
    if as_json:
        print_json(asdict(found))
        return
    if not found.running:
        stdout.print(f"Stopped: {found.label}. Any command that needs it starts it.", soft_wrap=True)
        return
    vectors = model and f"{model.name}, {model.width} wide; passages without: {found.passages_without_vectors:,}"
    rows = {
        "running": found.label,
        "versions": f"PostgreSQL {found.postgres_version}, pgvector {found.pgvector_version}",
        "schema": found.schema_version,
        "documents": f"{found.documents:,}",
        "passages": f"{found.passages:,}",
        "size": f"{(found.size_bytes or 0) / 2**20:,.0f} MB",
        "vectors": vectors or "none",
        "url": found.url,
        "programs": found.programs,
    }
    for label, value in rows.items():
        if value:
            stdout.print(f"{label:10} {value}", soft_wrap=True)


@db.command()
def stop(as_json: JsonOption = False) -> None:
    """Stop the private database. Its data stays."""
    from tools.store.database.status import stop_database

    stopped = stop_database()
    if as_json:
        print_json({"stopped": stopped})
    else:
        stdout.print("Stopped the private database." if stopped else "No private database is running.")


@db.command()
def reembed(
    force: Annotated[bool, typer.Option("--force", help="Embed everything again, even under the same name.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Give every passage a vector from the embedding model: after adding a key, a failure or a change of model."""
    import asyncio
    from dataclasses import asdict

    from tools.ingest import embeddings
    from tools.store.database.connection import open_database

    with showing_progress() as progress:
        open_database(progress)
        work = asyncio.run(embeddings.reembed(force=force, progress=progress))
    if as_json:
        print_json({"passages": work.done, "usage": asdict(work.usage)})
    elif not work.problem:
        stdout.print(f"Passages embedded: {work.done:,}" if work.done else "Every passage already has its vectors.")
    if work.problem:
        print_error(work.problem)
        raise typer.Exit(1)
