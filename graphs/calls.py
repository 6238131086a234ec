"""Run the graphs from Python. Each is imported when it is first called, since no caller needs all three."""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Mapping, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from pydantic_core import to_jsonable_python

from nodes.toc_parser.handover import handing_over
from nodes.toc_parser.result import ParseResult
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import BusyError, DatabaseError, GakjuError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.text.personal_numbers import mask_personal_numbers
from tools.text.plain_text import clean_text

if TYPE_CHECKING:
    from langchain_core.runnables import RunnableConfig
    from langgraph.pregel import Pregel
    from langgraph.types import Durability, StreamMode

    from nodes.context import Context
    from nodes.toc_parser.state import EngineChoice, TocInput
    from tools.document.filters import SearchFilter
    from tools.document.model import SourceFile
    from tools.ingest import IngestOptions, IngestReport
    from tools.readers.files import FoundFile

StrPath = str | os.PathLike[str]
Json = dict[str, Any]


async def stream(
    query: str,
    *,
    collection: str | None = None,
    filter: SearchFilter | Mapping[str, Any] | None = None,
    thread_id: str | None = None,
    context: Context | None = None,
) -> AsyncIterator[Json]:
    """Run rag_workflow: its `progress` and `draft` events, then `{"type": "answer", "output": ...}`.

    With no `collection`, it is the context's, or else the default one.
    With `thread_id`, the conversation is kept in PostgreSQL under that name, and a question waits for the one before.
    """
    from graphs.rag_workflow import graph
    from nodes.context import Context
    from nodes.rag_workflow.finish import failed_output

    inputs = {"query": query, "collection": collection, "filter": to_jsonable_python(filter)}
    events = stream_turn(inputs, thread_id, context, waits=True) if thread_id else _events(graph, inputs, context)
    try:
        async with aclosing(events):
            async for event in events:
                yield event
    except (BusyError, DatabaseError) as error:  # the thread's own; a step reports its errors in the state
        yield {"type": "answer", "output": failed_output(str(error), context or Context())}


async def stream_turn(
    inputs: Json, thread_id: str, context: Context | None, *, waits: bool = False
) -> AsyncGenerator[Json]:
    """The events of one turn in a thread. Raises if the thread is busy or another's, or cannot be stored."""
    from graphs.rag_workflow import graph
    from graphs.threads import claiming, open_checkpointer
    from tools.store.checkpoints import trim_checkpoints

    if isinstance(query := inputs["query"], str):  # a turn that is stopped leaves its inputs in the checkpoint
        inputs = inputs | {"query": mask_personal_numbers(clean_text(query))}
    async with open_checkpointer() as checkpointer, claiming(thread_id, waits=waits):
        await asyncio.to_thread(trim_checkpoints, thread_id)
        async with aclosing(_events(graph.copy({"checkpointer": checkpointer}), inputs, context, thread_id)) as events:
            async for event in events:
                if event["type"] != "answer":
                    yield event
    yield event  # only now, so that the next question can follow at once


async def ask(
    query: str,
    *,
    collection: str | None = None,
    filter: SearchFilter | Mapping[str, Any] | None = None,
    thread_id: str | None = None,
    context: Context | None = None,
    progress: OnProgress = ignore_progress,
) -> Json:
    """rag_workflow's output."""
    return await _output_of(
        stream(query, collection=collection, filter=filter, thread_id=thread_id, context=context), progress
    )


def stream_answer(inputs: Mapping[str, Any], context: Context | None = None) -> AsyncIterator[Json]:
    """Run answer_generator: its `progress` and `sentence` events, then `{"type": "answer", "output": ...}`."""
    from graphs.answer_generator import graph

    return _events(graph, inputs, context)


async def generate_answer(inputs: Mapping[str, Any], context: Context | None = None) -> Json:
    """answer_generator's output."""
    return await _output_of(stream_answer(inputs, context), ignore_progress)


