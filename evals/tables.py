"""A report as people read it."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.markup import escape
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from evals.evaluators.figures import FIGURES
from evals.report import Check, ExperimentReport, Measure, Report

# Shown for each kind of example, where they were measured.
BY_KIND = ("ndcg@10", "recall@5", "section_accuracy", "right", "evidence", "correctness", "right_declines")
NOT_MEASURED = "not measured"


def render(report: Report, worst: int) -> Iterator[RenderableType]:
    for experiment in report.experiments:
        yield _heading(experiment)
        if experiment.against:
            yield _side_by_side(experiment, experiment.against)
            yield from _changed_cases(experiment, experiment.against)
        else:
            yield _figures(experiment)
        if len(experiment.by_kind) > 1:
            yield _kinds(experiment)
        yield from _worst_cases(experiment, worst)
    yield _checks("Success figure", report.success_figures, unmeasured="")
    if report.thresholds:
        yield _checks("Threshold", report.thresholds, unmeasured="no")


def _heading(experiment: ExperimentReport) -> Text:
    facts = [f"n = {len(experiment.cases)}", *(f"{count} {mode}" for mode, count in experiment.modes.items())]
    facts += [f"collection {experiment.collection}"] if experiment.collection else []
    heading = Text.assemble((f"{experiment.target} on {experiment.dataset}", "bold"), f" ({', '.join(facts)})")
    return heading + f"\n{experiment.url}" if experiment.url else heading


def _figures(experiment: ExperimentReport) -> Table:
    table = _table("Figure", "Value", "n", "")
    for name, measure in experiment.figures.items():
        table.add_row(name, _number(measure.value), str(measure.count), Text(FIGURES[name].meaning, "dim"))
    return table


def _side_by_side(first: ExperimentReport, second: ExperimentReport) -> Table:
    table = _table("Figure", escape(_settings(first)), escape(_settings(second)), "Change", "")
    for name, figure in FIGURES.items():
        one, other = first.figures.get(name), second.figures.get(name)
        change = f"{other.value - one.value:+,.3f}" if one and other else ""
        if one or other:
            table.add_row(name, _cell(one), _cell(other), change, Text(figure.meaning, "dim"))
    return table


def _changed_cases(first: ExperimentReport, second: ExperimentReport) -> Iterator[RenderableType]:
    """On a small dataset, these say more than the difference of two means."""
    for one, other in ((first, second), (second, first)):
        pairs = zip(one.cases, other.cases, strict=True)
        if ids := [mine.id for mine, theirs in pairs if mine.scores.get("right") and not theirs.scores.get("right")]:
            yield Text(f"  Right only with {_settings(one)}: {', '.join(ids)}\n")


def _settings(experiment: ExperimentReport) -> str:
    return " ".join(f"{name}={value}" for name, value in experiment.settings.items()) or "defaults"


def _kinds(experiment: ExperimentReport) -> Table:
    names = [name for name in BY_KIND if name in experiment.figures]
    table = _table("Kind", "n", *names)
    for kind, measures in experiment.by_kind.items():
        table.add_row(Text(kind), str(measures["served"].count), *(_cell(measures.get(name)) for name in names))
    return table


def _worst_cases(experiment: ExperimentReport, most: int) -> Iterator[RenderableType]:
    cases = {case.id: case for case in experiment.cases}
    if shown := experiment.worst[:most]:
        yield Text(f"  Worst {len(shown)} of {len(experiment.worst)} with a fault", "bold")
        for case in map(cases.__getitem__, shown):
            yield Padding(Text.assemble((case.id, "cyan"), f"  {case.input}"), (0, 0, 0, 2), expand=False)
            yield Padding(Text("\n".join(case.faults), "dim"), (0, 0, 0, 6), expand=False)
        yield Text()


def _checks(title: str, checks: Sequence[Check], *, unmeasured: str) -> Table:
    table = _table(title, "Intent", "Measured", "Met", "")
    for check in checks:
        met = {True: Text("yes", "green"), False: Text("no", "red"), None: Text(unmeasured, "red")}[check.met]
        value = NOT_MEASURED if check.value is None else _number(check.value)
        table.add_row(check.name, check.wanted, value, met, Text(check.note, "dim"))
    return table


def _table(first: str, *others: str) -> Table:
    """Named columns after the first hold numbers; one with no name holds a remark."""
    table = Table(first, box=box.SIMPLE_HEAD)
    for name in others:
        table.add_column(name, justify="right" if name else "left", no_wrap=bool(name))
    return table


def _cell(measure: Measure | None) -> str:
    return _number(measure.value) if measure else ""


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3f}"
