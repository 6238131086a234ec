"""What a question may be answered from: the collection, within the caller's filter."""

from dataclasses import dataclass

from tools.document.model import Category


@dataclass(frozen=True)
class Holdings:
    """`titles` is keyed by source. `version` changes whenever a document does."""

    titles: dict[str, str]
    page_count: int = 0
    categories: tuple[Category, ...] = ()
    entity_types: tuple[str, ...] = ()
    version: str = ""
