"""What ranking knows of every passage in a set of documents before it sees a question."""

import threading
from collections.abc import Sequence
from functools import cached_property
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from psycopg import Connection

from tools.core.cache import BoundedCache
from tools.retrieval.weights import AUTHORITY, INCIDENTAL_AUTHORITY
from tools.store.index.postings import SIDE, DocumentSides, Postings, read_sides
from tools.store.index.selection import IndexedDocument
from tools.store.passages import PassageKey
from tools.text.names import letters
from tools.text.tokens import normalize

Scores = NDArray[np.float32]
Positions = NDArray[np.int64]
Mask = NDArray[np.bool_]

CACHED_SIDES = 400_000
CACHED_CATALOGS = 64


class Catalog:
    """Every array has an item for each side of each passage, in reading order. An index into them is a position."""

    def __init__(self, documents: Sequence[IndexedDocument], stored: Sequence[DocumentSides]) -> None:
        self.documents = documents
        self.identity = object()  # a cache key that does not keep the arrays alive
        self._stored = stored  # keeps them in `_by_version`
        self.places = [place for document in stored for place in document.places]
        self.sides = np.concatenate([np.empty(0, SIDE), *(document.sides for document in stored)])
        sizes = np.array([len(document.sides) for document in stored], np.int64)
        place_counts = np.array([len(document.places) for document in stored], np.int64)
        self._ids = np.array([document.id for document in documents], np.int64)
        self._starts = sizes.cumsum() - sizes
        self.document = np.arange(len(documents)).repeat(sizes)  # an index into `documents`
        self.place = (place_counts.cumsum() - place_counts).repeat(sizes) + self.sides["place"]  # into `places`
        self._keys = self._ids[self.document] << 32 | self.sides["ordinal"]

    def __len__(self) -> int:
        return len(self.sides)

    def key(self, position: int) -> PassageKey:
        document_id, ordinal = divmod(int(self._keys[position]), 1 << 32)
        return document_id, ordinal

    def positions(self, keys: Sequence[PassageKey]) -> Positions:
        """Of each passage's first side."""
        return np.searchsorted(self._keys, _packed(keys))

    def mask(self, keys: Sequence[PassageKey]) -> Mask:
        return np.isin(self._keys, _packed(keys))

    def in_places(self, numbers: Sequence[int]) -> Mask:
        """The sides of these `places`."""
        wanted = np.zeros(len(self.places), np.bool_)
        wanted[list(numbers)] = True
        mask: Mask = wanted[self.place]
        return mask

    def positions_in(self, postings: Postings) -> Positions:
        starts = self._starts[np.searchsorted(self._ids, postings.document_ids)]
        positions: Positions = starts.repeat(postings.counts) + postings.entries["side"]
        return positions

    @cached_property
    def clause(self) -> NDArray[np.uint64]:
        """Equal for the sides of a passage, and for passages that one document repeats word for word."""
        clause: NDArray[np.uint64] = self.sides["fingerprint"] + self.document.astype(np.uint64)
        return clause

    @cached_property
    def authority(self) -> Scores:
        """What a match in each passage is worth, against one in the binding terms."""
        of_places = np.array([AUTHORITY.get(place.kind, 1) for place in self.places], np.float32)
        return np.where(self.sides["incidental"], np.float32(INCIDENTAL_AUTHORITY), of_places[self.place])

    @cached_property
    def numbered(self) -> dict[str, list[int]]:
        """The places in each article or appendix, by its number's key."""
        numbered: dict[str, list[int]] = {}
        for number, place in enumerate(self.places):
            for key in place.keys:
                numbered.setdefault(key, []).append(number)
        return numbered

    @cached_property
    def titles(self) -> list[str]:
        """Of the documents, with their names, as letters."""
        return [f"{letters(normalize(each.issuer + each.title))} {letters(each.doc_id)}" for each in self.documents]

    @cached_property
    def has_main_terms(self) -> bool:
        return any(place.contract_kind == "main" for place in self.places)

    @cached_property
    def headings(self) -> list[str]:
        return list(dict.fromkeys(title for place in self.places for title in place.path))

    @cached_property
    def word_lengths(self) -> Scores:
        return self._relative(self.sides["words"])

    @cached_property
    def pair_lengths(self) -> Scores:
        return self._relative(self.sides["pairs"])

    def _relative(self, lengths: NDArray[np.uint32]) -> Scores:
        """Each side's length against the mean of its language."""
        language = self.sides["english"].astype(np.int64)
        means = np.bincount(language, lengths, 2) / np.bincount(language, minlength=2).clip(min=1)
        relative: Scores = (lengths / means.clip(min=1)[language]).astype(np.float32)
        return relative


_cache = BoundedCache[Catalog](CACHED_SIDES, lambda catalog: max(len(catalog), CACHED_SIDES // CACHED_CATALOGS))
_by_version: WeakValueDictionary[str, DocumentSides] = WeakValueDictionary()
_caching = threading.Lock()


def load_catalog(connection: Connection, documents: Sequence[IndexedDocument]) -> Catalog:
    """`documents` are in order of id. Any change to one changes the key, so the cache is never stale."""
    versions = tuple((document.version, document.issuer, document.title) for document in documents)
    with _caching:  # searches that arrive together read the sides once
        return _cache.get_or_make(versions, lambda: Catalog(documents, _sides_of(connection, documents)))


def _sides_of(connection: Connection, documents: Sequence[IndexedDocument]) -> list[DocumentSides]:
    """Reads only the documents that no cached catalog has, so that adding one to many costs a search little."""
    known = {document.id: _by_version.get(document.version) for document in documents}
    read = iter(read_sides(connection, [document_id for document_id, sides in known.items() if sides is None]))
    found = [known[document.id] or next(read) for document in documents]
    _by_version.update(zip((document.version for document in documents), found, strict=True))
    return found


def _packed(keys: Sequence[PassageKey]) -> NDArray[np.int64]:
    return np.array([document_id << 32 | ordinal for document_id, ordinal in keys], np.int64)
