"""The keyword index: for each term of a document, a packed array of where it occurs and how often.

A document's terms are spread over a fixed number of rows by their hash, so a search reads one row for a term in each
document, and a document changes only its own rows.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray
from psycopg import Connection
from psycopg.types.json import Jsonb

from tools.document.model import ContractKind, SectionKind

Records = NDArray[np.void]

BUCKETS = 1_024  # about 14 terms each, for a policy of 200 pages. A change needs a migration
FEW_DOCUMENTS = 16

# One language side of a passage. A passage with a translation has two.
SIDE = np.dtype(
    [
        ("ordinal", "<u4"),  # of the passage
        ("place", "<u4"),  # an index into the document's places
        ("words", "<u4"),
        ("pairs", "<u4"),
        ("english", "?"),
        ("incidental", "?"),  # a running header or footer, or a heading on its own
        ("fingerprint", "<u8"),  # equal for passages that say the same word for word
    ]
)
# How often one term occurs in a side's text, in its own heading, and in the headings above that.
ENTRY = np.dtype([("side", "<u4"), ("text", "u1"), ("heading", "u1"), ("above", "u1")])


@dataclass(frozen=True, slots=True)
class Place:
    """The section or record that neighbouring passages were cut from, as far as ranking needs to know it."""

    path: tuple[str, ...]
    kind: SectionKind
    contract: str = ""
    contract_kind: ContractKind | None = None
    keys: tuple[str, ...] = ()  # of the numbers that a question may call it by


@dataclass(frozen=True)
class DocumentSides:
    sides: Records
    places: Sequence[Place]


@dataclass(frozen=True)
class DocumentTerms(DocumentSides):
    postings: dict[str, bytes]  # arrays of ENTRY, in order of side


@dataclass(frozen=True, slots=True)
class Postings:
    """One term in several documents: `counts[i]` of the entries, one run after another, are `document_ids[i]`'s."""

    document_ids: NDArray[np.int64]
    counts: NDArray[np.int64]
    entries: Records


def write_postings(connection: Connection, document_id: int, terms: DocumentTerms) -> None:
    """Replaces the document's index, if it has one."""
    places = Jsonb([astuple(place) for place in terms.places])
    buckets = defaultdict(list)
    for term in terms.postings:
        buckets[_bucket_of(term)].append(term)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM gakju.keyword_indexes WHERE document_id = %s", [document_id])
        cursor.execute(
            "INSERT INTO gakju.keyword_indexes (document_id, sides, places) VALUES (%s, %b, %s)",
            [document_id, terms.sides.tobytes(), places],
        )
        with cursor.copy("COPY gakju.postings (bucket, document_id, terms, entries) FROM STDIN BINARY") as copy:
            copy.set_types(["int2", "int8", "text[]", "bytea[]"])
            for bucket, held in sorted(buckets.items()):
                copy.write_row((bucket, document_id, held, [terms.postings[term] for term in held]))


def read_sides(connection: Connection, document_ids: Sequence[int]) -> list[DocumentSides]:
    """In order of document id."""
    rows = connection.execute(
        "SELECT sides, places FROM gakju.keyword_indexes WHERE document_id = ANY(%s) ORDER BY document_id",
        [list(document_ids)],
        binary=True,
    )
    return [
        DocumentSides(np.frombuffer(sides, SIDE), [Place(tuple(p[0]), p[1], p[2], p[3], tuple(p[4])) for p in places])
        for sides, places in rows
    ]


def read_postings(connection: Connection, terms: Collection[str], document_ids: Sequence[int]) -> dict[str, Postings]:
    """Terms that none of the documents has are left out."""
    if not (terms and document_ids):
        return {}
    rows = connection.execute(
        """
        SELECT term, runs, entries
        FROM unnest((SELECT %b::text[]), (SELECT %b::smallint[])) wanted (term, bucket), LATERAL (
            SELECT string_agg(int8send(document_id) || int8send(length(own)::bigint), '') AS runs,
                   string_agg(own, '') AS entries
            FROM (
                SELECT document_id, entries[array_position(terms, term)] AS own FROM gakju.postings
                WHERE bucket = wanted.bucket AND document_id BETWEEN %s AND %s
                  -- Without + 0 the planner prices a descent of the index for each document.
                  AND document_id + 0 = ANY(%b::bigint[])
                OFFSET 0  -- so that `own` is worked out once
            ) of_documents
        ) found
        WHERE runs IS NOT NULL
        """,
        [list(terms), [*map(_bucket_of, terms)], min(document_ids), max(document_ids), list(document_ids)],
        binary=True,
        prepare=len(document_ids) <= FEW_DOCUMENTS,  # a plan made without knowing of many can be a slow one
    )
    found = {}
    for term, runs, entries in rows:
        ids, sizes = np.frombuffer(runs, ">i8").astype(np.int64).reshape(-1, 2).T
        found[term] = Postings(ids, sizes // ENTRY.itemsize, np.frombuffer(entries, ENTRY))
    return found


def _bucket_of(term: str) -> int:
    return int.from_bytes(hashlib.sha256(term.encode()).digest()[:2]) % BUCKETS
