"""What one run took, and whether it ended as it should."""

from collections.abc import Iterator

from evals.cases import Json
from evals.evaluators.figures import Score
from tools.core.usage import Usage

MODES_WITHOUT_A_MODEL = ("extractive", "layout", "keyword")


def score_costs(output: Json, *, has_model: bool) -> Iterator[Score]:
    """A run that failed has no time: failing fast is not speed."""
    yield Score("served", not output["error"], output["error"] or "")
    if output["error"]:
        return
    if has_model:
        yield Score("fallbacks", output["mode"] in MODES_WITHOUT_A_MODEL, " ".join(output["warnings"]))
    usage = Usage(**output["usage"])
    yield Score("seconds", output["seconds"])
    yield Score("model_calls", usage.calls)
    yield Score("embedding_calls", usage.embedding_calls)
    yield Score("tokens", usage.total_tokens)
