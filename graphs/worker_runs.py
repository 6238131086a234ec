"""A whole run of a graph in a worker process, which writes its checkpoints and sends back its stream.

The whole run moves, and not its steps, because most of a short run's CPU time is LangGraph's own.
"""

import gc
import logging
import os
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from contextvars import ContextVar
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.pregel import Pregel
from langsmith.utils import tracing_is_enabled

from tools.core.users import User
from tools.core.workers.parent import Emit
from tools.core.workers.pools import Work, has_workers, stream_from_worker
from tools.query.query import read_query

WORK_OF_GRAPH: dict[str, Work] = {"rag_workflow": "answers", "answer_generator": "answers", "toc_parser": "documents"}

# Keys of a run's `configurable`.
AUTH_USER = "langgraph_auth_user"
ON_STEP = "__pregel_node_finished"  # the server counts steps with it
LIVE_OBJECTS = "__pregel_"  # the prefix for a parent graph's, and the like

# The stream modes that the run's client asked for, where they are known. The server adds `debug` and `updates`.
clients_modes: ContextVar[Sequence[str] | None] = ContextVar("clients_modes", default=None)


@dataclass(frozen=True, slots=True)
class _Run:
    graph: str
    has_thread: bool
    input: Any
    config: RunnableConfig
    options: Mapping[str, Any]
    clients_modes: Sequence[str] | None

    def is_read(self, event: Any) -> bool:
        """Of what the server adds, it reads only interrupts and a thread's checkpoints. The rest is costly to send."""
        if self.clients_modes is None:
            return True
        mode, chunk = event[-2:]
        if mode == "debug" and mode not in self.clients_modes:
            return self.has_thread and chunk["type"] != "task"
        return mode != "updates" or mode in self.clients_modes or "__interrupt__" in chunk


def prepare_process() -> None:
    """Load what the first run would wait for."""
    for module in (*WORK_OF_GRAPH, "threads"):
        import_module(f"graphs.{module}")
    _ = read_query("각주").topics
    gc.freeze()


def prepare_worker() -> None:
    """The same in a worker, which also logs as its server does."""
    logging.basicConfig(level=os.environ["LOG_LEVEL"].upper(), format="%(asctime)s [%(levelname)s] %(message)s")
    logging.captureWarnings(True)
    prepare_process()


def can_leave(graph: Pregel[Any, Any, Any, Any], config: RunnableConfig, options: Mapping[str, Any]) -> bool:
    """Whether there is a worker for the run, and nothing in this process watches or steers its steps."""
    work = WORK_OF_GRAPH.get(graph.get_name())  # a program may rename a graph, as for a supervisor of agents
    if not (work and has_workers(work)):
        return False
    is_nested = any(key.startswith(LIVE_OBJECTS) and key != ON_STEP for key in config.get("configurable", {}))
    is_steered = options.get("control") or options.get("version", "v1") != "v1"
    return not (is_nested or is_steered or config.get("callbacks") or tracing_is_enabled())


async def stream_in_worker(
    graph: Pregel[Any, Any, Any, Any], user: User | None, input: Any, config: RunnableConfig, options: Mapping[str, Any]
) -> AsyncGenerator[Any]:
    """What `graph.astream` would yield here."""
    configurable = dict(config.get("configurable", {}))
    configurable.pop(AUTH_USER, None)  # an object of the server's; the worker acts as `user`
    on_step = configurable.pop(ON_STEP, lambda _: None)
    config = config | {"configurable": configurable}
    run = _Run(graph.get_name(), bool(graph.checkpointer), input, config, options, clients_modes.get())
    async with aclosing(stream_from_worker(WORK_OF_GRAPH[graph.get_name()], user, _stream, run)) as events:
        async for steps, event in events:
            for name in steps:
                on_step(name)
            yield event


async def _stream(emit: Emit, run: _Run) -> None:
    """Emit each event, with the steps that have finished since the one before."""
    from graphs.threads import Checkpointer, RunCheckpointer

    graph = import_module(f"graphs.{run.graph}").graph
    if run.has_thread:
        is_servers = "assistant_id" in run.config["configurable"]
        graph = graph.copy({"checkpointer": RunCheckpointer() if is_servers else Checkpointer()})
    steps: list[str] = []
    run.config["configurable"][ON_STEP] = steps.append
    async with aclosing(graph.astream(run.input, run.config, **run.options)) as events:  # a worker has no workers
        async for event in events:
            if run.is_read(event):
                emit((steps, event))
                steps.clear()
