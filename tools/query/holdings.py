"""What a question may be answered from: the collection, within the caller's filter."""

from dataclasses import dataclass

from tools.core.errors import NotFoundError
from tools.document.filters import SearchFilter
from tools.document.model import Category
from tools.retrieval.snapshot import open_snapshot
from tools.store.documents import summarize_collection


@dataclass(frozen=True)
class Holdings:
    """`titles` is keyed by source. `version` changes whenever a document does."""

    titles: dict[str, str]
    page_count: int = 0
    categories: tuple[Category, ...] = ()
    entity_types: tuple[str, ...] = ()
    version: str = ""


def survey(collection: str, filter: SearchFilter | None) -> Holdings:
    """Raises NotFoundError for an empty collection, and for a name in `filter` that it does not hold."""
    summary = summarize_collection(collection)
    if not summary.documents:
        raise NotFoundError(f"Collection {collection!r} has no documents. Add some with `gakju ingest FILE`.")
    with open_snapshot(collection, filter) as snapshot:
        selection = snapshot.selection
    documents = [document for document in summary.documents if document.id in selection.document_ids]
    titles: dict[str, str] = {}
    for document in documents:
        records = selection.record_sources.get(document.id) or document.record_sources
        titles |= {source: source for source in records} or {document.source: document.title}
    page_count = max((document.page_count for document in documents), default=0)
    return Holdings(titles, page_count, summary.categories, summary.entity_types, summary.version)
