"""Shorthands for the tests of ingest and the store."""

import json
import subprocess
import sys
import time

from nodes.context import Context
from tools.document.model import SourceFile
from tools.ingest import IngestOptions, ingest_files
from tools.readers.files import find_files
from tools.store.database.connection import transaction
from tools.store.documents import find_document
from tools.store.passages import load_document


async def refuse_pdf(file):
    raise AssertionError(f"{file.name} should not have been parsed")


async def ingest(collection, *given, **options):
    """Paths, or SourceFiles."""
    files = given if isinstance(given[0], SourceFile) else find_files(given)
    model = Context().chat_model if Context().has_model else None
    return await ingest_files(
        files,
        IngestOptions(collection=collection, **options),
        model=model,
        embedder=Context().embedder,
        on_pdf=refuse_pdf,
    )


def records_file(*records, name="records.jsonl", **fields):
    """A text stands for a record that has only that text."""
    rows = [{"text": record} if isinstance(record, str) else record for record in records]
    return SourceFile(name, "\n".join(map(json.dumps, rows)).encode(), **fields)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def stored_passages(name, collection):
    return load_document(find_document(name, collection=collection)).passages


def stored_texts(name, collection):
    return [passage.page_content for passage in stored_passages(name, collection)]


def column(query, *values):
    with transaction() as connection:
        return [row[0] for row in connection.execute(query, values or None)]


def start_gakju(*arguments):
    command = [sys.executable, "-c", "from gakju.cli import main; main()", *map(str, arguments)]
    # Away from a developer's .env.
    return subprocess.Popen(command, cwd="/", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
