"""The plan that needs no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.document.filters import SearchFilter
from tools.query.conversation import is_follow_up, is_greeting, own_part, resolve, subject_words
from tools.query.holdings import Holdings
from tools.query.pages_and_kinds import read_places
from tools.query.plans import Plan, Subtask, comparison
from tools.query.products import read_products


@dataclass(frozen=True)
class _Reading:
    words: str
    filter: SearchFilter
    compared: bool


def plan_by_rule(question: str, earlier: Sequence[str], holdings: Holdings) -> Plan:
    """`earlier` are the thread's previous questions, oldest first."""
    reading = _read([*(past for past in earlier if not is_greeting(past)), question], holdings)
    subtask = Subtask(id=1, query=reading.words, filter=reading.filter)
    if reading.compared:
        return comparison(reading.words, [subtask], reading.filter.sources, holdings.titles)
    return Plan(strategy="lookup" if reading.words else "list", question=reading.words, subtasks=[subtask])


def _read(questions: Sequence[str], holdings: Holdings) -> _Reading:
    *earlier, question = questions
    follows = bool(earlier) and is_follow_up(question)
    products = read_products(question, holdings.titles, alone=follows and len(own_part(question).split()) == 1)
    filter, words = read_places(products.words)
    filter, compared = filter.model_copy(update={"sources": products.sources}), products.compared
    if follows:
        previous = _read(earlier, holdings)
        words = resolve(words, previous.words)
        if not products.sources:
            filter, compared = filter.model_copy(update={"sources": previous.filter.sources}), previous.compared
        if not previous.words and not subject_words(words):  # a listing again, of other pages or another document
            kept = {
                field: getattr(filter, field) or getattr(previous.filter, field) for field in ("pages", "categories")
            }
            filter, words = filter.model_copy(update=kept), ""
    return _Reading(words if words or filter.pages or filter.categories else question, filter, compared)
