"""What passages have gained since they were read from their file, and keep when the file is read again."""

import datetime
import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg import Connection

from tools.document.model import Passage
from tools.store.documents import StoredDocument


@dataclass(frozen=True, slots=True)
class Annotation:
    chunk_id: str
    created_at: datetime.datetime
    human_feedback: str = ""
    enrichment: dict[str, Any] | None = None
    text_hashes: Sequence[bytes | None] = ()


Annotated = list[tuple[Passage, Annotation]]


def load_annotations(connection: Connection, document_id: int) -> Annotated:
    """Each with as much of its passage as it takes to know that passage again."""
    rows = connection.execute(
        """SELECT page_content, path, source, record_id, image_path, category,
                  chunk_id, created_at, human_feedback, enrichment, ARRAY[text_hash_ko, text_hash_en]
           FROM gakju.passages WHERE document_id = %s ORDER BY ordinal""",
        (document_id,),
    )
    return [
        (
            Passage(text, category, path=tuple(path), source=source, record_id=record, image_path=image),
            Annotation(*rest),
        )
        for text, path, source, record, image, category, *rest in rows
    ]


def annotations_for(
    passages: Sequence[Passage], document: StoredDocument, earlier: Annotated, *, is_same_file: bool
) -> list[Annotation]:
    """One for each passage: that of the earlier passage with its place and text, or else a new one.

    Where the same file is read again, its text alone identifies a passage, since a better reading may move it.
    """

    def by_place(passage: Passage) -> Hashable:
        return passage.source or document.source, passage.record_id, passage.path, by_text(passage)

    def by_text(passage: Passage) -> Hashable:
        return passage.page_content, passage.image_path, passage.category == "figure"

    kept: dict[int, Annotation] = {}
    for identity in (by_place, by_text) if is_same_file else (by_place,):
        taken = {annotation.chunk_id for annotation in kept.values()}
        waiting: dict[Hashable, deque[Annotation]] = defaultdict(deque)
        for passage, annotation in earlier:
            if annotation.chunk_id not in taken:
                waiting[identity(passage)].append(annotation)
        for ordinal, passage in enumerate(passages):
            # A figure has little or no text to tell it by, and its picture may differ in any other edition.
            if ordinal not in kept and (is_same_file or not passage.figure) and (same := waiting[identity(passage)]):
                kept[ordinal] = same.popleft()
    new_id = _ChunkIds(document, {annotation.chunk_id for annotation in kept.values()})
    return [kept.get(n) or Annotation(new_id(passage), document.updated_at) for n, passage in enumerate(passages)]


class _ChunkIds:
    """Makes ids from a passage's place and text, so that an id outlives edits elsewhere and never names other words."""

    def __init__(self, document: StoredDocument, taken: set[str]) -> None:
        self._document, self._taken = document, taken
        self._seen: Counter[bytes] = Counter()

    def __call__(self, passage: Passage) -> str:
        document = self._document
        place = document.collection, document.doc_id, passage.source, passage.record_id or "", *passage.path
        picture = document.content_hash.hex() if passage.figure else passage.image_path
        identity = hashlib.sha256("\0".join((*place, picture, passage.page_content)).encode()).digest()
        while True:
            self._seen[identity] += 1
            chunk_id = hashlib.sha256(b"%b%d" % (identity, self._seen[identity])).hexdigest()[:16]
            if chunk_id not in self._taken:
                return chunk_id
