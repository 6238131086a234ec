"""Input validation, with pydantic's errors turned into one line for a user."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from tools.core.errors import InputError

Model = TypeVar("Model", bound=BaseModel)

MISSPELT = 0.8  # how alike two names must be


class _Invalid(Protocol):
    def errors(self) -> Sequence[Any]: ...


def first_problem(error: _Invalid) -> str:
    """The first error as one line, such as "filter.pages.0: Input should be greater than 0"."""
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")]))


def checked(kind: type[Model], given: Mapping[str, Any]) -> Model:
    """Validate `given` as `kind`, or raise InputError. A value of None counts as left out."""
    try:
        return kind.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"{first_problem(error)}. Correct that input.") from None


def meant_by(name: str, known: Iterable[str]) -> str | None:
    """The known name of which this one may be a misspelling."""
    return next(iter(difflib.get_close_matches(name, list(known), n=1, cutoff=MISSPELT)), None)
