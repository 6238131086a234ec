"""A passage's clauses with their terms, so that no question has to read them again."""

import json
import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from tools.core.cache import BoundedCache
from tools.document.clauses import Clause, Setting
from tools.store.database.connection import transaction

PLAIN_FIELDS = ("is_row", "is_label", "needs_items", "needs_lead", "dangles", "aside", "items_elsewhere")
SET_FIELDS = ("terms", "reversed_terms", "units", "topics")
CACHED_BYTES = 40_000_000
UNPACKED_GROWTH = 25  # bytes of Python's objects for each packed one

_NONE = frozenset[str]()
_recent = BoundedCache[tuple[bytes, list[Clause]]](CACHED_BYTES, lambda entry: UNPACKED_GROWTH * len(entry[0]))


def pack_clauses(clauses: Sequence[Clause]) -> bytes:
    """Compressed JSON: the setting that they share, then a row for each, which names other clauses by position."""
    position = {clause: index for index, clause in enumerate(clauses)}
    setting = [sorted(getattr(clauses[0].setting, field.name)) for field in fields(Setting)]
    rows = [
        [
            clause.spans,
            clause.lead and position[clause.lead],
            [position[other] for other in clause.tied],
            position[clause.paragraph[0]] if clause.paragraph else None,
            [getattr(clause, name) for name in PLAIN_FIELDS],
            [sorted(getattr(clause, name)) for name in SET_FIELDS],
        ]
        for clause in clauses
    ]
    return zlib.compress(json.dumps([setting, rows], ensure_ascii=False, separators=(",", ":")).encode(), 1)


def unpack_clauses(packed: bytes, content: str) -> list[Clause]:
    headings, rows = json.loads(zlib.decompress(packed))
    setting = Setting(*map(_as_set, headings))
    clauses: list[Clause] = []
    for spans, lead, _, opening, plain, sets in rows:
        values: list[Any] = [*plain, *map(_as_set, sets)]
        clause = Clause(
            [(start, end) for start, end in spans],
            " ".join(content[start:end] for start, end in spans),
            None if lead is None else clauses[lead],
            setting=setting,
            **dict(zip(PLAIN_FIELDS + SET_FIELDS, values, strict=True)),
        )
        clauses.append(clause)
        if clause.lead:
            clause.lead.items.append(clause)
        if opening is not None:
            clause.paragraph = clauses[opening].paragraph
            clause.paragraph.append(clause)
    for clause, (_, _, tied, *_) in zip(clauses, rows, strict=True):
        clause.tied = [clauses[index] for index in tied]
    return clauses


def load_clauses(texts: Mapping[str, str], *, collection: str) -> dict[str, list[Clause]]:
    """The clauses of those passages that the collection holds with this text. Both mappings are by chunk id.

    Questions share them, so they must not be changed.
    """
    query = """SELECT chunk_id, page_content, clauses FROM gakju.passages
               WHERE chunk_id = ANY(%s) AND collection = %s AND clauses <> ''"""
    with transaction() as connection:
        rows = connection.execute(query, [list(texts), collection], binary=True, prepare=True).fetchall()
    return {
        chunk_id: _unpacked(chunk_id, packed, content)
        for chunk_id, content, packed in rows
        if content.rstrip() == texts[chunk_id]
    }


def _as_set(terms: list[str]) -> frozenset[str]:
    """Cached clauses share their strings and their empty sets, which spares memory and the garbage collector."""
    return frozenset(map(sys.intern, terms)) if terms else _NONE


def _unpacked(chunk_id: str, packed: bytes, content: str) -> list[Clause]:
    """The key has all that the clauses are made of, so they are never stale. Twin passages each have their own."""
    return _recent.get_or_make((chunk_id, packed, content), lambda: (packed, unpack_clauses(packed, content)))[1]
