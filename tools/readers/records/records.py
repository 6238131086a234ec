"""Records to passages: LangChain Documents with DDU metadata, and BEIR corpus lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tools.core.errors import InputError, NotADocumentError
from tools.document.blocks import Content
from tools.document.model import Entity, Passage
from tools.readers.records.fields import as_category, as_entity, as_mapping, as_page, as_path, as_text, storable
from tools.readers.records.wrappers import TEXT_KEYS, is_dumped, is_prose, is_record
from tools.text.dates import read_date

RECORD_SHAPE = 'Give each record a "page_content" or a "text"'
LONGEST_TITLE = 500  # a longer one is text, and would be repeated with every piece

Fields = dict[str, Any]
Value = TypeVar("Value")


def read_records(records: Mapping[str, object], *, name: str, first_page: int | None = None) -> Content:
    """`first_page` is the number that the records give to a first page; by default, 0 if any has it."""
    if not any(map(is_record, records.values())):
        raise NotADocumentError(f"{name} holds no documents. {RECORD_SHAPE}.")
    flat = {place: _flattened(record, f"{name} {place}") for place, record in records.items()}
    warnings = []
    if first_page is None:
        first_page = 0 if any(as_page(_peek(fields, "page", "page_number")) == 0 for fields in flat.values()) else 1
        if first_page == 0:
            warnings.append(
                f"{name} counts its pages from 0, so 1 was added to each. If it does not, use --first-page 1."
            )
    passages: list[Passage] = []
    oddities: defaultdict[str, list[str]] = defaultdict(list)
    for place, fields in flat.items():
        passage, remarks = _read_record(fields, first_page)
        passages += [passage] if passage else []
        for remark in remarks:
            oddities[remark].append(place)
    if not passages:
        raise NotADocumentError(f"{name} holds no text. {RECORD_SHAPE}.")
    warnings += [_tally(name, remark, places) for remark, places in oddities.items()]
    try:
        date = _only({read_date(text, f"The effective_date of {name}") for text in _values(flat, "effective_date")})
    except InputError as error:  # the passages are of use without it
        date, warnings = None, [*warnings, str(error)]
    issuer = _only(_values(flat, "issuer")) or ""
    return Content(name, records=tuple(passages), issuer=issuer, effective_date=date, warnings=tuple(warnings))


def _flattened(record: object, place: str) -> Fields:
    """The DDU fields may stand beside the text or under "metadata"."""
    if not isinstance(record, dict):
        raise InputError(f"{place} is not an object with fields. {RECORD_SHAPE}.")
    try:
        fields: Fields = storable(record["kwargs"] if is_dumped(record) else record)
    except ValueError as error:
        raise InputError(f"{place} {error}. Flatten its metadata.") from None
    if fields.get("type") == "Document":
        del fields["type"]
    metadata = as_mapping(fields.get("metadata"))
    if metadata is not None:
        del fields["metadata"]
    return {key: value for part in (metadata or {}, fields) for key, value in part.items() if value not in (None, "")}


def _peek(fields: Fields, *keys: str) -> Any:
    return next((fields[key] for key in keys if key in fields), None)


def _take(fields: Fields, *keys: str) -> Any:
    return next((fields.pop(key) for key in keys if key in fields), None)


def _read_record(given: Fields, first_page: int) -> tuple[Passage | None, list[str]]:
    """Whatever is not understood is kept in `extra`."""
    fields, remarks = dict(given), []
    text, title = as_text(_take(fields, *TEXT_KEYS)), " ".join(as_text(_take(fields, "title")).split())
    if len(title) > LONGEST_TITLE:
        text, title = f"{title}\n{text}".strip(), ""
    page = as_page(_peek(fields, "page", "page_number"))
    page = page + 1 - first_page or None if page is not None else None
    if page:
        _take(fields, "page", "page_number")
    elif _peek(fields, "page", "page_number") is not None:
        remarks.append("a page that is not a page number, and so no page")
    if category := as_category(fields.get("category")):
        del fields["category"]
    elif "category" in fields:
        remarks.append('an unknown category, and so "paragraph"')
    passage = Passage(
        text,
        category or "paragraph",
        page,
        page,
        path=(title,) if title else (),
        record_id=as_text(_take(fields, "_id", "id")) or None,
        source=as_path(_take(fields, "source")),
        image_path=as_path(_take(fields, "image_path")),
        entity=_take_entity(fields),
        translation_text=as_text(_take(fields, "translation_text")),
        contextualize_text=as_text(_take(fields, "contextualize_text")),
        caption=as_text(_take(fields, "caption")),
        human_feedback=as_text(_take(fields, "human_feedback")),
        extra=fields,
    )
    remarks += [f'text in "{key}", which is not searched. Move it to "text"' for key in fields if is_prose(fields[key])]
    if text or any((passage.translation_text, passage.contextualize_text, passage.caption, passage.entity)):
        return passage, remarks
    if title or passage.image_path:
        return replace(passage, page_content=title), remarks
    return None, ["no text, and so no passage"]


def _take_entity(fields: Fields) -> Entity | None:
    given = as_mapping(fields.get("entity"))
    if given is None:
        return None
    del fields["entity"]
    if others := {key: value for key, value in given.items() if key not in Entity.model_fields}:
        fields["entity"] = others
    return as_entity(given)


def _values(records: Mapping[str, Fields], name: str) -> set[str]:
    return {as_text(fields.get(name)).strip() for fields in records.values()} - {""}


def _only(values: set[Value]) -> Value | None:
    """What the records say of their document, if they agree."""
    return next(iter(values)) if len(values) == 1 else None


def _tally(name: str, remark: str, places: Sequence[str]) -> str:
    others = f" and {len(places) - 1} more have" if len(places) > 1 else " has"
    return f"{name} {places[0]}{others} {remark}."
