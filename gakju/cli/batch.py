"""The `--batch` file of `ask` and `search`."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from tools.errors import InputError
from tools.text.decoding import read_text
from tools.validation import first_problem


class BatchLine(BaseModel):
    id: str | int
    query: str
    sources: tuple[str, ...] = ()


def read_batch(path: Path) -> list[BatchLine]:
    """Checks every line first, so that a mistake on the last one wastes no work."""
    lines = enumerate(read_text(path).split("\n"), 1)
    return [_read_line(line, f"{path.name} line {number}") for number, line in lines if line.strip()]


def _read_line(line: str, place: str) -> BatchLine:
    try:
        return BatchLine.model_validate_json(line)
    except ValidationError as error:
        raise InputError(
            f'{place}: {first_problem(error)}. Write each line as {{"id": "1", "query": "..."}}.'
        ) from None
