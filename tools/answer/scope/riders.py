"""Which riders of the asked documents the customer lacks."""

import asyncio
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from tools.answer.quote import Quoting
from tools.answer.scope.rivals import MOST_JUDGED, judge
from tools.core.notices import Notice
from tools.document.model import Contract
from tools.domain.contracts import UNNAMED_MAIN_TERMS
from tools.query.held_riders import is_called_a_rider, names_main_terms, riders_called, riders_lacked
from tools.query.scope import Scope
from tools.query.shelf import Shelf
from tools.query.subjects import subject_words_in
from tools.retrieval.survey import best_matches
from tools.store.contracts import load_contracts
from tools.text.names import letters

AS_WELL = 0.7  # of the whole document's confidence, for the customer's own terms to answer in its place


async def with_riders(scope: Scope, words: str, collection: str, shelf: Shelf) -> Scope:
    """The scope with the riders that are not held.

    Where the main terms and the held riders answer as well as the whole policy does, only they are searched: the
    deductible that is asked about is that of the customer's own rider.
    """
    if not (scope.held and scope.is_searched):
        return scope
    sources = [source for source in scope.sources if shelf.by_source[source].has_contracts]
    if len(sources) > MOST_JUDGED:
        best = await asyncio.to_thread(best_matches, [words], collection, scope.filter)
        sources = [source for source in best if source in sources][:MOST_JUDGED]
    contracts = {source: await asyncio.to_thread(load_contracts, shelf.edition(source).id) for source in sources}
    scope = await asyncio.to_thread(_with_lacked, scope, contracts, words)
    if len(sources) != 1 or scope.compared or scope.filter.within or not any(scope.not_held.values()):
        return scope
    whole = scope.filter.model_copy(update={"sources": tuple(sources)})
    own = whole.model_copy(update={"within": _applying(contracts[sources[0]], scope.not_held[sources[0]])})
    if not own.within:
        return scope
    of_whole = await judge(words, collection, whole)
    lacked = scope.riders_not_held([each.evidence for each in of_whole.answering])
    if of_whole.provisions and not lacked:
        return scope
    of_own = await judge(words, collection, own)
    riders = " ".join(lacked or scope.not_held[sources[0]])
    is_enough = of_own.confidence >= AS_WELL * of_whole.confidence and _stands_in(of_own, riders, words)
    return scope.model_copy(update={"filter": own}) if is_enough else scope


def _stands_in(own: Quoting, riders: str, words: str) -> bool:
    """Whether the customer's own terms are about all that the question shares with the names of `riders`.

    The main terms speak of a late flight too, when they extend the period, but they are no answer on flight delay.
    """
    if not own.provisions:
        return False
    passage = own.provisions[0].evidence
    is_main_cover = not passage.in_rider and passage.role == "benefit"
    about = " ".join([passage.contract, *passage.path, passage.content if is_main_cover else ""])
    return subject_words_in(words, riders) <= subject_words_in(words, about)


def _with_lacked(scope: Scope, contracts: dict[str, list[Contract]], words: str) -> Scope:
    """A name that fits no rider is reported. In a question it may be no rider's at all: "실비만 가입했는데"."""
    every = [contract for own in contracts.values() for contract in own]
    said = (*scope.held.only, *scope.held.lacks)
    unknown = [name for name in said if not names_main_terms(name) and not riders_called(name, every)]
    ignored = [name for name in unknown if not (scope.held.is_given or is_called_a_rider(name))]
    unknown = [name for name in unknown if name not in ignored]
    held = scope.held.model_copy(update={"only": tuple(name for name in scope.held.only if name not in ignored)})
    asked_about = (
        at for name in held.lacks if subject_words_in(words, name) for at in sorted(riders_called(name, every))
    )
    update = {
        "held": held,
        "not_held": {source: riders_lacked(held, own) for source, own in contracts.items()},
        "asked_about": tuple(every[at].name for at in asked_about),
        "unknown_riders": tuple(unknown),
        "warnings": (*scope.warnings, *(_no_such_rider(name, every) for name in unknown)),
    }
    return scope.model_copy(update=update)


def _no_such_rider(name: str, contracts: Sequence[Contract]) -> str:
    riders = [contract.name for contract in contracts if contract.is_rider]
    near = process.extractOne(name, riders, scorer=fuzz.WRatio, processor=letters, score_cutoff=50)
    remedy = f"Did you mean {near[0]!r}?" if near else "`gakju docs show` lists them."
    return Notice.NO_SUCH_RIDER.format(name=repr(name), remedy=remedy)


def _applying(contracts: Sequence[Contract], lacked: dict[str, str]) -> tuple[str, ...]:
    """As the names that a filter's `within` takes."""
    names = (
        UNNAMED_MAIN_TERMS if each.kind == "main" else each.name
        for each in contracts
        if (each.kind == "main" or each.is_rider) and each.passages and not each.is_part and each.name not in lacked
    )
    return tuple(dict.fromkeys(names))
