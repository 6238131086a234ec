"""Which stored document a file is, or else the names that it gets."""

import hashlib
import itertools
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from psycopg import Connection

from tools.document.model import SourceFile
from tools.store.documents import StoredDocument, select_documents


@dataclass(frozen=True, slots=True)
class Placement:
    """`existing` is the document that the file takes the place of."""

    doc_id: str
    source: str
    origin: str | None
    existing: StoredDocument | None = None


def content_hash(file: SourceFile) -> bytes:
    return hashlib.sha256(file.content).digest()


def place_file(connection: Connection, file: SourceFile, collection: str) -> Placement:
    name = PurePosixPath(file.name)
    namesakes = select_documents(
        connection,
        "collection = %s AND (origin = %s OR starts_with(lower(source), lower(%s)))",
        collection,
        file.origin,
        name.stem,
    )
    if existing := _same_document(file, namesakes):
        return Placement(existing.doc_id, existing.source, file.origin or existing.origin, existing)
    # Either name finds a document, in any case, so a new one may clash with neither.
    taken = {known.lower() for document in namesakes for known in (document.doc_id, document.source)}
    doc_ids = itertools.chain([name.stem], (f"{name.stem}-{number}" for number in itertools.count(2)))
    doc_id = next(free for free in doc_ids if not {free.lower(), (free + name.suffix).lower()} & taken)
    return Placement(doc_id, doc_id + name.suffix, file.origin)


def _same_document(file: SourceFile, namesakes: list[StoredDocument]) -> StoredDocument | None:
    """From the same path; or of the same name, when asked to replace; or a copy, of the same name and content."""
    name, digest = PurePosixPath(file.name), content_hash(file)
    suffixed = re.compile(rf"{re.escape(name.stem)}(-\d+)?{re.escape(name.suffix)}", re.IGNORECASE)
    matches = itertools.chain(
        (known for known in namesakes if file.origin and known.origin == file.origin),
        (known for known in namesakes if file.replace and known.source.lower() == file.name.lower()),
        (known for known in namesakes if known.content_hash == digest and suffixed.fullmatch(known.source)),
    )
    return next(matches, None)
