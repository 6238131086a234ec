"""The plan that needs no model."""

from collections.abc import Sequence
from dataclasses import replace

from tools.planning.conversation import is_follow_up, is_greeting, resolve
from tools.planning.holdings import Holdings
from tools.planning.places import read_places
from tools.planning.plans import Plan, Subtask, comparison
from tools.planning.products import Products, read_products


def plan_by_rule(question: str, earlier: Sequence[str], holdings: Holdings) -> Plan:
    """`earlier` are the thread's previous questions, oldest first."""
    products = _in_conversation([*(past for past in earlier if not is_greeting(past)), question], holdings)
    filter, words = read_places(products.words or question)
    subtask = Subtask(id=1, query=words, filter=filter.model_copy(update={"sources": products.sources}))
    if products.compared:
        return comparison(words, [subtask], {source: holdings.titles[source] for source in products.sources})
    return Plan(strategy="lookup" if words else "list", question=words, subtasks=[subtask])


def _in_conversation(questions: Sequence[str], holdings: Holdings) -> Products:
    *earlier, question = questions
    products = read_products(question, holdings.titles)
    if not earlier or not is_follow_up(question):
        return products
    previous = _in_conversation(earlier, holdings)
    return replace(products if products.sources else previous, words=resolve(products.words, previous.words))
