"""A stored document's identity: what ingest found, under what a user has set."""

import datetime
from dataclasses import dataclass, replace
from typing import Annotated, Any

from psycopg import Connection
from psycopg.types.json import Jsonb
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from tools.core.errors import NotFoundError
from tools.document.identity import Identity
from tools.document.model import Document
from tools.domain.insurers import insurers_called
from tools.domain.products import product_key
from tools.store.audit import record_document
from tools.store.database.connection import transaction, writing
from tools.store.documents import StoredDocument, find_document, select_documents
from tools.store.products import assign_product, load_fingerprint
from tools.structure.identity.editions import Fingerprint, are_editions, sketch_of
from tools.text.dates import read_date
from tools.text.plain_text import clean_text

LONGEST_NAME = 200
MOST_ALIASES = 50

_IDENTITY = TypeAdapter(Identity)


def _one_line(text: object) -> object:
    return " ".join(clean_text(text).split()) if isinstance(text, str) else "" if text is None else text


def _date(given: object) -> object:
    if given is None or isinstance(given, datetime.date):
        return given
    return read_date(str(given), "The effective date") if str(given).strip() else None


def _distinct(names: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


Name = Annotated[str, Field(max_length=LONGEST_NAME), BeforeValidator(_one_line)]


class IdentityEdit(BaseModel):
    """Only the fields that are given change. An empty `title` or `product_id` goes back to what ingest finds."""

    model_config = ConfigDict(extra="forbid")

    issuer: Name = ""
    title: Name = ""
    aliases: Annotated[list[Name], Field(max_length=MOST_ALIASES), AfterValidator(_distinct)] = []
    effective_date: Annotated[datetime.date | None, BeforeValidator(_date)] = None
    product_id: Name = ""
    reset: bool = Field(default=False, description="Drop the earlier edits first.")


@dataclass(frozen=True, slots=True)
class Predecessor:
    """The document that another is about to take the place of."""

    document: StoredDocument
    found: Identity
    fingerprint: Fingerprint


def edit_identity(name: str, edit: IdentityEdit, *, collection: str) -> StoredDocument:
    """Change a document's issuer, title, aliases, date or product. The edit outlives a new ingest of its file."""
    doc_id = find_document(name, collection=collection).doc_id
    given = edit.model_dump(mode="json", exclude_unset=True, exclude={"reset"})
    if len(companies := insurers_called(edit.issuer)) == 1 and edit.issuer not in companies[0].former:
        given["issuer"] = companies[0].name
    with writing() as connection:
        # By name, since it may have been replaced while this waited its turn.
        for document in select_documents(connection, "collection = %s AND doc_id = %s", collection, doc_id):
            edits = ({} if edit.reset else document.edits) | given
            edits = {field: value for field, value in edits.items() if value or field not in ("title", "product_id")}
            stays_in = None if "product_id" in document.edits else document.product_id
            _write(connection, document, _found(connection, document.id), edits, stays_in)
            [edited] = select_documents(connection, "id = %s", document.id)
            record_document(connection, "document.edit", edited, edits=edits)
            return edited
    raise NotFoundError(f"{name} has just been removed. Ingest it again.")


def found_identity(document: StoredDocument) -> Identity:
    """As ingest found it, without any edit."""
    with transaction() as connection:
        return _found(connection, document.id)


def load_predecessor(connection: Connection, document: StoredDocument) -> Predecessor:
    return Predecessor(document, _found(connection, document.id), load_fingerprint(connection, document.id))


def write_identity(
    connection: Connection, stored: StoredDocument, document: Document, predecessor: Predecessor | None
) -> None:
    """For a document that has just been inserted. It takes over its predecessor's edits."""
    sketch, edits = sketch_of(document), predecessor.document.edits if predecessor else {}
    connection.execute("UPDATE gakju.documents SET sketch = %s::integer[] WHERE id = %s", (list(sketch), stored.id))
    shown = _under(edits, document.identity, stored)
    own, stays_in = Fingerprint(shown.issuer, product_key(shown.title, shown.issuer), sketch), None
    if predecessor and predecessor.fingerprint.sketch:  # one that an earlier release stored has none
        is_same_file = predecessor.document.content_hash == stored.content_hash
        if is_same_file or are_editions(predecessor.fingerprint, own):
            stays_in = predecessor.document.product_id
    _write(connection, stored, document.identity, edits, stays_in)


def _found(connection: Connection, document_id: int) -> Identity:
    row = connection.execute("SELECT found FROM gakju.documents WHERE id = %s", (document_id,)).fetchone()
    if row is None:
        raise NotFoundError("The document has just been replaced or removed. Try again.")
    return _IDENTITY.validate_python(row[0])


def _under(edits: dict[str, Any], found: Identity, document: StoredDocument) -> Identity:
    shown = _IDENTITY.validate_python(_IDENTITY.dump_python(found) | edits)
    return replace(shown, title=shown.title or document.doc_id)


def _write(
    connection: Connection, document: StoredDocument, found: Identity, edits: dict[str, Any], stays_in: str | None
) -> None:
    shown = _under(edits, found, document)
    connection.execute(
        """UPDATE gakju.documents
           SET title = %s, issuer = %s, effective_date = %s, aliases = %s, product_key = %s, product_id = %s,
               found = %s, edits = %s, updated_at = clock_timestamp()
           WHERE id = %s""",
        (
            *(shown.title, shown.issuer, shown.effective_date, list(shown.aliases)),
            *(product_key(shown.title, shown.issuer), edits.get("product_id", "")),
            *(Jsonb(_IDENTITY.dump_python(found, mode="json")), Jsonb(edits), document.id),
        ),
    )
    if "product_id" not in edits:
        assign_product(connection, document, stays_in=stays_in)
