"""The check on a run's question."""

from tools.core.errors import InputError
from tools.query.query import MAX_QUESTION_CHARACTERS
from tools.text.personal_numbers import mask_personal_numbers
from tools.text.plain_text import clean_text


def checked_question(text: object) -> str:
    """As every later step sees it: personal numbers are masked here, once."""
    question = clean_text(text).strip() if isinstance(text, str) else ""
    if not any(char.isalnum() for char in question):
        raise InputError("The question is empty. Give it as text, in `query`.", code="question_empty")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters. Shorten it to {MAX_QUESTION_CHARACTERS:,}, "
            "and ingest long text as a document.",
            code="question_long",
            length=len(question),
            most=MAX_QUESTION_CHARACTERS,
        )
    return mask_personal_numbers(question)
