"""A whole evaluation: the datasets, their documents, an experiment for each target, and the report."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from langsmith import tracing_context

from evals import hosted
from evals.cases import SectionKey
from evals.datasets.dataset import Dataset
from evals.datasets.loader import is_local, read_datasets
from evals.documents import find_files, missing_file, prepare_collection
from evals.evaluators.citations import Originals
from evals.evaluators.scorer import Scorer
from evals.experiment import Experiment
from evals.goals import Threshold, check_threshold, success_figures
from evals.keys import key_warnings
from evals.report import ExperimentReport, Report, summarize
from evals.targets import Materials, TargetName, needs_collection, possible_targets, usual_targets
from nodes.context import Context
from tools.core.errors import InputError, NotFoundError
from tools.core.progress import OnProgress, Progress, ignore_progress


@dataclass(frozen=True, slots=True)
class Options:
    """`local` keeps everything from LangSmith although a key is set. `judge_model` defaults to the answering model.

    With `against`, each graph runs again under those settings. Thresholds hold for the first run.
    """

    target: TargetName | None = None
    collection: str | None = None
    docs: Path | None = None
    local: bool = False
    judge: bool = True
    judge_model: str | None = None
    concurrency: int = 1
    thresholds: Sequence[Threshold] = ()
    context: Context = field(default_factory=Context)
    against: Context | None = None


async def evaluate(name: str, options: Options, progress: OnProgress = ignore_progress) -> Report:
    """`name` is "sample", a path, or the name of a dataset on LangSmith."""
    # Tracing may be on in the environment, and would send whole documents as they are ingested.
    with ExitStack() as stack, tracing_context(enabled=False):
        client = stack.enter_context(hosted.connect()) if hosted.has_key() and not options.local else None
        evaluation = _Evaluation(options, client, progress)
        datasets = await asyncio.to_thread(_datasets, name, client)
        chosen = [(dataset, targets) for dataset in datasets if (targets := _targets(dataset, options.target))]
        if not chosen:
            raise InputError(f"{name} cannot evaluate {options.target}. Use {usual_targets(datasets[0])[-1]}.")
        for dataset, targets in chosen:
            await evaluation.add(dataset, targets)
    return evaluation.report()


def _datasets(name: str, client: hosted.HostedClient | None) -> list[Dataset]:
    if is_local(name):
        return read_datasets(name)
    if client is None:
        raise NotFoundError(f"{name!r} is not a file or folder. For a dataset on LangSmith, set LANGSMITH_API_KEY.")
    return [hosted.pull(client, name)]


def _targets(dataset: Dataset, wanted: TargetName | None) -> list[TargetName]:
    return [name for name in possible_targets(dataset) if name == wanted] if wanted else usual_targets(dataset)


@dataclass
class _Evaluation:
    options: Options
    client: hosted.HostedClient | None
    progress: OnProgress
    experiments: list[ExperimentReport] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    async def add(self, dataset: Dataset, targets: Sequence[TargetName]) -> None:
        self.warnings += dataset.warnings
        materials = await self._materials(dataset)
        if self.client and dataset.folder:
            self.progress(Progress(f"Sending {dataset.name} to LangSmith (--local keeps it here)"))
            await asyncio.to_thread(hosted.push_for_a_run, self.client, dataset)
        for target in targets:
            report = await self._run(dataset, target, replace(materials, context=self.options.context))
            if self.options.against and target != "search":  # which takes no run settings
                report.against = await self._run(dataset, target, replace(materials, context=self.options.against))
            self.experiments.append(report)
        if materials.collection:  # last, since its searches would warm the caches
            self.warnings += await key_warnings(dataset, materials.collection)

    def report(self) -> Report:
        return Report(
            experiments=self.experiments,
            success_figures=success_figures(self.experiments),
            thresholds=[check for each in self.options.thresholds for check in check_threshold(each, self.experiments)],
            warnings=list(dict.fromkeys(self.warnings)),
            errors=self.errors,
        )

    async def _materials(self, dataset: Dataset) -> Materials:
        options = self.options
        if isinstance(dataset.cases[0], SectionKey):
            if not (files := await asyncio.to_thread(find_files, dataset, options.docs)):
                raise missing_file(dataset.sources[0])
            return Materials(files=files)
        if not needs_collection(dataset):
            return Materials()
        collection, warnings = await prepare_collection(
            dataset, collection=options.collection, docs=options.docs, progress=self.progress
        )
        self.warnings += warnings
        return Materials(collection)

    async def _run(self, dataset: Dataset, target: TargetName, materials: Materials) -> ExperimentReport:
        judging, context, collection = Context(model=self.options.judge_model), materials.context, materials.collection
        judge = judging.chat_model if self.options.judge and judging.has_model else None
        scorer = Scorer(target, Originals(collection), judge, context.has_model)
        experiment = Experiment(dataset, materials, scorer, self.client, self.progress)
        outcomes = await experiment.run(self.options.concurrency)
        self.warnings += [warning for outcome in outcomes for warning in outcome.output["warnings"]]
        if failed := [outcome for outcome in outcomes if outcome.error]:
            count, first = f"{len(failed)} of {len(outcomes)}", failed[0]
            self.errors.append(f"{target}: {count} examples failed, first {first.case.id}. {first.error}")
        self.errors += [experiment.upload_error] if experiment.upload_error else []
        report = summarize(outcomes, dataset=dataset.name, target=target, collection=collection, url=experiment.url)
        return report.model_copy(update={"settings": context.model_dump(exclude_unset=True)})
