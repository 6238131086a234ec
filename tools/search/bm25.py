"""BM25F over a passage's text and headings, with Lucene's IDF."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tools.search.catalog import Catalog, Positions, Scores
from tools.store.postings import Postings
from tools.text.question import Concept, Wording
from tools.text.terms import PAIR_MARK

K1 = 0.9
B = 0.65
HEADING_WEIGHT = 2.0  # a word in a passage's own heading counts as this many in its text
ABOVE_WEIGHT = 1.0  # and one in the name of its rider or chapter


@dataclass(frozen=True, slots=True)
class Matches:
    """The sides that have a term, and its frequency in each, weighted by field and corrected for length."""

    positions: Positions
    frequencies: Scores

    @property
    def saturated(self) -> Scores:
        """From 0 to 1. Times the IDF, this is the term's score."""
        return self.frequencies / (self.frequencies + np.float32(K1))


NO_MATCHES = Matches(np.empty(0, np.int64), np.empty(0, np.float32))


class Bm25:
    def __init__(self, catalog: Catalog, postings: Mapping[str, Postings]) -> None:
        self._catalog = catalog
        self._postings = postings
        self._matches: dict[tuple[str, ...], Matches] = {}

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
        if not all(term in self._postings for term in key):
            return NO_MATCHES
        if key not in self._matches:
            self._matches[key] = self._together(key) if len(key) > 1 else self._alone(key[0])
        return self._matches[key]

    def _alone(self, term: str) -> Matches:
        catalog, entries = self._catalog, self._postings[term].entries
        positions = catalog.positions_in(self._postings[term])
        lengths = (catalog.pair_lengths if term.startswith(PAIR_MARK) else catalog.word_lengths)[positions]
        in_headings = entries["heading"] * np.float32(HEADING_WEIGHT) + entries["above"] * np.float32(ABOVE_WEIGHT)
        return Matches(positions, entries["text"] / (1 - B + B * lengths) + in_headings)

    def _together(self, terms: Sequence[str]) -> Matches:
        rarest, *others = sorted((self.matches([term]) for term in terms), key=lambda matches: len(matches.positions))
        frequencies = rarest.frequencies
        for other in others:
            everywhere = np.zeros(len(self._catalog), np.float32)
            everywhere[other.positions] = other.frequencies
            frequencies = np.minimum(frequencies, everywhere[rarest.positions])
        return Matches(rarest.positions[frequencies > 0], frequencies[frequencies > 0])
