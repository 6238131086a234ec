"""Examples as JSON: one object, a list of them, or one on each line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from evals.cases import Json, case_of
from evals.datasets.dataset import Located, read_text
from tools.errors import InputError

_SPACE = re.compile(r"\s*")


def read_json_cases(path: Path) -> Iterator[Located]:
    return ((place, case_of(fields, place)) for place, fields in read_objects(path))


def read_objects(path: Path) -> Iterator[tuple[str, Json]]:
    """Each with its place in the file."""
    for line, value in _values(read_text(path), path.name):
        is_list = isinstance(value, list)
        for number, item in enumerate(value if isinstance(value, list) else [value], 1):
            place = f"{path.name} item {number}" if is_list else f"{path.name} line {line}"
            if not isinstance(item, dict):
                raise InputError(f"{place} is not a JSON object. docs/evaluation.md has the formats.")
            yield place, item


def _values(text: str, name: str) -> Iterator[tuple[int, object]]:
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line, start = line + text.count("\n", start, space.end()), space.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{name} line {error.lineno} is not JSON: {error.msg}. Correct it.") from None
        yield line, value
