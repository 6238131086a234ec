"""A planned filter: checked against the store, joined to the scope's, and relaxed when it finds nothing."""

from collections.abc import Iterator

from tools.document.filters import SearchFilter
from tools.query.scope import Scope
from tools.query.shelf import Shelf

# What a question most likely got wrong goes first.
_RELAXING_ORDER = ("caption", "categories", "pages", "sources")


def plannable_sources(scope: Scope, shelf: Shelf) -> list[str]:
    """The sources that a plan may name: the scope's, with those that its records name in place of their files."""
    in_scope = set(scope.sources)
    records = [record for record in shelf.records if record.file in in_scope]
    files = {record.file for record in records}
    return [*(source for source in scope.sources if source not in files), *(record.source for record in records)]


def page_count(scope: Scope, shelf: Shelf) -> int:
    return max((shelf.edition(source).page_count for source in scope.sources), default=0)


def validated(planned: SearchFilter, scope: Scope, shelf: Shelf) -> tuple[SearchFilter, list[str]]:
    """Without what the scope does not hold, and a warning for each field that this empties."""
    sources = {*scope.sources, *plannable_sources(scope, shelf)} if planned.sources else set()
    last_page = page_count(scope, shelf) if planned.pages else 0
    kept = {
        "sources": tuple(source for source in planned.sources if source in sources),
        "pages": tuple(page for page in planned.pages if page <= last_page),
        "categories": tuple(category for category in planned.categories if category in shelf.categories),
    }
    warnings = [_dropped(planned, field) for field, values in kept.items() if getattr(planned, field) and not values]
    entity = planned.entity
    if entity and entity.type and entity.type not in shelf.entity_types:
        entity = entity.model_copy(update={"type": None}) if entity.keywords or entity.title else None
    return planned.model_copy(update={**kept, "entity": entity}), warnings


def narrowed(callers: SearchFilter, planned: SearchFilter) -> SearchFilter:
    """Never wider than the caller's. Planned sources were chosen from within it; where the rest clash, it wins."""
    update = {"sources": planned.sources or callers.sources}
    for field in ("pages", "categories"):
        theirs, mine = getattr(callers, field), getattr(planned, field)
        update[field] = tuple(value for value in mine if not theirs or value in theirs) or theirs
    return callers.model_copy(
        update={**update, "caption": callers.caption or planned.caption, "entity": callers.entity or planned.entity}
    )


def relaxations(planned: SearchFilter, *, keep_sources: bool) -> Iterator[tuple[SearchFilter, str]]:
    """Ever wider filters, each with the warning to give if it is tried."""
    for field in _RELAXING_ORDER:
        if getattr(planned, field) and not (field == "sources" and keep_sources):
            warning = _dropped(planned, field)
            planned = planned.model_copy(update={field: getattr(SearchFilter(), field)})
            yield planned, warning


def _dropped(planned: SearchFilter, field: str) -> str:
    value = getattr(planned, field)
    is_long_range = field == "pages" and len(value) > 3
    shown = (
        value
        if isinstance(value, str)
        else f"{min(value)}-{max(value)}"
        if is_long_range
        else ", ".join(map(str, value))
    )
    return f"Nothing was found with the question's {field} ({shown}), so the search went on without that limit."
