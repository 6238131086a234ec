"""The model engine's calls. They run side by side, and a bad reply is retried once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict
from typing import Generic, TypeVar

from langgraph.func import task
from pydantic import BaseModel

from nodes.context import Context
from nodes.toc_parser.journal import Journal
from nodes.toc_parser.prompts import RETRY
from nodes.toc_parser.state import Job, Json
from tools.core.errors import BadReplyError, ModelError
from tools.core.progress import Progress
from tools.core.settings import get_settings
from tools.core.usage import Usage
from tools.models import ChatModel
from tools.models.slots import calls_of_one_job
from tools.models.toc import check_toc_model

Reply = TypeVar("Reply", bound=BaseModel)
Check = Callable[[Reply], str | None]  # what is wrong with a reply, if anything

# Contents are copied and nested, not reasoned about, and a long think would run into the timeout.
REASONING_EFFORT = "low"
LONGEST_PROBLEM = 250  # characters


def toc_model(context: Context) -> ChatModel:
    name = context.toc_model or get_settings().toc_model
    check_toc_model(name)
    effort = get_settings().gakju_reasoning_effort
    model = ChatModel(name, context.temperature, context.chat_model.timeout, effort or REASONING_EFFORT, bool(effort))
    return model.for_a_job()


def fits_with_a_retry(model: ChatModel, schema: type[BaseModel], system: str, question: str, extra: int = 0) -> bool:
    return model.fits(system, question + RETRY.format(problem="." * LONGEST_PROBLEM), schema, extra)


class Asker(Generic[Reply]):
    """Asks one step's questions. Each is a LangGraph task, so a resumed job gets its earlier replies back.

    Tasks are told apart by the order in which they start, so that order must not depend on timing.
    """

    def __init__(self, journal: Journal, schema: type[Reply], system: str, progress: Progress) -> None:
        self._journal, self._schema, self._system, self._progress = journal, schema, system, progress
        self._model = toc_model(journal.context)
        self._slots = asyncio.Semaphore(calls_of_one_job())
        self._failure: str | None = None
        journal.progress(progress)

    async def ask_all(self, questions: Iterable[tuple[str, Check[Reply]]]) -> list[Reply]:
        outcomes = await asyncio.gather(*[self._start(question, check) for question, check in questions])
        self._journal.usage = sum((Usage(**outcome["usage"]) for outcome in outcomes), self._journal.usage)
        for outcome in outcomes:
            if outcome["error"]:
                raise ModelError(outcome["error"])
        return [self._schema.model_validate(outcome["reply"]) for outcome in outcomes]

    def _start(self, question: str, check: Check[Reply]) -> Awaitable[Json]:
        @task
        async def ask_model() -> Json:
            async with self._slots:
                reply, usage = await self._ask(question, check)
            done = self._progress
            self._progress = Progress(done.task, done.done + 1, done.total)
            self._journal.progress(self._progress)
            error = None if reply else self._failure
            return {"reply": reply.model_dump() if reply else None, "error": error, "usage": asdict(usage)}

        return ask_model()

    async def _ask(self, question: str, check: Check[Reply]) -> tuple[Reply | None, Usage]:
        """Ask one question, at most twice. Once any question has failed for good, no more are sent."""
        spent, problem = Usage(), None
        for _ in range(2):
            if self._failure:
                return None, spent
            try:
                user = question + (RETRY.format(problem=problem) if problem else "")
                reply, usage = await self._model.structured(self._schema, self._system, user)
            except BadReplyError as error:
                spent, problem = spent + Usage(calls=1), str(error)
            except ModelError as error:  # the call has already been retried
                self._failure = str(error)
            else:
                spent, problem = spent + usage, check(reply)
                if not problem:
                    return reply, spent
        self._failure = self._failure or f"{self._model.name} gave a bad reply twice. {problem}"
        return None, spent


def fall_back(job: Job, error: ModelError, journal: Journal) -> Job:
    """Hand the job to the layout engine, with a warning that says why."""
    journal.warn(f"The model could not read the contents of {job['source']}, so the layout engine did. {error}")
    return job | {"engine": "layout"}
