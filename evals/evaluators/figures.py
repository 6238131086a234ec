"""Every figure that a report can hold, in the order that it is shown."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    """A `cost` is a quantity; any other figure is from 0 to 1. Those that `marks_faults` choose the worst cases."""

    meaning: str
    lower_is_better: bool = False
    cost: bool = False
    marks_faults: bool = True


@dataclass(frozen=True, slots=True)
class Score:
    """One example's part in a figure, which is the mean by `weight`. `note` says what went wrong."""

    figure: str
    value: float
    note: str = ""
    weight: int = 1

    @property
    def shortfall(self) -> float:
        """How far from perfect, from 0 to 1."""
        figure = FIGURES[self.figure]
        if not figure.marks_faults:
            return 0
        return self.value if figure.lower_is_better else 1 - self.value

    @property
    def fault(self) -> str:
        """Empty if there is none."""
        return ": ".join(filter(None, [f"{self.figure} {self.value:.2f}", self.note])) if self.shortfall else ""


def _cost(meaning: str) -> Figure:
    return Figure(meaning, lower_is_better=True, cost=True, marks_faults=False)


FIGURES = {
    "ndcg@10": Figure("nDCG of the first ten"),
    "mrr@10": Figure("1 / rank of the first relevant", marks_faults=False),
    "recall@5": Figure("relevant ones in the first five", marks_faults=False),
    "recall@10": Figure("relevant ones in the first ten"),
    "precision@10": Figure("of the first ten, the relevant", marks_faults=False),
    "full_precision@10": Figure("the same, where ten are relevant", marks_faults=False),
    "toc_pages": Figure("F1 of the contents pages"),
    "section_accuracy": Figure("located, cut and placed"),
    "sections_located": Figure("right title on the right page", marks_faults=False),
    "sections_cut": Figure("right first and last words", marks_faults=False),
    "sections_placed": Figure("right rider and chapter", marks_faults=False),
    "section_ends": Figure("right last page"),
    "right": Figure("key answers with the deciding words"),
    "sure_is_right": Figure("of those called answered, the right"),
    "right_and_sure": Figure("right, and called answered", marks_faults=False),
    "evidence": Figure("deciding words that are cited"),
    "correctness": Figure("agrees with the reference (model-judged)"),
    "misleading_answers": Figure("answers that cite no deciding words", lower_is_better=True),
    "right_declines": Figure("unanswerable, and declined"),
    "wrong_declines": Figure("answerable, but declined", lower_is_better=True),
    "citation_rate": Figure("claims with a citation"),
    "citation_validity": Figure("quotes that are on the cited page"),
    "unsupported_answers": Figure("answers with an unsupported claim", lower_is_better=True),
    "grade": Figure("rag_workflow's own grade", marks_faults=False),
    "rejected_again": Figure("same answer as was turned down", lower_is_better=True),
    "quoted_letters": _cost("letters quoted in an answer"),
    "served": Figure("examples that ended with no error"),
    "fallbacks": Figure("a model is set, but was not used", lower_is_better=True),
    "seconds": _cost("mean time"),
    "seconds_p95": _cost("95th percentile of the time"),
    "model_calls": _cost("chat calls for an example"),
    "embedding_calls": _cost("embedding calls for an example"),
    "tokens": _cost("tokens for an example"),
}
