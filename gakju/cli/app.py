"""The command's root, and the options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer(
    help="Ask long Korean and English documents, and get the article, page and words behind each sentence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

CollectionOption = Annotated[str, typer.Option("--collection", metavar="NAME", help="The collection to use.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON on stdout.")]
BatchOption = Annotated[
    Path | None,
    typer.Option("--batch", metavar="FILE.jsonl", help='Lines of {"id", "query", "sources"?}; prints a line for each.'),
]
EngineOption = Annotated[
    Literal["auto", "llm", "layout"], typer.Option(help="Who reads a PDF's contents; auto is the model if one is set.")
]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gakju {version('gakju')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass
