"""`gakju eval run`, `push` and `feedback`."""

from __future__ import annotations

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gakju.cli.app import CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_error, print_json, showing_progress, stderr, stdout, warn
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError

if TYPE_CHECKING:
    from evals.report import Report
    from nodes.context import Context

MOST_WARNINGS = 10

evaluations = typer.Typer(help="Measure answers, search and parsing against a dataset.", no_args_is_help=True)
app.add_typer(evaluations, name="eval")

Target = Annotated[
    Literal["rag_workflow", "answer_generator", "toc_parser", "search"] | None,
    typer.Option(help="What to evaluate. Default: what the dataset is for."),
]
Collection = Annotated[str | None, typer.Option(metavar="NAME", help="Ask this collection, and ingest nothing.")]
Docs = Annotated[Path | None, typer.Option(exists=True, help="The documents, if they are not beside the dataset.")]
Thresholds = Annotated[
    list[str] | None,
    typer.Option(metavar="FIGURE=NUMBER", help="Exit 1 if the figure is worse than this, or was not measured."),
]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A run setting.")]
Against = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="Run again with this setting changed, and compare.")
]


@evaluations.command()
def run(
    dataset: Annotated[
        str, typer.Argument(metavar="NAME_OR_PATH", help='"sample", a file or folder, or a dataset on LangSmith.')
    ],
    target: Target = None,
    collection: Collection = None,
    docs: Docs = None,
    threshold: Thresholds = None,
    settings: Settings = None,
    against: Against = None,
    local: Annotated[bool, typer.Option("--local", help="Send nothing to LangSmith, even with a key.")] = False,
    judge: Annotated[bool, typer.Option(help="With a model set, have it judge the answers.")] = True,
    judge_model: Annotated[str | None, typer.Option(metavar="NAME", help="Default: OPENAI_MODEL.")] = None,
    concurrency: Annotated[int, typer.Option(min=1, max=32, help="Examples at once. More stretches the times.")] = 1,
    worst: Annotated[int, typer.Option(min=0, help="How many of the worst cases to show.")] = 3,
    out: Annotated[Path | None, typer.Option(metavar="FILE.json", dir_okay=False, help="Save the JSON too.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Evaluate on a dataset. With a LangSmith key the experiment is recorded there; with none, nothing is sent."""
    os.environ.setdefault("TQDM_DISABLE", "1")  # LangSmith's own bar; read when tqdm is imported
    from evals.evaluation import Options, evaluate
    from evals.goals import read_threshold
    from gakju.twins import blocking

    if collection and docs:
        raise typer.BadParameter("--docs are ingested into a collection of their own, so they take no --collection.")
    if out and not out.parent.is_dir():
        raise typer.BadParameter(f"The folder {out.parent} does not exist.", param_hint="--out")
    try:
        thresholds = [read_threshold(text) for text in threshold or ()]
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--threshold") from None
    context = _run_settings(settings or [], "--set")
    other = _run_settings([*(settings or []), *against], "--against") if against else None
    options = Options(target, collection, docs, local, judge, judge_model, concurrency, thresholds, context, other)
    with showing_progress() as progress:
        report = blocking(evaluate)(dataset, options, progress)
    try:
        _show(report, worst, as_json)
    finally:  # the reader of a pipe may have left
        if out:
            _save(report, out)
    if not report.passed:
        raise typer.Exit(1)


@evaluations.command()
def push(
    dataset: Annotated[str, typer.Argument(metavar="PATH", help='"sample", or a file or folder of examples.')],
    name: Annotated[str | None, typer.Option(help="Its name on LangSmith. Default: the file's.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove hosted examples that PATH does not have.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Create a dataset on LangSmith, or bring it up to date."""
    from evals import hosted
    from evals.datasets.loader import read_datasets

    datasets = read_datasets(dataset)
    if name and len(datasets) > 1:
        raise typer.BadParameter(f"{dataset} is several datasets, so it takes no --name.")
    for warning in (warning for each in datasets for warning in each.warnings):
        warn(warning)
    with hosted.connect() as client:
        results = [hosted.push(client, replace(each, name=name or each.name), prune=prune) for each in datasets]
    if as_json:
        print_json({"datasets": [asdict(result) for result in results]})
        return
    for result in results:
        counts = [f"{count} {what}" for what, count in asdict(result).items() if count and isinstance(count, int)]
        stdout.print(f"{result.name}: {', '.join(counts)}. {result.url}", soft_wrap=True)


@evaluations.command()
def feedback(
    out: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A new .csv or .jsonl. Default: stdout.")] = None,
    collection: CollectionOption = DEFAULT_COLLECTION,
) -> None:
    """Export the answers that readers gave a thumbs-down, as examples."""
    from evals.datasets.feedback import json_lines, rejected_questions, write_questions

    start_database()
    questions = rejected_questions(collection)
    if not questions:
        warn(f"No answer in the collection {collection!r} has a thumbs-down, so nothing was written.")
    elif out:
        write_questions(questions, out)
        stderr.print(f"Examples written to {out}: {len(questions)}. Fill in their answers.", soft_wrap=True)
    else:
        print(json_lines(questions), end="")


def _run_settings(pairs: list[str], flag: str) -> Context:
    from nodes.context import Context
    from tools.core.validation import checked

    given = {}
    for pair in pairs:
        name, is_pair, value = map(str.strip, pair.partition("="))
        if not is_pair or name not in Context.model_fields:
            names = ", ".join(Context.model_fields)
            raise typer.BadParameter(f"{pair!r} is not NAME=VALUE. The names are {names}.", param_hint=flag)
        given[name] = value
    try:
        return checked(Context, given)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from None


def _show(report: Report, worst: int, as_json: bool) -> None:
    from evals.tables import render

    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        for part in render(report, worst):
            stdout.print(part)
    for warning in report.warnings[:MOST_WARNINGS]:
        warn(warning)
    if more := report.warnings[MOST_WARNINGS:]:
        warn(f"The JSON report has {len(more)} more.")
    for error in report.errors:
        print_error(error)
    for check in report.thresholds:
        if not check.met:
            value = "was not measured" if check.value is None else f"is {check.value:.4g}"
            print_error(f"{check.name} {value}, and must be {check.wanted}.")


def _save(report: Report, path: Path) -> None:
    try:
        path.write_text(report.model_dump_json(indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Name another file.") from None
