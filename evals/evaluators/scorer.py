"""Applies the evaluators that fit an example."""

import asyncio
from dataclasses import dataclass

from evals.cases import Case, Json, JudgedQuery, SectionKey
from evals.evaluators.answers import score_answer
from evals.evaluators.citations import Originals, score_citations
from evals.evaluators.costs import score_costs
from evals.evaluators.figures import Score
from evals.evaluators.judge import score_correctness
from evals.evaluators.ranks import score_ranking
from evals.evaluators.sections import score_sections
from evals.targets import TargetName
from tools.core.errors import GakjuError
from tools.models import ChatModel


@dataclass(frozen=True, slots=True)
class Outcome:
    """`error` is the target's, or says that an evaluator could not do its work."""

    case: Case
    output: Json
    scores: list[Score]
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Scorer:
    target: TargetName
    originals: Originals
    judge: ChatModel | None = None
    has_model: bool = False

    async def score(self, case: Case, output: Json) -> Outcome:
        scores, error = list(score_costs(output, has_model=self.has_model)), output["error"]
        if isinstance(case, SectionKey):
            scores += score_sections(case, output)
        elif isinstance(case, JudgedQuery) or self.target == "search":
            scores += score_ranking(case, output)
        else:
            scores += score_answer(case, output)
            try:
                scores += await asyncio.to_thread(score_citations, case, output, self.originals)
                scores += await score_correctness(case, output, self.judge) if self.judge else []
            except GakjuError as failure:
                error = f"Not scored in full. {failure}"
        return Outcome(case, output, scores, error)
