"""`gakju ask` and `gakju chat`."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import BatchOption, CollectionOption, JsonOption, app
from gakju.cli.output import print_error, print_json, showing_progress, stderr, stdout, warn
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, InputError
from tools.core.progress import OnProgress, ignore_progress

if TYPE_CHECKING:
    from gakju.cli.batch import BatchLine
    from graphs.calls import Json
    from tools.document.filters import SearchFilter

CONCURRENT_QUESTIONS = 4

Files = Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Ingested if new, and asked alone.")]
Sources = Annotated[list[str] | None, typer.Option("--source", metavar="NAME", help="Ask this stored document.")]
Within = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Ask only this rider or section.")]
AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="The contract's date, which picks the edition.")]
Holds = Annotated[
    list[str] | None, typer.Option(metavar="RIDER", help="A rider that the customer has. Repeat for each.")
]
Thread = Annotated[str | None, typer.Option(metavar="ID", help="Go on with this conversation, or start it.")]
Web = Annotated[bool, typer.Option("--web", help="Search the web if the documents fall short. Needs TAVILY_API_KEY.")]


@dataclass(frozen=True)
class CommandAsker:
    collection: str
    filter: SearchFilter
    thread: str | None
    web: bool

    async def ask(self, question: str, progress: OnProgress = ignore_progress) -> Json:
        from graphs import calls
        from nodes.context import Context

        return await calls.ask(
            question,
            collection=self.collection,
            filter=self.filter,
            thread_id=self.thread,
            context=Context(allow_web=self.web),
            progress=progress,
        )


@app.command()
def ask(
    question: Annotated[str | None, typer.Argument(metavar="QUESTION", help="In Korean or English.")] = None,
    files: Files = None,
    source: Sources = None,
    within: Within = None,
    as_of: AsOf = None,
    holds: Holds = None,
    thread: Thread = None,
    web: Web = False,
    collection: CollectionOption = DEFAULT_COLLECTION,
    batch: BatchOption = None,
    as_json: JsonOption = False,
) -> None:
    """Answer a question from FILEs, or else from the whole collection."""
    from gakju.cli.batch import read_batch
    from gakju.twins import blocking
    from tools.query.topics import topics_asked

    if batch and thread:
        raise typer.BadParameter("The questions of a --batch are separate, so it takes no --thread.")
    if batch and question:  # the first word was a file
        files = [Path(question), *(files or ())]
    elif not batch and not (question or "").strip():
        raise typer.BadParameter("Give a QUESTION, or --batch.")
    elif question and os.path.isfile(question):  # noqa: PTH113 - Path raises for a long question
        raise typer.BadParameter(f"{question} is a file. Give a QUESTION before it.")
    lines = read_batch(batch) if batch else []
    asker = CommandAsker(collection, _filter(files, collection, source, within, as_of, holds), thread, web)
    topics_asked((), ())  # loads its tables now, while Kiwi is still loading in another process
    if not (blocking(_ask_each)(asker, lines) if batch else _ask_one(asker, question or "", as_json)):
        raise typer.Exit(1)


@app.command()
def chat(
    files: Files = None,
    source: Sources = None,
    within: Within = None,
    as_of: AsOf = None,
    holds: Holds = None,
    thread: Thread = None,
    web: Web = False,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Ask one question after another; each may lean on those before. End with "exit" or Ctrl-D."""
    import contextlib
    import uuid

    thread = thread or uuid.uuid4().hex[:12]
    asker = CommandAsker(collection, _filter(files, collection, source, within, as_of, holds), thread, web)
    stderr.print(f"To come back to this conversation, add --thread {thread}", style="dim")
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (question := _next_question()).lower() not in ("exit", "quit", "종료"):
            if question:
                _ask_one(asker, question, as_json)


def _next_question() -> str:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return input().strip()
    import readline  # noqa: F401 - gives input() history, and backspace over Hangul

    return input("\n> ").strip()


def _filter(
    files: list[Path] | None,
    collection: str,
    sources: list[str] | None,
    within: list[str] | None,
    as_of: str | None,
    holds: list[str] | None,
) -> SearchFilter:
    """The options are checked before any file is ingested."""
    from tools.document.filters import SearchFilter
    from tools.text.dates import read_date

    try:
        date = read_date(as_of, "--as-of") if as_of else None
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    asked = (*(sources or ()), *_prepare(files, collection))
    return SearchFilter(sources=asked, within=tuple(within or ()), as_of=date, holds=tuple(holds or ()))


def _prepare(files: list[Path] | None, collection: str) -> list[str]:
    """The files' sources. An answer from only some of them could mislead, so one failure stops the command."""
    from gakju.api import ingest
    from tools.store.database.connection import open_database

    with showing_progress() as progress:
        open_database(progress)
        if not files:
            return []
        report = ingest(files, collection=collection, progress=progress)
    for warning in report.warnings:
        warn(warning)
    if report.failed or not report.sources:
        raise GakjuError(" ".join(report.errors) or "None of those files can be read. See `gakju ingest --help`.")
    return report.sources


def _ask_one(asker: CommandAsker, question: str, as_json: bool) -> bool:
    from gakju.twins import blocking

    with showing_progress() as progress:
        output = blocking(asker.ask)(question, progress)
    if as_json:
        print_json(_as_json(output))
    elif not output["error"] and stdout.is_terminal:
        from rich.markdown import Markdown

        stdout.print(Markdown(output["final_answer"], hyperlinks=False))
    elif not output["error"]:
        print(output["final_answer"], flush=True)
    return _report(output)


async def _ask_each(asker: CommandAsker, lines: list[BatchLine]) -> bool:
    """Prints the answers in the order of the questions. True if none failed."""
    import asyncio

    turns = asyncio.Semaphore(CONCURRENT_QUESTIONS)

    async def answer(line: BatchLine) -> Json:
        async with turns:
            return await replace(asker, filter=line.filter.over(asker.filter)).ask(line.query)

    tasks = [asyncio.create_task(answer(line)) for line in lines]
    all_done = True
    for line, task in zip(lines, tasks, strict=True):
        output = await task
        print_json({"id": line.id, **_as_json(output)})
        all_done &= _report(output, f"{line.id}: ")
    return all_done


def _report(output: Json, prefix: str = "") -> bool:
    for warning in output["warnings"]:
        warn(prefix + warning)
    if output["error"]:
        print_error(prefix + output["error"])
    return not output["error"]


def _as_json(output: Json) -> Json:
    messages = [
        message.model_dump(include={"type", "id", "content", "response_metadata"}) for message in output["messages"]
    ]
    return {**output, "messages": messages}
