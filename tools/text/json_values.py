"""JSON and JSON Lines. Either is read under either ending, since people mix them up."""

import json
import re
from collections.abc import Iterator

from tools.core.errors import InputError

_VALUE_START = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False)  # a raw tab or line break in a string can mean only itself


def json_values(text: str, name: str) -> Iterator[tuple[int, object]]:
    """Each value with the line that it starts on. `name` is for the error."""
    line, start, end = 1, 0, 0
    while found := _VALUE_START.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{name} line {error.lineno}, column {error.colno}"
            raise InputError(f"{place} is not valid JSON ({error.msg}). Correct it.") from None
        except (RecursionError, ValueError):
            raise InputError(f"{name} line {line} nests too deeply or has an endless number. Correct it.") from None
        yield line, value
