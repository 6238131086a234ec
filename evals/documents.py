"""Finds the documents that a dataset is about, and stores them apart from the user's own."""

import asyncio
import hashlib
from collections.abc import Sequence
from pathlib import Path

from evals import samples
from evals.datasets.dataset import Dataset
from graphs import calls
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import GakjuError, NotFoundError
from tools.core.progress import OnProgress
from tools.core.settings import get_settings
from tools.document.filters import SearchFilter
from tools.retrieval.hybrid import search
from tools.store.database.connection import open_database

LONGEST_FOLDER_NAME = 30
# Searching for it loads the analysers of both languages, which the first example's time would otherwise include.
WARM_UP = "약관 terms"


def find_files(dataset: Dataset, docs: Path | None) -> dict[str, Path]:
    """Each source that the dataset names. If none is found they may be stored already, but some is a mistake."""
    beside = [dataset.folder, dataset.folder.parent / "pdfs"] if dataset.folder else []
    usual = [*beside, get_settings().gakju_docs_dir, samples.FOLDER]
    folders = [docs.parent if docs.is_file() else docs] if docs else [folder for folder in usual if folder]
    found = {name: path for name in dataset.sources if (path := _find_file(name, folders))}
    if (found or docs) and (missing := [name for name in dataset.sources if name not in found]):
        raise missing_file(missing[0])
    return found


def missing_file(name: str) -> NotFoundError:
    return NotFoundError(f"Cannot find {name}, which the dataset names. Give its folder with --docs.")


async def prepare_collection(
    dataset: Dataset, *, collection: str | None, docs: Path | None, progress: OnProgress
) -> tuple[str, list[str]]:
    """The collection to ask, and warnings. One that the caller names is used as it is."""
    files = [] if collection else list((await asyncio.to_thread(find_files, dataset, docs)).values())
    paths = files or ([docs] if docs else [])
    await asyncio.to_thread(open_database, progress)
    warnings: list[str] = []
    if paths:
        name = await asyncio.to_thread(_collection_for, paths)
        report = await calls.ingest(paths, collection=name, replace=True, progress=progress)
        if report.errors:
            raise GakjuError(report.errors[0])
        collection, warnings = report.collection, report.warnings
    collection = collection or DEFAULT_COLLECTION
    await _check_sources(dataset, collection)
    return collection, warnings


def _find_file(name: str, folders: Sequence[Path]) -> Path | None:
    """Only by its bare name: a hosted dataset must not be able to point at any file on this machine."""
    if Path(name).name != name:
        return None
    return next((path for folder in folders for end in ("", ".pdf") if (path := folder / (name + end)).is_file()), None)


def _collection_for(paths: Sequence[Path]) -> str:
    """The same for the same files, so that they are ingested once, and no other dataset's are searched."""
    resolved = sorted(path.resolve() for path in paths)
    folder = resolved[0] if resolved[0].is_dir() else resolved[0].parent
    digest = hashlib.blake2b(repr([str(path) for path in resolved]).encode(), digest_size=3).hexdigest()
    return f"eval-{folder.name[:LONGEST_FOLDER_NAME]}-{digest}"


async def _check_sources(dataset: Dataset, collection: str) -> None:
    """A source that is not there, or an empty collection, would only measure declines."""
    filter = SearchFilter(sources=tuple(dataset.sources))
    try:
        if not (await search([], collection=collection, filter=filter, k=1)).hits:
            raise NotFoundError(f"The collection {collection!r} is empty.")
    except NotFoundError as error:
        raise NotFoundError(f"{error} Name the documents with --docs, or their collection with --collection.") from None
    await search([WARM_UP], collection=collection, use_vectors=False)