async def parse(
    path: StrPath,
    *,
    out: StrPath | None = None,
    engine: EngineChoice = "auto",
    context: Context | None = None,
    progress: OnProgress = ignore_progress,
) -> ParseResult:
    """Cut a document into sections, with no database. Files are written only if `out` names a folder."""
    from tools.toolkit.sources import read_file

    file = await asyncio.to_thread(read_file, Path(path))
    folder = None if out is None else await asyncio.to_thread(Path(out).absolute)
    with handing_over(file, folder):
        output = await _run_toc_parser({"doc_id": Path(file.name).stem, "engine": engine}, context, progress)
    return ParseResult.model_validate(output)


async def ingest(
    paths: StrPath | Iterable[StrPath],
    *,
    collection: str = DEFAULT_COLLECTION,
    replace: bool = False,
    first_page: int | None = None,
    enrich: bool = False,
    extract_relations: bool = False,
    force: bool = False,
    engine: EngineChoice = "auto",
    context: Context | None = None,
    progress: OnProgress = ignore_progress,
) -> IngestReport:
    """Store files and folders for search. A file that fails is listed in the report, and the others go on."""
    from tools.ingest import IngestOptions
    from tools.readers.files import find_files

    files = await asyncio.to_thread(find_files, [paths] if isinstance(paths, str | os.PathLike) else paths)
    options = IngestOptions(collection, replace, first_page, enrich, extract_relations, force)
    return await ingest_found(files, options, engine=engine, context=context, progress=progress)


async def ingest_found(
    files: Sequence[FoundFile | SourceFile],
    options: IngestOptions,
    *,
    engine: EngineChoice = "auto",
    context: Context | None = None,
    progress: OnProgress = ignore_progress,
) -> IngestReport:
    """The same for files that have been found or uploaded. Each PDF goes through toc_parser."""
    from nodes.context import Context
    from tools.ingest import IngestedFile, ingest_files
    from tools.readers.pdf.reader import get_info

    async def on_pdf(file: SourceFile) -> IngestedFile:
        inputs: TocInput = {"doc_id": file.name, "collection": options.collection, "engine": engine, "index": True}
        with handing_over(file, embeds_later=True):
            output = await _run_toc_parser(inputs, context, progress)
        if output["error"]:
            if output["total_pages"] is None:  # the graph keeps only the words; opening it again raises their code too
                await asyncio.to_thread(get_info, file.content, name=file.name)
            raise GakjuError(output["error"])
        return IngestedFile.model_validate(output["indexed"] | {key: output[key] for key in ("warnings", "usage")})

    context = context or Context()
    model = context.chat_model if context.has_model else None
    return await ingest_files(files, options, model=model, embedder=context.embedder, on_pdf=on_pdf, progress=progress)


async def _run_toc_parser(inputs: TocInput, context: Context | None, progress: OnProgress) -> Json:
    from graphs.toc_parser import graph

    return await _output_of(_events(graph, inputs, context), progress)


async def _events(
    graph: Pregel[Any, Any, Any, Any], inputs: object, context: Context | None, thread_id: str | None = None
) -> AsyncGenerator[Json]:
    await asyncio.to_thread(get_settings)  # a run decides at its start whether it is traced
    output: Json = {}
    event: Any
    modes: list[StreamMode] = ["custom", "values"]
    # A turn is short, so a thread keeps one checkpoint for it and none of its evidence.
    durability: Durability | None = "exit" if thread_id else None
    config: RunnableConfig = {"configurable": {"run_id": str(uuid4()), "thread_id": thread_id}}
    async for mode, event in graph.astream(
        inputs, config, context=context, stream_mode=modes, output_keys=graph.output_channels, durability=durability
    ):
        if mode == "values":
            output = event
        else:
            yield event
    yield {"type": "answer", "output": output}


async def _output_of(events: AsyncIterator[Json], progress: OnProgress) -> Json:
    output: Json = {}
    async for event in events:
        if event["type"] == "progress":
            progress(Progress(event["task"], event["done"], event["total"]))
        output = event.get("output", output)
    return output
