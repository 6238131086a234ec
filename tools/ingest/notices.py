"""What the user is told of a document's identity at ingest: what could not be told, and which edition gave way."""

import shlex
from collections.abc import Iterator

from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.notices import Notice
from tools.document.identity import Identity
from tools.store.documents import StoredDocument
from tools.store.identities import Predecessor
from tools.store.products import editions_of


def identity_notices(stored: StoredDocument, found: Identity, predecessor: Predecessor | None) -> Iterator[str]:
    """A policy is asked for by its insurer and its date. Other documents often have neither."""
    if predecessor and _is_another_edition(stored, found, predecessor):
        yield Notice.EDITION_LOST.format(name=stored.source, edition=edition_name(predecessor.document))
        if stored.edits.get("effective_date"):
            command = f"{set_command(stored)} --effective-date DATE"
            yield Notice.DATE_KEPT.format(name=stored.source, date=stored.effective_date, command=command)
    fields = {"issuer": found.issuer, "title": found.title, "effective_date": found.effective_date}
    unknown = [field for field, value in fields.items() if not value and field not in stored.edits]
    if found.is_policy and unknown:
        flags = " ".join(f"--{field.replace('_', '-')} ..." for field in unknown)
        names = " or ".join(field.replace("_", " ") for field in unknown)
        yield Notice.IDENTITY_UNKNOWN.format(name=stored.source, fields=names, command=f"{set_command(stored)} {flags}")


def namesake_notice(name: str, stored: StoredDocument) -> str:
    """For a file that got a suffix, because a stored document has its name."""
    if other := next((edition for edition in editions_of(stored) if edition.source.lower() == name.lower()), None):
        return Notice.STORED_AS_EDITION.format(name=name, stored=stored.source, edition=edition_name(other))
    return Notice.STORED_RENAMED.format(name=name, stored=stored.source)


def edition_name(document: StoredDocument) -> str:
    return f"the edition of {document.effective_date}" if document.effective_date else "an edition with no date"


def set_command(document: StoredDocument) -> str:
    collection = [] if document.collection == DEFAULT_COLLECTION else ["--collection", document.collection]
    return shlex.join(["gakju", "docs", "set", document.doc_id, *collection])


def _is_another_edition(stored: StoredDocument, found: Identity, predecessor: Predecessor) -> bool:
    """Under the same date it is a corrected file. With no dates, any change to a policy may be a new edition."""
    earlier, dates = predecessor.document, {found.effective_date, predecessor.found.effective_date}
    is_same_product = earlier.product_id == stored.product_id or (found.issuer and found.issuer == earlier.issuer)
    if earlier.content_hash == stored.content_hash or not is_same_product:
        return False
    return len(dates) > 1 or (dates == {None} and found.is_policy)
