"""Going straight to a provision that a question names by number."""

import re
from itertools import pairwise

import numpy as np

from tools.query.concepts import Question
from tools.retrieval.catalog import Catalog, Mask, Scores
from tools.store.index.postings import Place
from tools.text.names import squash, without_numbering
from tools.text.references import Reference, find_references

MAX_PASSAGES_PER_REFERENCE = 3  # a long article leaves room for other hits
NAME_LETTERS = 60  # how far before a reference its contract may be named
MIN_NAME_SHARE = 0.5  # of the letter pairs in the word before a reference, for it to name a contract
RIDER = re.compile("특별약관|추가약관|특약(?:약관)?")
MAIN_TERMS = re.compile("보통약관|주계약|기본계약")
LAW = re.compile("(?<![방불위적편])법$|법률$|시행령$|규칙$")


def referred_to(question: Question, catalog: Catalog, scores: Scores, allowed: Mask) -> list[int]:
    """The positions of the articles and appendices that the question names by number."""
    found: list[int] = []
    name_start = 0
    for reference in find_references(question.text):
        name = question.text[max(name_start, reference.start - NAME_LETTERS) : reference.start]
        positions = np.flatnonzero(np.isin(catalog.place, catalog.numbered.get(reference.label, ())) & allowed)
        places = {number: catalog.places[number] for number in catalog.place[positions].tolist()}
        meant = _best_named(question.text, "" if reference.is_appendix else name, places)
        positions = positions[np.isin(catalog.place[positions], meant)]
        found += positions[np.argsort(-scores[positions], kind="stable")][:MAX_PASSAGES_PER_REFERENCE].tolist()
        if not _continues_list(question.text, reference):
            name_start = reference.end
    return found


def _continues_list(text: str, reference: Reference) -> bool:
    """In `특약 제2조와 제3조` the name holds for both."""
    return bool(re.match(r"\s*(?:[,와과랑~]|및|하고|and)\s*(?:제|\d|article)", text[reference.end :]))


def _best_named(question: str, name: str, places: dict[int, Place]) -> list[int]:
    """Of the places that bear a number, those in the contract that is named. With no name, that is the main terms."""
    name = re.sub(r"(?:의|에서|상)?\W*$", "", name)
    fit = {number: _fit(place, question) for number, place in places.items() if _may_be_meant(place, name)}
    best = max(fit.values(), default=None)
    return [number for number in fit if fit[number] == best]


def _may_be_meant(place: Place, name: str) -> bool:
    """`name` is the words before the number. An article of a contract that is absent is not another contract's."""
    if LAW.search(name):
        return squash(name.split()[-1]) in squash("".join(place.path[:-1]))
    if re.search(f"(?:{MAIN_TERMS.pattern})$", name):
        return not _is_rider(place) and place.kind == "body"
    if rider := re.search(rf"(\S+)\s*(?:{RIDER.pattern})$", name):
        wanted = _pairs(rider[1])
        return len(wanted & _name_pairs(place)) >= MIN_NAME_SHARE * len(wanted) if wanted else _is_rider(place)
    return True


def _fit(place: Place, question: str) -> tuple[int, bool, bool, bool, int]:
    """The most of its name said, then binding, then the main terms, then the least of its name left unsaid."""
    name = _name_pairs(place)
    shared = len(name & _pairs(question))
    if shared < MIN_NAME_SHARE * len(name) and not RIDER.search(question):
        shared = 0  # a word in common is not a name
    return shared, place.kind == "body", not _is_rider(place), place.scope > 0, shared - len(name) if shared else 0


def _is_rider(place: Place) -> bool:
    """Wider than `names.is_rider`: an 추가약관 counts its articles apart too, and a 주계약 is main terms."""
    names = [squash(name) for name in place.path[: place.scope]]
    return any(RIDER.search(name) for name in names) and not MAIN_TERMS.search(names[-1])


def _name_pairs(place: Place) -> set[tuple[str, str]]:
    return _pairs(without_numbering(place.path[place.scope - 1])) if place.scope else set()


def _pairs(name: str) -> set[tuple[str, str]]:
    """Of the letters that tell one contract from another."""
    return set(pairwise(MAIN_TERMS.sub("", RIDER.sub("", squash(name)))))
