"""The `--batch` file of `ask` and `search`."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from tools.errors import InputError
from tools.text.decoding import decode_text


class BatchLine(BaseModel):
    id: str | int
    query: str
    sources: tuple[str, ...] = ()


def read_batch(path: Path) -> list[BatchLine]:
    """Checks every line first, so that a mistake on the last one wastes no work."""
    try:
        text = decode_text(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return [_read_line(line, f"{path.name} line {n}") for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def _read_line(line: str, place: str) -> BatchLine:
    try:
        return BatchLine.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = ": ".join([*map(str, problem["loc"][:1]), problem["msg"]])
        raise InputError(f'{place}: {cause}. Write each line as {{"id": "1", "query": "..."}}.') from None
