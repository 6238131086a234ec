"""One target over one dataset, through `langsmith.aevaluate`."""

import asyncio
import io
import time
import uuid
import warnings
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field
from importlib.metadata import version

from langsmith import Client, aevaluate, tracing_context
from langsmith.evaluation import EvaluationResult, EvaluationResults
from langsmith.schemas import Example, Run

from evals.cases import Case, Json, Question
from evals.datasets.dataset import Dataset
from evals.evaluators.figures import Score
from evals.evaluators.scorer import Outcome, Scorer
from evals.hosted import HostedClient, examples_of
from evals.targets import TARGETS, Materials
from tools.core.errors import GakjuError
from tools.core.progress import OnProgress, Progress

LARGEST_SCORE = 99_999  # LangSmith refuses more, but takes any number as a value


@dataclass
class Experiment:
    """With no `client`, nothing is sent to LangSmith, whatever the environment says."""

    dataset: Dataset
    materials: Materials
    scorer: Scorer
    client: HostedClient | None
    progress: OnProgress
    url: str | None = None
    upload_error: str | None = None
    _cases: dict[uuid.UUID, Case] = field(default_factory=dict)
    _outcomes: dict[uuid.UUID, Outcome] = field(default_factory=dict)
    # aevaluate logs an exception and goes on, which would make a bug look like a smaller dataset.
    _bugs: list[Exception] = field(default_factory=list)

    async def run(self, concurrency: int) -> list[Outcome]:
        """In the dataset's order."""
        cases = [case for case in self.dataset.cases if self._can_be_scored(case)]
        examples = await asyncio.to_thread(self._examples, cases)
        self._cases = {example.id: case for example, case in zip(examples, cases, strict=True)}
        self._report_progress()
        await self._evaluate(examples, concurrency)
        if self._bugs:
            raise self._bugs[0]
        outcomes = [self._outcomes[example.id] for example in examples]
        if self.client:
            score_count = sum(len(outcome.scores) for outcome in outcomes)
            self.upload_error = await asyncio.to_thread(self.client.finish_upload, score_count)
        return outcomes

    def _can_be_scored(self, case: Case) -> bool:
        return self.scorer.target != "search" or not isinstance(case, Question) or bool(case.evidence)

    def _examples(self, cases: Sequence[Case]) -> list[Example]:
        if self.client is None:
            return [Example(id=uuid.uuid4(), inputs=case.inputs, outputs=case.reference) for case in cases]
        hosted = examples_of(self.client, self.dataset.name)
        if any(case.id not in hosted for case in cases):
            raise GakjuError(f"{self.dataset.name} changed on LangSmith during the evaluation. Run it again.")
        # The target gets the inputs under their proper names, whichever the hosted example uses.
        return [hosted[case.id].model_copy(update={"inputs": case.inputs}) for case in cases]

    async def _evaluate(self, examples: Sequence[Example], concurrency: int) -> None:
        context = self.materials.context
        # The key keeps it from signing in with a saved profile, and `info` from asking the server about itself.
        client = self.client or Client(api_key="unused", auto_batch_tracing=False, info={}, tracing_mode="langsmith")
        with redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "'upload_runs' parameter is in beta")
            results = await aevaluate(
                self._predict,
                data=examples,
                evaluators=[self._score],
                client=client,
                upload_runs=self.client is not None,
                disable_evaluator_tracing=True,
                experiment_prefix=self.scorer.target,
                metadata=context.model_dump(exclude_unset=True)
                | {"gakju": version("gakju"), "model": context.chat_model.name if context.has_model else None},
                max_concurrency=concurrency,
            )
        self.url = results.url if self.client else None

    async def _predict(self, inputs: Json) -> Json:
        start = time.perf_counter()
        with nullcontext() if self.client else tracing_context(enabled=False):
            try:
                output = await TARGETS[self.scorer.target](inputs, self.materials)
            except GakjuError as error:
                output = {"error": str(error)}
            except Exception as bug:  # noqa: BLE001 - raised again by `run`
                self._bugs.append(bug)
                output = {"error": repr(bug)}
        return {"mode": None, "warnings": [], "error": None} | output | {"seconds": time.perf_counter() - start}

    async def _score(self, run: Run, example: Example | None) -> EvaluationResults:
        assert example
        try:
            with tracing_context(enabled=False):
                outcome = await self.scorer.score(self._cases[example.id], run.outputs or {})
        except Exception as bug:  # noqa: BLE001 - raised again by `run`
            self._bugs.append(bug)
            return {"results": []}
        self._outcomes[example.id] = outcome
        self._report_progress()
        return {"results": [_feedback(score) for score in outcome.scores]}

    def _report_progress(self) -> None:
        task = f"Evaluating {self.scorer.target} on {self.dataset.name}"
        self.progress(Progress(task, len(self._outcomes), len(self._cases)))


def _feedback(score: Score) -> EvaluationResult:
    if score.value > LARGEST_SCORE:
        return EvaluationResult(key=score.figure, value=score.value)
    return EvaluationResult(key=score.figure, score=float(score.value), comment=score.fault or None)
