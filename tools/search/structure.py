"""What a document's structure says about a passage, apart from how well its words match."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from tools.search.catalog import Catalog, Mask, Scores
from tools.search.names import core_name, squash
from tools.store.postings import Place
from tools.text.question import Question
from tools.text.references import Reference, find_references

MAX_PASSAGES_PER_REFERENCE = 3  # a long article leaves room for other hits
NAME_LETTERS = 60  # how far before a reference its contract may be named
MIN_NAME_SHARE = 0.5  # of the letter pairs in the word before a reference, for it to name a contract
RIDER = re.compile("특별약관|특약")
MAIN_TERMS = re.compile("보통약관|주계약|기본계약")
LAW = re.compile("(?<![방불위적편])법$|법률$|시행령$|규칙$")


def referred_to(question: Question, catalog: Catalog, scores: Scores, allowed: Mask) -> list[int]:
    """The positions of the articles and appendices that the question names by number."""
    found: list[int] = []
    name_start = 0
    for reference in find_references(question.text):
        name = question.text[max(name_start, reference.start - NAME_LETTERS) : reference.start]
        positions = np.flatnonzero(np.isin(catalog.place, catalog.numbered.get(reference.label, ())) & allowed)
        places = _best_named(question, name, reference, catalog, np.unique(catalog.place[positions]).tolist())
        positions = positions[np.isin(catalog.place[positions], places)]
        found += positions[np.argsort(-scores[positions], kind="stable")][:MAX_PASSAGES_PER_REFERENCE].tolist()
        if not _continues_list(question.text, reference):
            name_start = reference.end
    return found


def _continues_list(text: str, reference: Reference) -> bool:
    """In `특약 제2조와 제3조` the name holds for both."""
    return bool(re.match(r"\s*(?:[,와과랑~]|및|하고|and)\s*(?:제|\d|article)", text[reference.end :]))


def _best_named(question: Question, name: str, reference: Reference, catalog: Catalog, numbers: list[int]) -> list[int]:
    """Of the places that bear a number, those in the contract that is named. With no name, that is the main terms."""
    name = re.sub(r"(?:의|에서|상)?\W*$", "", name)
    if reference.is_appendix:
        fitting = numbers
    elif LAW.search(name):
        law = squash(name.split()[-1])
        fitting = [number for number in numbers if law in squash("".join(catalog.places[number].path[:-1]))]
    else:
        fitting = [number for number in numbers if _may_be_meant(catalog.places[number], name)]
    fit = {number: _fit(catalog.places[number], question.text) for number in fitting}
    return [number for number in fitting if fit[number] == max(fit.values())]


def _may_be_meant(place: Place, name: str) -> bool:
    if MAIN_TERMS.search(name[-8:]):
        return not _is_rider(place) and place.kind == "body"
    if rider := re.search(r"(\S+)\s*(?:특별약관|특약)$", name):
        wanted = set(_pairs(squash(rider[1])))
        return _is_rider(place) and len(wanted & _name_pairs(place)) >= MIN_NAME_SHARE * len(wanted)
    return True


def _fit(place: Place, text: str) -> tuple[int, bool, bool, int]:
    """The most of its name said, then binding, then not a rider, then the least of its name left unsaid."""
    name, said = _name_pairs(place), set(_pairs(squash(RIDER.sub("", text))))
    shared = len(name & said)
    is_named = shared >= MIN_NAME_SHARE * len(name) or bool(RIDER.search(text))
    return shared if is_named else 0, place.kind == "body", not _is_rider(place), shared - len(name) if shared else 0


def _is_rider(place: Place) -> bool:
    names = [squash(name) for name in place.path[: place.scope]]
    return any(RIDER.search(name) for name in names) and not MAIN_TERMS.search(names[-1])


def _name_pairs(place: Place) -> set[str]:
    return set(_pairs(core_name(place.path[place.scope - 1]))) if place.scope else set()


def _pairs(letters: Sequence[str]) -> Iterator[str]:
    return (letters[i] + letters[i + 1] for i in range(len(letters) - 1))
