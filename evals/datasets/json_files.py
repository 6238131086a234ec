"""Examples as JSON: one object, a list of them, or one on each line."""

from collections.abc import Iterator
from pathlib import Path

from evals.cases import Json, case_of, unused_fields
from evals.datasets.dataset import Located
from tools.core.errors import InputError
from tools.text.json_values import json_values
from tools.text.plain_text import read_text


def read_json_cases(path: Path) -> Iterator[Located]:
    return ((place, case_of(fields, place)) for place, fields in read_objects(path))


def unused_keys(path: Path) -> list[str]:
    return list(dict.fromkeys(name for _, fields in read_objects(path) for name in unused_fields(fields)))


def read_objects(path: Path) -> Iterator[tuple[str, Json]]:
    """Each with its place in the file."""
    for line, value in json_values(read_text(path), path.name):
        is_list = isinstance(value, list)
        for number, item in enumerate(value if isinstance(value, list) else [value], 1):
            place = f"{path.name} item {number}" if is_list else f"{path.name} line {line}"
            if not isinstance(item, dict):
                raise InputError(f"{place} is not a JSON object. docs/evaluation.md has the formats.")
            yield place, item
