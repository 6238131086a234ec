"""JSON and JSON Lines. Either is read under either ending, since people mix them up."""

import json
import re

from tools.documents import SourceFile
from tools.errors import InputError
from tools.ingest.formats.records import unwrap_records
from tools.text.decoding import decode_text

BLANK = re.compile(r"\s*")


def load_json(file: SourceFile) -> dict[str, object]:
    """Each record, under the words that tell a user where it stands."""
    text = decode_text(file.content, file.name)
    decoder = json.JSONDecoder(strict=False)  # a raw tab or line break in a string can mean only itself
    values: list[tuple[int, object]] = []
    position, line = 0, 1
    while (start := _after_blanks(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{file.name} line {error.lineno}, column {error.colno} is not valid JSON ({error.msg}). Correct it."
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"{file.name} line {line} nests too deeply or has an endless number. Correct it."
            ) from None
        values.append((line, value))
        line += text.count("\n", start, position)
    if len(values) == 1:
        return unwrap_records(values[0][1])
    return {f"record {number} (line {line})": value for number, (line, value) in enumerate(values, 1)}


def _after_blanks(text: str, position: int) -> int:
    blanks = BLANK.match(text, position)
    return blanks.end() if blanks else position
