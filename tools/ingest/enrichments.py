"""The model writes each passage's translation, its context and what it shows. A file's own values are kept."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tools.core.errors import InputError, NotFoundError
from tools.core.progress import OnProgress, ignore_progress
from tools.core.usage import Usage
from tools.document.model import ENTITY_CATEGORIES, Document, Passage, SourceFile
from tools.ingest.keyword_index import index_terms
from tools.ingest.prompts import ENRICH, enrich_request
from tools.models import ChatModel
from tools.models.passagewise import ModelWork, ask_about_each
from tools.readers.pdf.render import render_page
from tools.readers.records.fields import as_entity, storable
from tools.store.database.connection import transaction, writing
from tools.store.documents import StoredDocument, load_original
from tools.store.enrichments import answered_ordinals, keep_enrichment, stored_enrichments, write_enriched
from tools.store.index.postings import write_postings
from tools.store.passages import load_document

IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8")
LARGEST_IMAGE = 20 * 2**20  # bytes
IMAGE_TOKENS = 1_000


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


async def enrich_document(
    stored: StoredDocument, model: ChatModel, progress: OnProgress = ignore_progress
) -> ModelWork:
    """Each reply is stored as it comes, so a run that stops halfway is resumed by the next."""
    document = await asyncio.to_thread(load_document, stored)
    answered = await asyncio.to_thread(answered_ordinals, stored.id)
    todo = [n for n, passage in enumerate(document.passages) if n not in answered and _lacks_something(passage)]
    if not todo:
        return ModelWork()
    original = await asyncio.to_thread(load_original, stored)

    async def enrich(ordinal: int) -> Usage:
        reply, usage = await _ask(model, document, ordinal, original)
        await asyncio.to_thread(keep_enrichment, stored.id, ordinal, storable(reply.model_dump()))
        return usage

    work = await ask_about_each(todo, enrich, task=f"Enriching {stored.source}", progress=progress)
    await asyncio.to_thread(apply_enrichments, stored)
    left = f"{len(todo) - work.done} passages of {stored.source} are not enriched."
    return replace(work, problem=work.problem and f"{left} {work.problem} Run it again to resume.")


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


async def _ask(model: ChatModel, document: Document, ordinal: int, original: SourceFile) -> tuple[Enrichment, Usage]:
    passage, before = document.passages[ordinal], document.passages[max(ordinal - 1, 0)]
    text_before = before.page_content if ordinal and before.path == passage.path else ""
    image = await asyncio.to_thread(_image_of, passage, original)
    if not (image or passage.page_content or passage.caption):
        raise InputError(f"The image {passage.image_path!r} is not a PNG or JPEG in the folder of its file.")
    request = enrich_request(document.identity.title, passage, text_before)
    if not model.fits(ENRICH, request, Enrichment, IMAGE_TOKENS if image else 0):
        request = enrich_request(document.identity.title, passage, "")  # a translation needs the passage whole
    return await model.structured(Enrichment, ENRICH, request, image)


def _lacks_something(passage: Passage) -> bool:
    has_material = passage.page_content or passage.caption or passage.figure or passage.image_path
    lacks_entity = passage.category in ENTITY_CATEGORIES and not passage.entity
    lacks_text = passage.page_content and not (passage.translation_text and passage.contextualize_text)
    return bool(has_material and (lacks_entity or lacks_text))


def _enriched(passage: Passage, reply: dict[str, Any]) -> Passage:
    shown = as_entity(reply["entity"] or {}) if passage.category in ENTITY_CATEGORIES else None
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
