"""The Python API. Each function has an async twin whose name starts with "a"."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gakju.blocking import blocking, blocking_iterator
from graphs import calls
from tools.defaults import DEFAULT_COLLECTION
from tools.filters import SearchFilter
from tools.search import hybrid
from tools.search.hits import Hit, hit_of
from tools.validation import checked


class Hits(BaseModel):
    """What `gakju search --json` prints."""

    hits: list[Hit]
    warnings: list[str]


async def asearch(
    query: str,
    *,
    collection: str = DEFAULT_COLLECTION,
    filter: SearchFilter | Mapping[str, Any] | None = None,
    k: int = 5,
) -> Hits:
    """The passages that best match `query`. With an empty one, those that `filter` matches, in reading order."""
    filter = filter if isinstance(filter, SearchFilter) else checked(SearchFilter, filter or {})
    found = await hybrid.search([query], collection=collection, filter=filter, k=k)
    return Hits(hits=[hit_of(result) for result in found.hits], warnings=found.warnings)


aask, astream, aparse, aingest = calls.ask, calls.stream, calls.parse, calls.ingest

ask = blocking(aask)
stream = blocking_iterator(astream)
parse = blocking(aparse)
ingest = blocking(aingest)
search = blocking(asearch)
