"""What all steps share: a journal that streams as it is written, and failures that end the job with their reason."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, field
from typing import Protocol

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.toc_parser.state import TocState
from tools.core.errors import GakjuError
from tools.core.progress import Progress
from tools.core.usage import Usage


@dataclass
class Journal:
    """The run's settings, and what it has logged and spent so far."""

    runtime: Runtime[Context]
    logs: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)

    @property
    def context(self) -> Context:
        return context_of(self.runtime)

    def log(self, message: str) -> None:
        self.logs.append(message)
        self.runtime.stream_writer({"type": "log", "message": message})

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self.log(message)

    def progress(self, progress: Progress) -> None:
        self.runtime.stream_writer({"type": "progress", **asdict(progress)})

    def as_state(self) -> TocState:
        return {"logs": self.logs, "warnings": self.warnings, "usage": asdict(self.usage)}


class Node(Protocol):
    def __call__(self, state: TocState, *, runtime: Runtime[Context]) -> Awaitable[TocState]: ...


def journaled(work: Callable[[TocState, Journal], Awaitable[TocState]]) -> Node:
    """Make a node that adds to the job's journal. A GakjuError becomes `error`, which routes to `fail`."""

    async def node(state: TocState, *, runtime: Runtime[Context]) -> TocState:
        journal = Journal(runtime, list(state["logs"]), list(state["warnings"]), Usage(**state["usage"]))
        try:
            update = await work(state, journal)
        except GakjuError as error:
            update = {"error": str(error)}
        return update | journal.as_state()

    return node
