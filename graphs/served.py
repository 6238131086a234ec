"""What a graph adds to a run that a server makes: it holds the run's thread, and may leave the run to a worker."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing
from typing import Any, Self, cast

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph

from graphs.worker_runs import AUTH_USER, can_leave, stream_in_worker
from nodes.users import user_from
from tools.core.users import acting_as, current_user


class ServedGraph(CompiledStateGraph[Any, Any, Any, Any]):
    """Every async way to run a graph goes through `astream`, and LangGraph's copies of a graph keep its class."""

    @classmethod
    def of(cls, compiled: CompiledStateGraph[Any, Any, Any, Any]) -> Self:
        return cls(**{name: value for name, value in vars(compiled).items() if name != "__orig_class__"})

    async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> AsyncGenerator[Any]:
        run = (config or {}).get("configurable", {})
        kept = run.get(AUTH_USER)  # only LangGraph's servers set it; gakju's own doors claim a thread themselves
        user = current_user() if kept is None else await user_from(kept)
        async with AsyncExitStack() as stack:
            if kept is not None and self.checkpointer and run.get("thread_id"):
                from graphs.threads import claiming  # a question with no thread does without it

                with acting_as(user):
                    await stack.enter_async_context(claiming(str(run["thread_id"]), waits=True))
            if can_leave(self, config or {}, options):
                events = stream_in_worker(self, user, input, config or {}, options)
            else:
                events = cast(AsyncGenerator[Any], super().astream(input, config, **options))
            async for event in await stack.enter_async_context(aclosing(events)):
                yield event
