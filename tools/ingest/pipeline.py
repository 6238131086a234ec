"""Ingests files one by one, so that a bad one costs only itself, and then does the model's work on them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from tools.core.errors import DatabaseError, GakjuError, InputError, NotADocumentError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.usage import Usage
from tools.document.model import SourceFile
from tools.ingest.documents import describe, save_document
from tools.ingest.embeddings import embed_gaps
from tools.ingest.enrichments import apply_enrichments, enrich_document
from tools.ingest.relations.extraction import extract_relations
from tools.ingest.reports import IngestedFile, IngestOptions, IngestReport
from tools.models import SET_A_MODEL, ChatModel, Embedder
from tools.models.passagewise import ModelWork
from tools.readers.archives import PackedFile, files_in, is_archive
from tools.readers.files import FoundFile, plain_name
from tools.readers.registry import PAGED_ENDINGS, PHOTO_ENDINGS, RECORD_LOADERS, ending_of, read_content
from tools.store.database.connection import open_database
from tools.store.documents import checked_collection, find_document
from tools.store.index.embeddings import ToEmbed
from tools.store.writes import find_unchanged
from tools.structure.document import build_document

logger = logging.getLogger(__name__)

# Parses a PDF and hands it, as it is, to `index_pdf`. Raises GakjuError when it cannot.
OnPdf = Callable[[SourceFile], Awaitable[IngestedFile]]


async def ingest_files(
    files: Sequence[FoundFile | SourceFile],
    options: IngestOptions,
    *,
    model: ChatModel | None,
    on_pdf: OnPdf,
    embedder: Embedder | None = None,
    progress: OnProgress = ignore_progress,
) -> IngestReport:
    """Only a lost database or an unusable option raises; the report has every other failure.

    Every file can be found by keyword before the first vector is made.
    """
    _check(options, model)
    return await _Run(options, model and model.for_a_job(), embedder, on_pdf, progress).ingest(files)


@dataclass
class _Run:
    options: IngestOptions
    model: ChatModel | None
    embedder: Embedder | None
    on_pdf: OnPdf
    progress: OnProgress
    sources_seen: set[str] = field(default_factory=set)

    async def ingest(self, files: Sequence[FoundFile | SourceFile]) -> IngestReport:
        await asyncio.to_thread(open_database, self.progress)
        results: list[IngestedFile] = []
        for file in files:
            self._count(len(results), len(files))
            results += await self._try(file)
        self._count(len(files), len(files))
        report = _report_of(self.options.collection, results)
        if self.model:
            for source in report.sources:
                await self._ask_model(self.model, source, report)
        if self.embedder and self.options.embed:
            embedded = await embed_gaps(self.embedder, ToEmbed(collection=self.options.collection), self.progress)
            report.usage += embedded.usage
            report.warnings += filter(None, [embedded.problem])
        report.warnings = list(dict.fromkeys(report.warnings))
        return report

    def _count(self, done: int, total: int) -> None:
        if total > 1:
            self.progress(Progress(f"Ingesting {total} files", done, total))

    async def _try(self, given: FoundFile | PackedFile | SourceFile) -> list[IngestedFile]:
        """One result for a file, and for an archive one for each file in it."""
        try:
            file = given if isinstance(given, SourceFile) else await asyncio.to_thread(given.read)
            file = replace(file, name=plain_name(file.name))
            if is_archive(file.name):
                packed = await asyncio.to_thread(files_in, file)
                return [result for each in packed for result in await self._try(each)]
            result = await self._ingest(file)
        except DatabaseError:
            raise
        except GakjuError as error:
            # Most pictures in a folder are logos and figures, with no text to read.
            is_no_document = isinstance(error, NotADocumentError) or given.name.lower().endswith(PHOTO_ENDINGS)
            passed_over = is_no_document and not isinstance(given, SourceFile) and given.in_folder
            return [
                IngestedFile(
                    name=given.name, status="skipped" if passed_over else "failed", error=str(error), code=error.code
                )
            ]
        except Exception as error:
            logger.exception("Could not ingest %s", given.name)
            fault = f"{given.name} met a fault in gakju ({type(error).__name__}). Report it, with the trace in the log."
            return [IngestedFile(name=given.name, status="failed", error=fault)]
        self.sources_seen.add((result.source or "").lower())
        return [result]

    async def _ingest(self, file: SourceFile) -> IngestedFile:
        options, ending = self.options, ending_of(file.name)
        # Two files of one name in one run are both meant to be kept.
        file = replace(file, replace=(file.replace or options.replace) and file.name.lower() not in self.sources_seen)
        pages_given = ending in RECORD_LOADERS and options.first_page is not None
        read_options = {"first_page": options.first_page} if pages_given else {}
        known = await asyncio.to_thread(find_unchanged, file, collection=options.collection, read_options=read_options)
        if known and not options.force:
            await asyncio.to_thread(apply_enrichments, known)  # those that a killed run left waiting
            return describe(file, known, "unchanged")
        if ending in PAGED_ENDINGS:
            return await self.on_pdf(file)
        content = await asyncio.to_thread(read_content, file, first_page=options.first_page)
        document = await asyncio.to_thread(build_document, content)
        _, result = await asyncio.to_thread(
            save_document,
            file,
            document,
            collection=options.collection,
            read_options=read_options,
            progress=self.progress,
        )
        result.warnings += content.warnings
        return result

    async def _ask_model(self, model: ChatModel, source: str, report: IngestReport) -> None:
        jobs = [enrich_document] * self.options.enrich + [extract_relations] * self.options.extract_relations
        for job in jobs:
            try:
                stored = await asyncio.to_thread(find_document, source, collection=self.options.collection)
                work = await job(stored, model, self.progress)
            except DatabaseError:
                raise
            except GakjuError as error:
                work = ModelWork(problem=str(error))
            report.usage += work.usage
            report.warnings += work.warnings
            report.errors += filter(None, [work.problem])


def _check(options: IngestOptions, model: ChatModel | None) -> None:
    checked_collection(options.collection)
    if options.first_page not in (None, 0, 1):
        raise InputError(f"first_page is {options.first_page}. Give 0 or 1.")
    if (options.enrich or options.extract_relations) and not model:
        option = "--enrich" if options.enrich else "--extract-relations"
        raise InputError(f"{option} needs a model. {SET_A_MODEL}")


def _report_of(collection: str, results: list[IngestedFile]) -> IngestReport:
    skipped = [f"Skipped: {result.error}" for result in results if result.status == "skipped"]
    errors = [str(result.error) for result in results if result.status == "failed"]
    if results and len(skipped) == len(results):
        errors.append("None of the files is a document that gakju reads. Give PDF, office, web, text or JSON files.")
    return IngestReport(
        collection=collection,
        files=results,
        warnings=[*skipped, *(warning for result in results for warning in result.warnings)],
        errors=errors,
        usage=sum((result.usage for result in results), Usage()),
    )
