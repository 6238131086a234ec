"""Whether words stand in a text, however each was spaced, punctuated or numbered on its way out of a PDF."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from evals.cases import Fact, Location

NEAR = 90  # of 100: a stray marker or a dropped particle, but not other words

_FIGURE = re.compile(r"\d+(?:,\d{3})*")
_FIGURE_AND_UNIT = re.compile(r"\d+\D?")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A search hit or a cited quote. It has no pages if its document has none."""

    text: str
    page: int | None = None
    page_end: int | None = None

    @property
    def pages(self) -> range:
        return range(self.page, (self.page_end or self.page) + 1) if self.page else range(0)


def bare(text: str) -> str:
    """Letters and digits. A circled number is a marker, and goes before NFKC can make it a digit."""
    unmarked = "".join(char for char in text if unicodedata.category(char) != "No")
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", unmarked)).casefold()


def holds(text: str, words: str) -> bool:
    """Nearly the same letters, in order, and every figure."""
    whole, part = bare(text), bare(words)
    if not _figures(words) <= _figures(text):  # or "5 days" would stand in "15 days"
        return False
    if part in whole:
        return True
    # Given a shorter text, rapidfuzz would look for the text in the words.
    near = fuzz.partial_ratio_alignment(part, whole.ljust(len(part)), score_cutoff=NEAR)
    if near is None:
        return False
    slack = len(part) // 10 + 1
    around = whole[max(0, near.dest_start - slack) : near.dest_end + slack]
    return all(amount in around for amount in _FIGURE_AND_UNIT.findall(part))


def shows(excerpts: Sequence[Excerpt], fact: Fact) -> bool:
    return any(_shows_place(excerpts, place) for place in fact.any_of)


def describe(fact: Fact) -> str:
    place = fact.any_of[0]
    return " ".join(filter(None, [f"p.{place.page}" if place.page else "", place.quote and f'"{place.quote}"']))


def _figures(text: str) -> set[str]:
    return {bare(figure) for figure in _FIGURE.findall(text)}


def _shows_place(excerpts: Sequence[Excerpt], place: Location) -> bool:
    """Excerpts of one page are read together, since a sentence may be quoted in two pieces."""
    there = [excerpt.text for excerpt in excerpts if place.page is None or place.page in excerpt.pages]
    return bool(there) and holds(" ".join(there), place.quote)
