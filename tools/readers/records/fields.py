"""The fields of one record, in the shapes that real files give them."""

import json
import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, get_args

from tools.document.model import Category, Entity
from tools.text.plain_text import clean_text

CATEGORIES: dict[str, Category] = {
    **{category: category for category in get_args(Category)},
    # What common layout parsers call them.
    "text": "paragraph", "narrativetext": "paragraph", "uncategorizedtext": "paragraph", "image": "figure",
    "picture": "figure", "title": "heading1", "heading": "heading1", "sectionheader": "heading2", "listitem": "list",
    "index": "list", "formula": "equation", "figurecaption": "caption", "pageheader": "header", "pagefooter": "footer",
}  # fmt: skip
LAST_PAGE = 1_000_000
DEEPEST_VALUE = 50


def storable(value: Any, depth: int = 0) -> Any:
    """With clean text, and no NaN, which pandas writes for a missing value. Raises ValueError on endless nesting."""
    if depth > DEEPEST_VALUE:
        raise ValueError("nests too deeply")
    match value:
        case str():
            return clean_text(value)
        case float() if not math.isfinite(value):
            return None
        case dict():
            return {clean_text(key): storable(item, depth + 1) for key, item in value.items()}
        case list():
            return [storable(item, depth + 1) for item in value]
    return value


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.strip()
        case float() if value.is_integer():
            return str(int(value))
        case list():
            return "\n".join(filter(None, map(as_text, value)))
        case dict():
            return "\n".join(f"{key}: {text}" for key, item in value.items() if (text := as_text(item)))
    return str(value)


def as_page(value: object) -> int | None:
    text = unicodedata.normalize("NFKC", as_text(value))
    number = re.fullmatch(r"\+?(\d{1,7})(?:\.0*)?", text)
    return int(number[1]) if number and int(number[1]) <= LAST_PAGE else None


def as_category(value: object) -> Category | None:
    return CATEGORIES.get(re.sub(r"[\s_-]", "", as_text(value).lower()))


def as_path(value: object) -> str:
    return as_text(value).replace("\\", "/")


def as_mapping(value: object) -> dict[str, Any] | None:
    """An object, or the JSON text that a database export turns one into."""
    if isinstance(value, str):
        value = _from_json(value)
    return value if isinstance(value, dict) else None


def as_entity(fields: Mapping[str, object]) -> Entity | None:
    entity = Entity(
        type=as_text(fields.get("type")),
        title=as_text(fields.get("title")),
        details=as_text(fields.get("details")),
        keywords=_as_list(fields.get("keywords"), r"[,;\n]"),
        hypothetical_questions=_as_list(fields.get("hypothetical_questions"), r"\n|(?<=[?？])\s+"),
    )
    return entity if entity != Entity() else None


def _as_list(value: object, separator: str) -> list[str]:
    if isinstance(value, str) and isinstance(decoded := _from_json(value), list):
        value = decoded
    items = value if isinstance(value, list) else re.split(separator, as_text(value))
    return list(filter(None, map(as_text, items)))


def _from_json(text: str) -> object:
    try:
        return storable(json.loads(text))
    except (ValueError, RecursionError):
        return None
