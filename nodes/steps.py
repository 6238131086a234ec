"""What the steps of all three graphs share: the wrapper that makes a step a node, progress, and reducers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict
from functools import wraps
from typing import Any, Protocol, TypeVar

from langgraph.runtime import Runtime
from langgraph.types import Overwrite
from pydantic_core import to_jsonable_python

from nodes.context import Context
from nodes.users import user_from
from tools.core.errors import GakjuError
from tools.core.progress import Progress
from tools.core.usage import Usage
from tools.core.users import acting_as, current_user

Update = dict[str, Any]
State = TypeVar("State", contravariant=True)


class Node(Protocol[State]):
    def __call__(self, state: State, *, runtime: Runtime[Context]) -> Awaitable[Update]: ...


def step(work: Callable[[State, Runtime[Context]], Awaitable[Mapping[str, Any]]]) -> Node[State]:
    """Make a node of a step, which works as the run's user.

    A GakjuError becomes `error`, which every router sends to the graph's last step.
    Steps read typed state but write plain JSON, so that a stored thread never depends on a class's name.
    """

    @wraps(work)  # LangGraph looks through this for the input schema and for a subgraph
    async def node(state: State, *, runtime: Runtime[Context]) -> Update:
        kept = runtime.server_info and runtime.server_info.user
        try:
            with acting_as(await user_from(kept) if kept else current_user()):
                update = await work(state, runtime)
        except GakjuError as error:
            return {"error": str(error)}
        return {
            key: value if _is_langgraphs(key, value) else to_jsonable_python(value) for key, value in update.items()
        }

    return node


def _is_langgraphs(key: str, value: object) -> bool:
    return key == "messages" or isinstance(value, Overwrite)


def report(runtime: Runtime[Context], name: str, task: str) -> None:
    """Tell `custom` listeners which step has begun."""
    runtime.stream_writer({"type": "progress", "step": name, **asdict(Progress(task))})


def add_usage(spent: Any, more: Any) -> Any:
    def typed(usage: Usage | Mapping[str, int]) -> Usage:
        return usage if isinstance(usage, Usage) else Usage(**usage)

    return asdict(typed(spent) + typed(more))


def add_new(known: list[str], more: list[str]) -> list[str]:
    return list(dict.fromkeys([*known, *more]))
