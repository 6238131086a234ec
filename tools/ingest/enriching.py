"""The model writes each passage's translation, its context and what it shows. A file's own values are kept."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tools.documents import Document, Passage, SourceFile
from tools.errors import BadReplyError, InputError, ModelError, NotFoundError
from tools.ingest.formats.fields import as_entity, storable
from tools.ingest.prompts import ENRICH, enrich_request
from tools.ingest.reports import ModelWork
from tools.models import ChatModel
from tools.pdf.render import render_page
from tools.progress import OnProgress, Progress, ignore_progress
from tools.search.indexing import index_terms
from tools.settings import get_settings
from tools.store.connection import transaction, writing
from tools.store.documents import StoredDocument, load_original
from tools.store.enrichments import answered_ordinals, keep_enrichment, stored_enrichments, write_enriched
from tools.store.passages import load_document
from tools.store.postings import write_postings
from tools.usage import Usage

CONCURRENT_CALLS = 8
FAILURES_IN_A_ROW = 8  # then the endpoint is taken to be down
VISUAL = ("table", "figure", "chart")
IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8")
LARGEST_IMAGE = 20 * 2**20  # bytes


class Shown(BaseModel):
    type: str
    title: str
    details: str
    keywords: list[str]
    hypothetical_questions: list[str]


class Enrichment(BaseModel):
    translation: str
    context: str
    entity: Shown | None


async def enrich_document(stored: StoredDocument, progress: OnProgress = ignore_progress) -> ModelWork:
    """Each reply is stored as it comes, so a run that stops halfway is resumed by the next."""
    document = await asyncio.to_thread(load_document, stored)
    answered = await asyncio.to_thread(answered_ordinals, stored.id)
    todo = [n for n, passage in enumerate(document.passages) if n not in answered and _lacks_something(passage)]
    if not todo:
        return ModelWork()
    run = _Run(stored, document, await asyncio.to_thread(load_original, stored), len(todo), progress)
    queue = iter(todo)
    workers = [asyncio.create_task(run.work_through(queue)) for _ in range(CONCURRENT_CALLS)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    await asyncio.to_thread(apply_enrichments, stored)
    left = f"{len(todo) - run.done} passages of {stored.source} are not enriched. {run.error} Run it again to resume."
    return ModelWork(run.done, run.usage, left if run.done < len(todo) else None)


def apply_enrichments(stored: StoredDocument) -> None:
    """Make the stored replies searchable: the passages and their keyword index change in one transaction."""
    while True:
        with transaction() as connection:
            replies = stored_enrichments(connection, stored.id)
        if all(applied for _, applied in replies.values()):
            return
        try:
            document = load_document(stored)
        except NotFoundError:
            return  # whoever replaced it has taken the replies along
        changed = {n: _enriched(document.passages[n], reply) for n, (reply, applied) in replies.items() if not applied}
        passages = tuple(changed.get(ordinal, passage) for ordinal, passage in enumerate(document.passages))
        terms = index_terms(replace(document, passages=passages))
        with writing() as connection:
            if stored_enrichments(connection, stored.id) == replies:  # or another ingest has added some: start over
                write_enriched(connection, stored.id, changed)
                write_postings(connection, stored.id, terms)
                return


@dataclass
class _Run:
    stored: StoredDocument
    document: Document
    original: SourceFile
    total: int
    progress: OnProgress
    done: int = 0
    failures_in_a_row: int = 0
    error: str = ""
    usage: Usage = field(default_factory=Usage)

    async def work_through(self, ordinals: Iterator[int]) -> None:
        for ordinal in ordinals:
            if self.failures_in_a_row >= FAILURES_IN_A_ROW:
                return
            try:
                await self._enrich(ordinal)
            except (BadReplyError, InputError) as error:  # this passage's trouble alone
                self.error = str(error)
            except ModelError as error:
                self.error, self.failures_in_a_row = str(error), self.failures_in_a_row + 1
            else:
                self.done, self.failures_in_a_row = self.done + 1, 0
            self.progress(Progress(f"Enriching {self.stored.source}", self.done, self.total))

    async def _enrich(self, ordinal: int) -> None:
        passage, before = self.document.passages[ordinal], self.document.passages[max(ordinal - 1, 0)]
        text_before = before.page_content if ordinal and before.path == passage.path else ""
        image = await asyncio.to_thread(_image_of, passage, self.original)
        if not (image or passage.page_content or passage.caption):
            raise InputError(f"The image {passage.image_path!r} is not a PNG or JPEG in the folder of its file.")
        request = enrich_request(self.document.title, passage, text_before)
        reply, usage = await ChatModel(get_settings().openai_model).structured(Enrichment, ENRICH, request, image)
        self.usage += usage
        await asyncio.to_thread(keep_enrichment, self.stored.id, ordinal, storable(reply.model_dump()))


def _lacks_something(passage: Passage) -> bool:
    has_material = passage.page_content or passage.caption or passage.figure or passage.image_path
    lacks_entity = passage.category in VISUAL and not passage.entity
    lacks_text = passage.page_content and not (passage.translation_text and passage.contextualize_text)
    return bool(has_material and (lacks_entity or lacks_text))


def _enriched(passage: Passage, reply: dict[str, Any]) -> Passage:
    shown = as_entity(reply["entity"] or {}) if passage.category in VISUAL else None
    return replace(
        passage,
        translation_text=passage.translation_text or reply["translation"].strip(),
        contextualize_text=passage.contextualize_text or reply["context"].strip(),
        entity=passage.entity or shown,
    )


def _image_of(passage: Passage, original: SourceFile) -> bytes | None:
    if passage.figure:
        return render_page(original.content, passage.figure.page, clip=passage.figure)
    if not (passage.image_path and original.origin):
        return None
    # A record must not be able to have any file on this machine sent to the model.
    folder = Path(original.origin).parent
    try:
        path = (folder / passage.image_path).resolve()
        usable = path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= LARGEST_IMAGE
        image = path.read_bytes() if usable else b""
    except OSError:
        return None
    return image if image.startswith(IMAGE_SIGNATURES) else None
