"""Gives documents that an earlier release stored the structure of this one, from what the store holds.

Each document changes in one transaction, so a kill loses nothing, and the next run goes on with the rest.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from tools.core.errors import InputError, NotFoundError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.document.blocks import Block, Content, Heading, Paragraph, Rank
from tools.document.model import Document, Passage, SourceFile
from tools.document.tables import tables_in
from tools.domain.contracts import family_of
from tools.ingest.documents import write_indexed
from tools.ingest.enrichments import apply_enrichments
from tools.ingest.keyword_index import index_terms
from tools.readers.pdf.cover import OPENING_PAGES, imprint_of
from tools.readers.pdf.reader import read_opening
from tools.readers.prose import MARKDOWN_ENDINGS
from tools.store.database.connection import writing
from tools.store.documents import StoredDocument, load_original, outdated_documents, select_documents
from tools.store.index.embeddings import share_vectors
from tools.store.index.sides import side_hashes
from tools.store.passages import load_document
from tools.store.writes import keep_index_version
from tools.structure.document import build_document
from tools.structure.identity import title_of
from tools.structure.links.edges import find_links
from tools.structure.tree.contracts import tree_of

logger = logging.getLogger(__name__)


def upgrade_documents(collection: str | None = None, progress: OnProgress = ignore_progress) -> None:
    """Upgrade one collection, or else all. Other processes may be doing the same."""
    outdated = outdated_documents(collection)
    for done, stored in enumerate(outdated):
        progress(Progress("Upgrading the stored documents", done, len(outdated)))
        with suppress(NotFoundError):  # it has just been upgraded, replaced or removed
            _upgrade(stored)
        progress(Progress("Upgrading the stored documents", done + 1, len(outdated)))


def _upgrade(stored: StoredDocument) -> None:
    old, file = load_document(stored), load_original(stored)
    document = _rebuilt(old, file)
    pairs = list(_paired(document.passages, old.passages))
    document = replace(document, passages=tuple(new for new, _ in pairs))
    terms, links = index_terms(document), find_links(document)
    with writing() as connection:
        if not select_documents(connection, "id = %s", stored.id):
            return
        # A passage's headings are part of the text that was embedded, and may have changed.
        moved = [(earlier, new) for new, earlier in pairs if earlier and earlier.path != new.path]
        share_vectors(connection, [pair for both in moved for pair in zip(*map(side_hashes, both), strict=True)])
        upgraded, _ = write_indexed(connection, file, document, terms, links, stored.collection, stored.read_options)
        keep_index_version(connection, upgraded.id, stored.index_version)
    apply_enrichments(upgraded)


def _rebuilt(old: Document, file: SourceFile) -> Document:
    """A PDF keeps its sections, which a model may have helped to find. A text's are found again."""
    if old.page_labels:
        return _rebuilt_pdf(old, file)
    source, found = file.name, old.identity
    title = "" if found.title == PurePosixPath(source).stem else found.title
    content = Content(
        source, title=title, issuer=found.issuer, effective_date=found.effective_date, aliases=found.aliases
    )
    if old.sections:
        return build_document(replace(content, blocks=tuple(_blocks_of(old, source))))
    return build_document(replace(content, records=old.passages))


def _rebuilt_pdf(old: Document, file: SourceFile) -> Document:
    """Its cover is read again, since sections keep neither the size of type nor running heads."""
    sections = [replace(each, tables=tables_in(each.text)) for each in old.sections]
    has_opening = sections[0].kind == "front_matter" and sections[0].path == (old.identity.title,)
    blocks: list[Block] = []
    for index, section in enumerate(sections):
        if index or not has_opening:
            rank = Rank.ARTICLE if section.jo or section.kwan else Rank.CONTRACT
            blocks.append(Heading(section.title, rank=rank, family=family_of(section.title)))
        blocks.append(Paragraph(section.text))
    content = Content(file.name, tuple(blocks), page_labels=old.page_labels)
    try:
        content = replace(content, imprint=imprint_of(read_opening(file.content, name=file.name, pages=OPENING_PAGES)))
    except InputError as error:  # what is stored of it still answers
        logger.warning("%s keeps its title and date, since its cover cannot be read again: %s", file.name, error)
        content = replace(content, title=old.identity.title, effective_date=old.identity.effective_date)
    if has_opening and (title := title_of(content)):
        sections[0] = replace(sections[0], path=(title,), level_1=title)
    return build_document(content, tree_of(sections))


def _blocks_of(old: Document, source: str) -> Iterator[Block]:
    name = PurePosixPath(source)
    for index, section in enumerate(old.sections):
        has_children = any(len(following.path) > 1 for following in old.sections[1:2])
        if (
            index or has_children or section.title not in (old.identity.title, name.stem)
        ):  # else it is the text before them
            is_marked = name.suffix.lower() in MARKDOWN_ENDINGS
            yield Heading(section.title, level=len(section.path)) if is_marked else Paragraph(section.title)
        yield from map(Paragraph, section.text.split("\n"))


def _paired(passages: Sequence[Passage], earlier: Sequence[Passage]) -> Iterator[tuple[Passage, Passage | None]]:
    """Each passage with what a model wrote about the earlier one of the same text, and that one."""
    by_text: dict[str, deque[Passage]] = defaultdict(deque)
    for passage in earlier:
        by_text[passage.page_content].append(passage)
    for passage in passages:
        old = same.popleft() if (same := by_text[passage.page_content]) else None
        written = {name: getattr(old or passage, name) for name in ("translation_text", "contextualize_text", "entity")}
        yield replace(passage, **written), old
