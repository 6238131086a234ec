"""Finds the records of a file, however they are wrapped."""

from collections.abc import Iterator
from typing import Any

TEXT_KEYS = ("page_content", "pageContent", "text", "content", "contents", "body")
OWN_FIELDS = ("metadata", "entity", "kwargs")  # what stands in these describes its record, and is no other record
DEEPEST_WRAPPER = 20
LEAST_WORDS = 30  # of a value that is prose, and not a name or a remark


def unwrap_records(value: object) -> dict[str, object]:
    """Each record, under the words that tell a user where it stands.

    Lists of objects and prose that stand beside records are returned too, so that a warning names them.
    """
    if isinstance(value, dict) and value and not is_record(value) and all(map(is_record, value.values())):
        value = [{"_id": key, **record} for key, record in value.items()]  # BEIR's records by id
    if isinstance(value, list):
        return records_in({f"record {number}": item for number, item in enumerate(value, 1)})
    if not _holds_records(value):
        return {"record 1": value}
    return {place.strip() or "record 1": record for place, record in _unwrapped(value, "", 0)}


def records_in(items: dict[str, object]) -> dict[str, object]:
    """Replace each item that wraps records with those records."""
    return {place: record for own, item in items.items() for place, record in _unwrapped(item, own, 0)}


def is_record(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    return any(isinstance(value.get(key), str) for key in TEXT_KEYS) or "page_content" in value or is_dumped(value)


def is_dumped(record: dict[str, Any]) -> bool:
    """By LangChain's `dumps`."""
    return "lc" in record and isinstance(record.get("kwargs"), dict)


def is_prose(value: object) -> bool:
    return isinstance(value, str) and value.count(" ") >= LEAST_WORDS


def _holds_records(value: object, depth: int = 0) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return is_record(value) or (depth < DEEPEST_WRAPPER and any(_holds_records(item, depth + 1) for item in items))


def _unwrapped(value: object, place: str, depth: int) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict) and is_record(value):
        lists = {key: item for key, item in value.items() if isinstance(item, list) and key not in OWN_FIELDS}
        inner = {key: item for key, item in lists.items() if depth < DEEPEST_WRAPPER and any(map(is_record, item))}
        yield place, {key: item for key, item in value.items() if key not in inner} if inner else value
        yield from _parts(inner, place, depth)
    elif isinstance(value, dict) and _holds_records({k: v for k, v in value.items() if k not in OWN_FIELDS}, depth):
        yield from _parts(value, place, depth)
    elif isinstance(value, list) and _holds_records(value, depth):
        yield from _parts({"": value}, place, depth)
    else:
        yield place, value


def _parts(wrapper: dict[str, Any], place: str, depth: int) -> Iterator[tuple[str, object]]:
    for key, part in wrapper.items():
        own = f'{place} "{key}"' if key else place
        if isinstance(part, list):
            for number, item in enumerate(part, 1):
                if isinstance(item, dict) or is_prose(item) or _holds_records(item, depth):
                    yield from _unwrapped({key: item} if is_prose(item) else item, f"{own} record {number}", depth + 1)
        elif _holds_records(part, depth):
            yield from _unwrapped(part, own, depth + 1)
        elif is_prose(part):
            yield own, {key: part}
