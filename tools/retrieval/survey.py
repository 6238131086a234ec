"""What a collection holds, for the planner."""

from tools.core.errors import NotFoundError
from tools.document.filters import SearchFilter
from tools.query.holdings import Holdings
from tools.retrieval.snapshot import open_snapshot
from tools.store.documents import summarize_collection


def survey(collection: str, filter: SearchFilter | None) -> Holdings:
    """Raises NotFoundError for an empty collection, and for a name in `filter` that it does not hold."""
    summary = summarize_collection(collection)
    if not summary.documents:
        raise NotFoundError(f"Collection {collection!r} has no documents. Add some with `gakju ingest FILE`.")
    with open_snapshot(collection, filter) as snapshot:
        selection = snapshot.selection
    selected = {document.source: document.id for document in selection.documents}  # an upgrade gives new ids
    documents = [document for document in summary.documents if document.source in selected]
    titles: dict[str, str] = {}
    for document in documents:
        records = selection.record_sources.get(selected[document.source]) or document.record_sources
        titles |= {source: source for source in records} or {document.source: document.label}
    page_count = max((document.page_count for document in documents), default=0)
    return Holdings(titles, page_count, summary.categories, summary.entity_types, summary.version)
