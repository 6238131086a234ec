"""Read a file of rules or relations into rows with known field names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.core.errors import InputError
from tools.ingest.relations.ontology import identifier
from tools.text.json_values import json_values
from tools.text.plain_text import clean_text, read_text
from tools.text.spreadsheets import read_sheet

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


@dataclass(frozen=True, slots=True)
class ImportedRow:
    """`place` names it in an error. `fields` holds only those that have a value. `unused` are unknown names."""

    place: str
    fields: dict[str, str]
    unused: tuple[str, ...]


def read_rows(path: Path) -> list[ImportedRow]:
    text, name = read_text(path), path.name
    is_json = name.lower().endswith((".json", ".jsonl", ".ndjson")) or re.match(r"\s*(\{|\[\s*[{\]])", text)
    rows = [row for row in (_json_rows(text, name) if is_json else _csv_rows(text, name)) if row.fields]
    if not rows:
        raise InputError(f"{name} holds no rule or relation. Give each the fields {EXPECTED}.")
    return rows


def _field(name: str) -> str | None:
    return _FIELDS.get(identifier(name).replace("_", ""))


def _row(place: str, pairs: list[tuple[str, str]]) -> ImportedRow:
    fields: dict[str, str] = {}
    for name, value in pairs:
        field, text = _field(name), " ".join(clean_text(value).replace("\u200b", "").split())
        if field and text and fields.setdefault(field, text) != text:
            raise InputError(f"{place} gives {field} twice. Keep one.")
    return ImportedRow(place, fields, tuple(name for name, value in pairs if name and value and not _field(name)))


def _json_rows(text: str, name: str) -> Iterator[ImportedRow]:
    """A list of objects, an object that holds such lists, or one object to a line."""
    items = [item for _, value in json_values(text, name) for item in _items(value)]
    for number, item in enumerate(items, 1):
        place = f"{name} item {number}"
        if not isinstance(item, dict) or not any(map(_field, item)):
            raise InputError(f"{place} is not a rule or a relation. Give it the fields {EXPECTED}.")
        given = {key: value for key, value in item.items() if value is not None}
        if nested := [key for key, value in given.items() if _field(key) and isinstance(value, list | dict | bool)]:
            raise InputError(f"{place}: {nested[0]} is not text or a number. Give it one value.")
        yield _row(place, [(key, str(value)) for key, value in given.items()])


def _items(value: object) -> list[object]:
    if isinstance(value, dict) and "predicate" not in map(_field, value):
        return [item for part in value.values() if isinstance(part, list) for item in part] or [value]
    return value if isinstance(value, list) else [value]


def _csv_rows(text: str, name: str) -> Iterator[ImportedRow]:
    sheet = read_sheet(text, name, _is_header)
    if sheet is None:
        raise InputError(f"{name} has no header row. Name the columns {EXPECTED}.")
    for place, cells in sheet.rows.items():
        row = _row(place, list(zip(sheet.header, cells, strict=False)))
        if not _is_comment(cells, row):
            yield row


def _is_comment(cells: list[str], row: ImportedRow) -> bool:
    """A name may start with # too, as "#1 bomb" does."""
    return bool(re.match(r"#(?:\s|#)" if "predicate" in row.fields else "#", "".join(cells)))


def _is_header(cells: list[str]) -> bool:
    fields = set(map(_field, cells))
    return fields >= set(RULE_FIELDS) or fields >= set(RELATION_FIELDS)
