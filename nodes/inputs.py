"""Checks on what a run is given."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tools.errors import InputError
from tools.text.decoding import clean_text
from tools.text.masking import mask_personal_numbers

MAX_QUESTION_CHARACTERS = 2_000

Model = TypeVar("Model", bound=BaseModel)


def checked_question(text: object) -> str:
    """As every later step sees it: personal numbers are masked here, once."""
    question = clean_text(text).strip() if isinstance(text, str) else ""
    if not any(char.isalnum() for char in question):
        raise InputError("The question is empty. Give it as text, in `query`.")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters. Shorten it to {MAX_QUESTION_CHARACTERS:,}, "
            "and ingest long text as a document."
        )
    return mask_personal_numbers(question)


def checked(kind: type[Model], given: Mapping[str, Any]) -> Model:
    """None stands for an input that was left out."""
    try:
        return kind.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}. Correct that input.") from None
