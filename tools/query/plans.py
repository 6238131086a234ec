"""A plan: which searches answer a question."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from tools.document.filters import SearchFilter
from tools.query.conversation import Conversation
from tools.query.scope import Scope

MAX_SUBTASKS = 5  # of a model's plan; a comparison has one for each document

Strategy = Literal["greeting", "lookup", "multi_part", "multi_hop", "compare", "list"]


class Subtask(BaseModel):
    """`filter` is what the question asks for; the scope's applies on top. With no `query`, its matches are listed."""

    id: int
    query: str
    variations: list[str] = []
    priority: int = 1
    dependencies: list[int] = []
    filter: SearchFilter = SearchFilter()

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(filter(str.strip, [self.query, *self.variations])))


class Plan(BaseModel):
    """`question` stands alone, with what it refers to spelt out. `compared` maps sources to labels."""

    strategy: Strategy
    question: str = ""
    subtasks: list[Subtask] = []
    compared: dict[str, str] = {}

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(wording for subtask in self.subtasks for wording in subtask.wordings))


def plan_by_rule(conversation: Conversation, scope: Scope) -> Plan:
    """The plan that needs no model: one search for the question's own words, or one in each compared document."""
    words = conversation.words
    subtask = Subtask(id=1, query=words, filter=conversation.places)
    if scope.compared:
        return comparison(words, [subtask], scope.compared, scope.sources)
    return Plan(strategy="lookup" if words else "list", question=words, subtasks=[subtask])


def ready_subtasks(subtasks: Sequence[Subtask], done: Sequence[int]) -> list[Subtask]:
    """Those that wait on nothing, most important first. Subtasks that wait on each other go together."""
    pending = sorted((task for task in subtasks if task.id not in done), key=lambda task: task.priority)
    waiting_on = {task.id for task in pending}
    return [task for task in pending if not waiting_on.intersection(task.dependencies)] or pending


def comparison(question: str, subtasks: Sequence[Subtask], compared: Mapping[str, str], stored: Sequence[str]) -> Plan:
    """One subtask for each document, so that each is searched whatever the others hold.

    A row of `compared` that is not in `stored` stays in the table, and is not searched.
    """
    apart = []
    for number, source in enumerate((source for source in compared if source in stored), 1):
        own = [task for task in subtasks if not task.filter.sources or source in task.filter.sources] or subtasks
        query, *variations = dict.fromkeys(wording for task in own for wording in task.wordings) or [""]
        filter = own[0].filter.model_copy(update={"sources": (source,)})
        apart.append(Subtask(id=number, query=query, variations=variations, filter=filter))
    return Plan(strategy="compare", question=question, subtasks=apart, compared=dict(compared))
