"""What pydantic refuses, in words for a user."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from tools.errors import InputError

Model = TypeVar("Model", bound=BaseModel)


class _Invalid(Protocol):
    def errors(self) -> Sequence[Any]: ...


def first_problem(error: _Invalid) -> str:
    """As "filter.pages.0: Input should be greater than 0"."""
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")]))


def checked(kind: type[Model], given: Mapping[str, Any]) -> Model:
    """None stands for an input that was left out."""
    try:
        return kind.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"{first_problem(error)}. Correct that input.") from None
