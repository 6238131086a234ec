"""A plan: which searches answer a question."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from tools.document.filters import SearchFilter

MAX_SUBTASKS = 5

Strategy = Literal["greeting", "lookup", "multi_part", "multi_hop", "compare", "list"]


class Subtask(BaseModel):
    """`filter` is what the question asks for; the caller's applies on top. With no `query`, its matches are listed."""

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
    """`question` stands alone, with what it refers to spelt out. `compared` maps sources to titles."""

    strategy: Strategy
    question: str = ""
    subtasks: list[Subtask] = []
    compared: dict[str, str] = {}
    warnings: list[str] = []


def ready_subtasks(subtasks: Sequence[Subtask], done: Sequence[int]) -> list[Subtask]:
    """Those that wait on nothing, most important first. Subtasks that wait on each other go together."""
    pending = sorted((task for task in subtasks if task.id not in done), key=lambda task: task.priority)
    waiting_on = {task.id for task in pending}
    return [task for task in pending if not waiting_on.intersection(task.dependencies)] or pending


def comparison(question: str, subtasks: Sequence[Subtask], sources: Sequence[str], titles: Mapping[str, str]) -> Plan:
    """One subtask for each document, so that each is searched whatever the others hold.

    A name that is not in `titles` keeps its row in the table, and is not searched.
    """
    kept = {source: titles.get(source, source) for source in sources[:MAX_SUBTASKS]}
    warnings = [f"No stored document is named {source!r}." for source in kept if source not in titles]
    if len(kept) < len(sources):
        warnings.append(f"Only {len(kept)} of {len(sources)} documents are compared. Name the ones you want.")
    apart = []
    for number, source in enumerate((source for source in kept if source in titles), 1):
        own = [task for task in subtasks if not task.filter.sources or source in task.filter.sources] or subtasks
        query, *variations = dict.fromkeys(wording for task in own for wording in task.wordings) or [""]
        filter = own[0].filter.model_copy(update={"sources": (source,)})
        apart.append(Subtask(id=number, query=query, variations=variations, filter=filter))
    return Plan(strategy="compare", question=question, subtasks=apart, compared=kept, warnings=warnings)
