"""A passage's clauses with their terms, so that no question has to read them again."""

import json
import zlib
from collections.abc import Mapping, Sequence

from tools.document.clauses import Clause
from tools.store.database.connection import transaction

PLAIN_FIELDS = ("is_row", "is_label", "needs_items", "needs_lead", "dangles", "aside")


def pack_clauses(clauses: Sequence[Clause]) -> bytes:
    """Compressed JSON, in which a clause names another by position."""
    position = {clause: index for index, clause in enumerate(clauses)}
    rows = [
        [
            clause.spans,
            clause.lead and position[clause.lead],
            [position[other] for other in clause.tied],
            position[clause.paragraph[0]] if clause.paragraph else None,
            "\t".join(sorted(clause.terms)),
            *(getattr(clause, name) for name in PLAIN_FIELDS),
        ]
        for clause in clauses
    ]
    return zlib.compress(json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode(), 1)


def unpack_clauses(packed: bytes, content: str) -> list[Clause]:
    rows = json.loads(zlib.decompress(packed))
    clauses: list[Clause] = []
    for spans, lead, _, opening, terms, *plain in rows:
        clause = Clause(
            [(start, end) for start, end in spans],
            " ".join(content[start:end] for start, end in spans),
            None if lead is None else clauses[lead],
            terms=frozenset(terms.split("\t") if terms else ()),
            **dict(zip(PLAIN_FIELDS, plain, strict=True)),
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
    """The clauses of those passages that the collection holds. `texts` are by chunk id, and the result is by text."""
    query = """SELECT chunk_id, page_content, clauses FROM gakju.passages
               WHERE chunk_id = ANY(%s) AND collection = %s AND clauses <> ''"""
    with transaction() as connection:
        rows = connection.execute(query, [list(texts), collection], binary=True).fetchall()
    return {
        texts[chunk_id]: unpack_clauses(packed, content)
        for chunk_id, content, packed in rows
        if content.rstrip() == texts[chunk_id]
    }
