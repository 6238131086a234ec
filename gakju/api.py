"""The Python API. Each function has an async twin whose name starts with "a"."""

import asyncio
from collections.abc import Mapping
from typing import Any

from gakju.twins import blocking, blocking_iterator
from graphs import calls, comparison
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError
from tools.core.users import current_user
from tools.core.validation import checked
from tools.document.filters import SearchFilter
from tools.retrieval import hybrid
from tools.retrieval.hits import Hits, hits_of
from tools.store.audit import record_search
from tools.text.personal_numbers import mask_personal_numbers
from tools.text.plain_text import clean_text


async def asearch(
    query: str = "",
    *,
    collection: str = DEFAULT_COLLECTION,
    filter: SearchFilter | Mapping[str, Any] | None = None,
    k: int = 5,
) -> Hits:
    """The passages that best match `query`. With none, those that `filter` matches, in reading order."""
    if k < 1:
        raise InputError(f"k is {k}. Ask for one passage or more.")
    filter = filter if isinstance(filter, SearchFilter) else checked(SearchFilter, filter or {})
    found = hits_of(await hybrid.search([query], collection=collection, filter=filter, k=k))
    if current_user():
        hits, words = [hit.model_dump() for hit in found.hits], mask_personal_numbers(clean_text(query))
        await asyncio.to_thread(record_search, words, collection=collection, asked=filter.sources, hits=hits)
    return found


aask, astream, aparse, aingest = calls.ask, calls.stream, calls.parse, calls.ingest
acompare = comparison.compare

ask = blocking(aask)
stream = blocking_iterator(astream)
parse = blocking(aparse)
ingest = blocking(aingest)
search = blocking(asearch)
compare = blocking(acompare)
