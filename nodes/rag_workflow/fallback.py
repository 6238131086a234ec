"""What a step returns when the model fails it."""

from nodes.steps import Update
from tools.core.notices import Notice
from tools.core.usage import Usage


def without_model(doing: str, cause: object) -> Update:
    """The rest of the turn then quotes the documents."""
    warning = Notice.MODEL_FAILED.format(doing=doing, cause=cause)
    return {"model_failed": True, "warnings": [warning], "usage": Usage(calls=1)}
