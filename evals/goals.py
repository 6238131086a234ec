"""Measured figures against bounds: the product's success figures, and a caller's thresholds."""

import difflib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from evals.evaluators.figures import FIGURES
from evals.report import Check, ExperimentReport
from evals.targets import TargetName
from tools.core.errors import InputError

LEAST_PRECISION = 0.7
MOST_SECONDS = 5
MOST_UNSUPPORTED = 0.1
LEAST_GRADE = 0.7
LEAST_SERVED = 0.99

_THRESHOLD = re.compile(r"(?:(\w+)\.)?([\w@]+)=(\d+|\d*\.\d+)")


@dataclass(frozen=True, slots=True)
class Threshold:
    """The worst value that passes. With no `target`, it holds for each that measures the figure."""

    figure: str
    bound: float
    target: str | None = None


def read_threshold(text: str) -> Threshold:
    match = _THRESHOLD.fullmatch(text.replace(" ", "").lower())
    if not match:
        raise InputError(f"{text!r} is not a threshold. Write FIGURE=NUMBER, such as evidence=0.7 or search.seconds=1.")
    target, figure, bound = match[1], match[2], float(match[3])
    if target and target not in get_args(TargetName):
        raise InputError(f"There is no target {target!r}. Use one of {', '.join(get_args(TargetName))}.")
    if figure not in FIGURES:
        near = difflib.get_close_matches(figure, FIGURES, cutoff=0.5) or FIGURES
        raise InputError(f"There is no figure {figure!r}. Use one of {', '.join(near)}.")
    if bound > (math.inf if FIGURES[figure].cost else 1):
        raise InputError(f"{figure} is a share. Give a threshold from 0 to 1.")
    return Threshold(figure, bound, target)


def check_threshold(threshold: Threshold, experiments: Sequence[ExperimentReport]) -> list[Check]:
    figure, bound, at_most = threshold.figure, threshold.bound, FIGURES[threshold.figure].lower_is_better
    wanted = f"at {'most' if at_most else 'least'} {bound:g}"
    checks = [
        Check(
            name=f"{each.target}.{figure}",
            wanted=wanted,
            value=value,
            met=value <= bound if at_most else value >= bound,
        )
        for each in experiments
        if figure in each.figures and threshold.target in (None, each.target)
        for value in [each.figures[figure].value]
    ]
    return checks or [Check(name=".".join(filter(None, [threshold.target, figure])), wanted=wanted)]


def success_figures(experiments: Sequence[ExperimentReport]) -> list[Check]:
    searched = next((each for each in experiments if each.target == "search"), None)
    answered = next((each for each in experiments if each.target == "rag_workflow"), None)
    precision = _success("Precision at 10", searched, "full_precision@10", LEAST_PRECISION)
    if searched and precision.value is None:
        instead = ", ".join(f"{name} {searched.figures[name].value:.3f}" for name in ("ndcg@10", "recall@10"))
        precision.note = f"no query has ten relevant passages; {instead}"
    grade = _success("Mean grade", answered, "grade", LEAST_GRADE)
    if answered and grade.value is None:
        grade.note = "only a model grades"
    return [
        precision,
        _success("Mean answer time (s)", answered, "seconds", MOST_SECONDS),
        _success("Answers with an unsupported claim", answered, "unsupported_answers", MOST_UNSUPPORTED),
        grade,
        Check(name="Served under load and faults", wanted=f"at least {LEAST_SERVED}", note="the load benchmark's"),
    ]


def _success(name: str, experiment: ExperimentReport | None, figure: str, bound: float) -> Check:
    under = FIGURES[figure].lower_is_better
    wanted = f"{'under' if under else 'above'} {bound:g}"
    if experiment is None or figure not in experiment.figures:
        return Check(name=name, wanted=wanted)
    value = experiment.figures[figure].value
    met = value < bound if under else value > bound
    return Check(name=name, wanted=wanted, value=value, met=met, note=f"{' and '.join(experiment.modes)} mode")
