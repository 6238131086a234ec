"""What a step returns when the model fails it."""

from nodes.steps import Update
from tools.core.usage import Usage


def without_model(doing: str, cause: object) -> Update:
    """The rest of the turn then quotes the documents."""
    warning = f"The model failed while {doing}, so the documents are quoted instead. {cause}"
    return {"model_failed": True, "warnings": [warning], "usage": Usage(calls=1)}
