"""An evaluation's results, as `--json` prints them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, computed_field

from evals.cases import Json, label_of
from evals.evaluators.figures import FIGURES, Score
from evals.evaluators.scorer import Outcome
from evals.targets import TargetName


class Measure(BaseModel):
    """`count` is of examples, or of the sections, claims or citations that the figure is about."""

    value: float
    count: int


class CaseResult(BaseModel):
    """`shortfall` adds up how far its scores are from perfect."""

    id: str
    kind: str
    input: str
    status: str | None
    answer: str | None
    scores: dict[str, float]
    faults: list[str]
    shortfall: float
    error: str | None


class ExperimentReport(BaseModel):
    """A figure that was not measured is absent. `worst` has the ids of the cases with a fault, the worst first.

    `settings` are the run settings that were given, and `against` is the same experiment under other settings.
    """

    dataset: str
    target: TargetName
    collection: str | None
    url: str | None
    modes: dict[str, int]
    figures: dict[str, Measure]
    by_kind: dict[str, dict[str, Measure]]
    worst: list[str]
    cases: list[CaseResult]
    settings: Json = {}
    against: "ExperimentReport | None" = None


class Check(BaseModel):
    """A figure against a bound. With no `value` it was not measured, and `met` is None."""

    name: str
    wanted: str
    value: float | None = None
    met: bool | None = None
    note: str = ""


class Report(BaseModel):
    experiments: list[ExperimentReport]
    success_figures: list[Check]
    thresholds: list[Check]
    warnings: list[str]
    errors: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        return not self.errors and all(check.met for check in self.thresholds)


def summarize(
    outcomes: Sequence[Outcome], *, dataset: str, target: TargetName, collection: str | None, url: str | None
) -> ExperimentReport:
    cases = [_case_result(outcome) for outcome in outcomes]
    kinds = dict.fromkeys(outcome.case.kind for outcome in outcomes if outcome.case.kind)
    return ExperimentReport(
        dataset=dataset,
        target=target,
        collection=collection,
        url=url,
        modes=Counter(outcome.output["mode"] for outcome in outcomes if outcome.output["mode"]),
        figures=_measures(outcomes),
        by_kind={kind: _measures(outcome for outcome in outcomes if outcome.case.kind == kind) for kind in kinds},
        worst=[case.id for case in sorted(cases, key=lambda case: -case.shortfall) if case.faults],
        cases=cases,
    )


def _measures(outcomes: Iterable[Outcome]) -> dict[str, Measure]:
    scores: dict[str, list[Score]] = defaultdict(list)
    for outcome in outcomes:
        for score in outcome.scores:
            scores[score.figure].append(score)
    measures = {figure: _mean(each) for figure, each in scores.items()}
    if times := sorted(score.value for score in scores["seconds"]):
        measures["seconds_p95"] = Measure(value=times[math.ceil(0.95 * len(times)) - 1], count=len(times))
    return {figure: measures[figure] for figure in FIGURES if figure in measures}


def _mean(scores: Sequence[Score]) -> Measure:
    """Rounded, so that seven in ten meets a threshold of 0.7."""
    count = sum(score.weight for score in scores)
    return Measure(value=round(sum(score.value * score.weight for score in scores) / count, 9), count=count)


def _case_result(outcome: Outcome) -> CaseResult:
    return CaseResult(
        id=outcome.case.id,
        kind=outcome.case.kind,
        input=label_of(outcome.case),
        status=outcome.output.get("status"),
        answer=outcome.output.get("answer"),
        scores={score.figure: score.value for score in outcome.scores},
        faults=[score.fault for score in outcome.scores if score.fault],
        shortfall=sum(score.shortfall for score in outcome.scores),
        error=outcome.error,
    )
