"""The passages that questions have lately needed, so that the next one need not read them again."""

from collections.abc import Iterable

from psycopg import Connection

from tools.core.cache import BoundedCache
from tools.document.evidence import SearchResult
from tools.store.index.selection import Selection
from tools.store.passages import PassageKey, read_evidence

CACHED_BYTES = 24_000_000
BYTES_PER_PASSAGE = 5_000  # what Python spends on one beside its text

_recent = BoundedCache[SearchResult](
    CACHED_BYTES, lambda passage: BYTES_PER_PASSAGE + 2 * len(passage.content) + len(passage.packed_lines)
)


def passages_at(
    connection: Connection, selection: Selection, keys: Iterable[PassageKey]
) -> dict[PassageKey, SearchResult]:
    """The selection's passages at these keys. Outside its snapshot, those of a replaced document may be missing.

    Each is cached under its document's revision. Only a snapshot tells that, and only to a user who may read it.
    """
    revisions = {document.id: document.revision for document in selection.documents}
    names = {key: (revisions[key[0]], key[1]) for key in keys}
    found = {key: passage for key, name in names.items() if (passage := _recent.get(name))}
    for key, passage in read_evidence(connection, [key for key in names if key not in found]).items():
        _recent.put(names[key], passage)
        found[key] = passage
    return found
