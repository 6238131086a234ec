"""Goes straight to a provision that a question names by number."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from tools.document.model import RIDER_KINDS
from tools.domain.contracts import contract_stem
from tools.query.provisions import ProvisionMention
from tools.query.query import Query
from tools.retrieval.catalog import Catalog, Mask, Scores
from tools.store.index.postings import Place
from tools.text.names import letters

MAX_PASSAGES_PER_REFERENCE = 3  # a long article leaves room for other hits
MIN_NAME_SHARE = 0.5  # of the letter pairs in the word before a number, for it to name a contract


def referred_to(query: Query, catalog: Catalog, scores: Scores, allowed: Mask) -> list[int]:
    """The positions of the articles and appendices that the question names by number."""
    found: list[int] = []
    for mention in query.provisions:
        positions = np.flatnonzero(catalog.in_places(catalog.numbered.get(mention.key, ())) & allowed)
        places = {number: catalog.places[number] for number in catalog.place[positions].tolist()}
        said = set(pairwise(letters(query.text)))
        fit = {number: _fit(place, query, said) for number, place in places.items() if _may_be_meant(place, mention)}
        best = max(fit.values(), default=None)
        positions = positions[catalog.in_places([number for number in fit if fit[number] == best])[positions]]
        found += positions[np.argsort(-scores[positions], kind="stable")][:MAX_PASSAGES_PER_REFERENCE].tolist()
    return found


def _may_be_meant(place: Place, mention: ProvisionMention) -> bool:
    """An article of a contract that is absent is not another contract's."""
    if mention.owner == "law":
        return mention.name in letters("".join(place.path[:-1]))
    if mention.owner == "main":
        return place.contract_kind not in RIDER_KINDS and place.kind == "body"
    if mention.owner == "rider":
        wanted = set(pairwise(mention.name))
        fits = len(wanted & _name_pairs(place.contract)) >= MIN_NAME_SHARE * len(wanted)
        return fits if wanted else place.contract_kind in RIDER_KINDS
    return True


def _fit(place: Place, query: Query, said: set[tuple[str, str]]) -> tuple[int, bool, bool, bool, int]:
    """Ranks by how much of its contract's name is said, then binding terms, then main terms, then the shorter name."""
    name = _name_pairs(place.contract)
    shared = len(name & said)
    if shared < MIN_NAME_SHARE * len(name) and not query.riders:
        shared = 0  # a word in common is not a name
    is_main = place.contract_kind not in RIDER_KINDS
    return shared, place.kind == "body", is_main, bool(place.contract), shared - len(name) if shared else 0


@lru_cache(maxsize=4_096)
def _name_pairs(contract: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(contract_stem(contract)))
