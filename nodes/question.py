"""The check on a run's question."""

from tools.errors import InputError
from tools.text.decoding import clean_text
from tools.text.masking import mask_personal_numbers
from tools.text.question import MAX_QUESTION_CHARACTERS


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
