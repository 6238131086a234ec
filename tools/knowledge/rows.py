"""Read a file of rules or relations into rows with known field names."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tools.errors import InputError
from tools.knowledge.ontology import identifier
from tools.text.decoding import clean_text, decode_text

RULE_FIELDS = ("subject_type", "predicate", "object_type")
RELATION_FIELDS = ("source", "predicate", "target")
EXPECTED = f"{', '.join(RULE_FIELDS)} (a rule) or {', '.join(RELATION_FIELDS)} (a relation)"

_FIELDS = {
    **{
        name.replace("_", ""): name
        for name in (*RULE_FIELDS, *RELATION_FIELDS, "description", "confidence", "evidence")
    },
    "subject": "source",
    "sourceterm": "source",
    "object": "target",
    "targetterm": "target",
    "sourcetype": "subject_type",
    "targettype": "object_type",
    "relation": "predicate",
}
_DELIMITERS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Row:
    """`place` names it in an error. `fields` holds only those that have a value."""

    place: str
    fields: dict[str, str]


def read_rows(content: bytes, name: str) -> list[Row]:
    text = decode_text(content, name)
    is_json = name.lower().endswith((".json", ".jsonl", ".ndjson")) or re.match(r"\s*(\{|\[\s*[{\]])", text)
    rows = [row for row in (_json_rows(text, name) if is_json else _csv_rows(text, name)) if row.fields]
    if not rows:
        raise InputError(f"{name} holds no rule or relation. Give each the fields {EXPECTED}.")
    return rows


def _field(name: str) -> str | None:
    return _FIELDS.get(identifier(name).replace("_", ""))


def _row(place: str, pairs: list[tuple[str, str]]) -> Row:
    fields: dict[str, str] = {}
    for name, value in pairs:
        field, text = _field(name), " ".join(clean_text(value).replace("\u200b", "").split())
        if field and text and fields.setdefault(field, text) != text:
            raise InputError(f"{place} gives {field} twice. Keep one.")
    return Row(place, fields)


def _json_rows(text: str, name: str) -> Iterator[Row]:
    """A list of objects, an object that holds such lists, or one object to a line."""
    items = [item for value in _json_values(text, name) for item in _items(value)]
    for number, item in enumerate(items, 1):
        place = f"{name} item {number}"
        if not isinstance(item, dict) or not any(map(_field, item)):
            raise InputError(f"{place} is not a rule or a relation. Give it the fields {EXPECTED}.")
        given = {key: value for key, value in item.items() if _field(key) and value is not None}
        if nested := [key for key, value in given.items() if isinstance(value, list | dict | bool)]:
            raise InputError(f"{place}: {nested[0]} is not text or a number. Give it one value.")
        yield _row(place, [(key, str(value)) for key, value in given.items()])


def _json_values(text: str, name: str) -> Iterator[object]:
    place, decoder = 0, json.JSONDecoder()
    while start := re.compile(r"\S").search(text, place):
        try:
            value, place = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"{name} line {error.lineno} is not valid JSON: {error.msg}. Correct it.") from None
        except (RecursionError, ValueError):
            raise InputError(f"{name} holds JSON that is too deep or too long to read. Give a plain list.") from None
        yield value


def _items(value: object) -> list[object]:
    if isinstance(value, dict) and "predicate" not in map(_field, value):
        return [item for part in value.values() if isinstance(part, list) for item in part] or [value]
    return value if isinstance(value, list) else [value]


def _csv_rows(text: str, name: str) -> Iterator[Row]:
    """The header may stand under a title, and shows which delimiter the file uses."""
    lines = text.split("\n")
    found = next(((n, d) for n, line in enumerate(lines) for d in _DELIMITERS if _is_header(line, d)), None)
    if found is None:
        raise InputError(f"{name} has no header row. Name the columns {EXPECTED}.")
    skipped, delimiter = found
    reader = csv.reader(
        io.StringIO("\n".join(lines[skipped:])), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        header = next(reader)
        for cells in reader:
            place = f"{name} line {skipped + reader.line_num}"
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(f'{place} has more cells than the header. Put "quotes" round text with a delimiter.')
            if cells != header and not "".join(cells).lstrip().startswith("#"):
                yield _row(place, list(zip(header, cells, strict=False)))
    except csv.Error as error:
        raise InputError(f"{name} line {skipped + reader.line_num}: {error}. Check its quotes.") from None


def _is_header(line: str, delimiter: str) -> bool:
    fields = {_field(cell.strip().strip("\"'")) for cell in line.split(delimiter)}
    return fields >= set(RULE_FIELDS) or fields >= set(RELATION_FIELDS)
