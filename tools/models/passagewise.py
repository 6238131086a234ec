"""One model call for each passage of a document, side by side."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from tools.core.errors import BadReplyError, InputError, ModelError, PromptSizeError, QuotaError
from tools.core.progress import OnProgress, Progress
from tools.core.usage import Usage
from tools.models.slots import calls_of_one_job

FAILURES_IN_A_ROW = 8  # then the endpoint is taken to be down


@dataclass(slots=True)
class ModelWork:
    """How many passages a model worked on. `problem` says why it left some undone."""

    done: int = 0
    usage: Usage = field(default_factory=Usage)
    problem: str | None = None
    warnings: tuple[str, ...] = ()


async def ask_about_each(
    ordinals: Sequence[int],
    ask: Callable[[int], Awaitable[Usage]],
    *,
    task: str,
    progress: OnProgress,
    most_failures: int = FAILURES_IN_A_ROW,
    most_bad_replies: float = math.inf,
) -> ModelWork:
    """Call `ask` for each passage's ordinal, several at once.

    Gives up after `most_failures` failed calls, or `most_bad_replies` unusable replies, with no success between them,
    and at once when the quota is used up. `ask` stores its own result, so nothing is lost if the work stops halfway.
    """
    work, waiting = ModelWork(), iter(ordinals)
    failures, bad_replies, given_up = 0, 0, False

    async def work_through() -> None:
        nonlocal failures, bad_replies, given_up
        while not given_up and (ordinal := next(waiting, None)) is not None:
            try:
                usage = await ask(ordinal)
            except (BadReplyError, InputError, PromptSizeError) as error:  # this passage's trouble alone
                work.problem, bad_replies = str(error), bad_replies + 1
            except QuotaError as error:
                work.problem, given_up = str(error), True
            except ModelError as error:
                work.problem, failures = str(error), failures + 1
            else:
                work.done, work.usage, failures, bad_replies = work.done + 1, work.usage + usage, 0, 0
            given_up |= failures >= most_failures or bad_replies >= most_bad_replies
            progress(Progress(task, work.done, len(ordinals)))

    workers = [asyncio.create_task(work_through()) for _ in range(calls_of_one_job())]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
    return work
