"""BM25F over a passage's text and headings, with Lucene's IDF."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np

from tools.core.cache import BoundedCache
from tools.query.concepts import Concept, Wording
from tools.retrieval.catalog import Catalog, Positions, Scores
from tools.retrieval.snapshot import Snapshot
from tools.store.index.postings import Postings, read_postings
from tools.text.terms import PAIR_MARK

K1 = 0.9
B = 0.65
HEADING_WEIGHT = 2.0  # a word in a passage's own heading counts as this many in its text
ABOVE_WEIGHT = 1.0  # and one in the name of its rider or chapter
CACHED_BYTES = 48_000_000
BYTES_PER_TERM = 600  # what Python spends on a term beside its arrays


@dataclass(frozen=True, slots=True)
class Matches:
    """The sides that have a term, and how full of it each is, from 0 to 1. Times the IDF, that is the term's score."""

    positions: Positions
    saturated: Scores


NO_MATCHES = Matches(np.empty(0, np.int64), np.empty(0, np.float32))

_recent = BoundedCache[Matches](
    CACHED_BYTES, lambda found: BYTES_PER_TERM + found.positions.nbytes + found.saturated.nbytes
)


class Bm25:
    """Knows only the terms that it was loaded with."""

    def __init__(self, catalog: Catalog, by_term: dict[str, Matches]) -> None:
        self._catalog = catalog
        self._matches: dict[tuple[str, ...], Matches] = {(term,): matches for term, matches in by_term.items()}

    def idf(self, matches: Matches) -> float:
        found = len(matches.positions)
        return math.log(1 + (len(self._catalog) - found + 0.5) / (found + 0.5))

    def concept_idf(self, concept: Concept) -> float:
        """That of the word itself if it occurs, else of its commonest alternative, else the highest there is."""
        for wordings in (concept.own, concept.alternatives):
            if found := self.occurring(wordings):
                return min(self.idf(self.matches(wording.terms)) for wording in found)
        return self.idf(NO_MATCHES)

    def occurring(self, wordings: Sequence[Wording]) -> tuple[Wording, ...]:
        return tuple(wording for wording in wordings if len(self.matches(wording.terms).positions))

    def matches(self, terms: Sequence[str]) -> Matches:
        """Several terms count as one, which occurs as often as the rarest of them."""
        key = tuple(terms)
        if key not in self._matches:
            self._matches[key] = self._together(key)
        return self._matches[key]

    def _together(self, terms: Sequence[str]) -> Matches:
        rarest, *others = sorted((self._matches[term,] for term in terms), key=lambda matches: len(matches.positions))
        least = rarest.saturated
        for other in others if len(least) else ():
            everywhere = np.zeros(len(self._catalog), np.float32)
            everywhere[other.positions] = other.saturated
            least = np.minimum(least, everywhere[rarest.positions])
        return Matches(rarest.positions[least > 0], least[least > 0])


def load_bm25(snapshot: Snapshot, terms: Set[str]) -> Bm25:
    """The commonest terms are both the costliest to read and the ones that questions share."""
    found = {term: matches for term in terms if (matches := _recent.get((snapshot.catalog.identity, term)))}
    if missing := terms - found.keys():
        postings = read_postings(snapshot.connection, missing, snapshot.selection.document_ids)
        for term in missing:
            found[term] = _weigh(term, postings[term], snapshot.catalog) if term in postings else NO_MATCHES
            _recent.put((snapshot.catalog.identity, term), found[term])
    return Bm25(snapshot.catalog, found)


def _weigh(term: str, postings: Postings, catalog: Catalog) -> Matches:
    entries, positions = postings.entries, catalog.positions_in(postings)
    lengths = (catalog.pair_lengths if term.startswith(PAIR_MARK) else catalog.word_lengths)[positions]
    in_headings = entries["heading"] * np.float32(HEADING_WEIGHT) + entries["above"] * np.float32(ABOVE_WEIGHT)
    frequencies = entries["text"] / (1 - B + B * lengths) + in_headings
    return Matches(positions, frequencies / (frequencies + np.float32(K1)))
