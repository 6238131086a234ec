"""Time to an answer about the sample policy: cold and warm, with no model and with a scripted one.

    python -m evals.benchmarks.answer_time

The scripted model takes a fixed time for each chat call, so the figure counts round trips and gakju's own work. It says
nothing of a real model's speed.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import chdir
from itertools import count
from pathlib import Path

from evals.benchmarks.harness import scratch_database
from evals.benchmarks.scripted_habits import Json
from evals.benchmarks.scripted_openai import ScriptedOpenAI
from evals.benchmarks.scripted_replies import cooperate, plan, subtask
from evals.samples import POLICY_PDF
from graphs import calls
from nodes.context import Context
from tools.core.settings import get_settings

QUESTION = "청약 철회는 며칠 안에 할 수 있나요?"
SUBJECTS = ("청약 철회", "소멸시효", "여권 재발급")
CALL_SECONDS = 1.0
REPEATS = 7

_unused = count()


def main() -> None:
    with scratch_database() as home, chdir(home):  # away from any .env
        _show("first command: new database, ingest, answer", _command("ask", QUESTION, str(POLICY_PDF)))
        _show("a later command", statistics.median(_command("ask", QUESTION) for _ in range(3)))
        _show("gakju --help", statistics.median(_command("--help") for _ in range(3)))
        asyncio.run(_warm())


async def _warm() -> None:
    _show("warm, no model", await _median_seconds("extractive"))
    with ScriptedOpenAI() as server:
        os.environ["OPENAI_BASE_URL"] = server.url
        get_settings.cache_clear()
        await calls.ingest([POLICY_PDF])  # adds the vectors
        cooperate(server)
        server.delay = CALL_SECONDS
        for parts in (1, 3):
            server.on("SearchPlan", *(_new_plan(SUBJECTS[:parts]) for _ in range(REPEATS + 1)))
            seconds = await _median_seconds("llm")
            _show(f"warm, scripted model, {parts} subtask(s): {seconds / CALL_SECONDS:.2f} times one call", seconds)


def _new_plan(subjects: Sequence[str]) -> Json:
    """With wordings that have not been embedded before."""
    wordings = ([subject, *(f"{subject} {next(_unused)}" for _ in range(3))] for subject in subjects)
    return plan(*(subtask(number, *words) for number, words in enumerate(wordings, 1)))


async def _median_seconds(mode: str) -> float:
    """Each run names another model, so that no cache answers for it. The first only warms the process."""
    times = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        output = await calls.ask(QUESTION, context=Context(model=f"scripted-{next(_unused)}"))
        times.append(time.perf_counter() - start)
        if (output["status"], output["mode"], output["warnings"]) != ("answered", mode, []):
            raise SystemExit(f"The run did not take the path being timed: {output['status']}, {output['warnings']}")
    return statistics.median(times[1:])


def _command(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("gakju"), *arguments], capture_output=True, check=True)
    return time.perf_counter() - start


def _show(what: str, seconds: float) -> None:
    print(f"{seconds:6.2f} s  {what}", flush=True)


if __name__ == "__main__":
    main()
