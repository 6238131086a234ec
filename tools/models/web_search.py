"""Web search through Tavily. It is given the question and never a document's text."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from tools.core.errors import GakjuError
from tools.core.settings import get_settings
from tools.document.evidence import SearchResult
from tools.text.plain_text import clean_text

MAX_QUERY_CHARACTERS = 400  # Tavily refuses more
MAX_RESULTS = 3
MAX_RESULT_CHARACTERS = 1_500
TIMEOUT_SECONDS = 15


class WebSearchError(GakjuError):
    """Tavily gave no results."""


def web_is_set() -> bool:
    return get_settings().tavily_api_key is not None


async def search_web(question: str) -> list[SearchResult]:
    settings = get_settings()
    if settings.tavily_api_key is None:  # the client would call the service all the same
        raise WebSearchError("Web search needs TAVILY_API_KEY.")
    key = settings.tavily_api_key.get_secret_value()

    def connect() -> Any:
        from tavily import AsyncTavilyClient

        return AsyncTavilyClient(key, api_base_url=settings.tavily_base_url)

    client = await asyncio.to_thread(connect)
    try:
        async with client, asyncio.timeout(TIMEOUT_SECONDS):
            reply = await client.search(
                question[:MAX_QUERY_CHARACTERS], search_depth="advanced", max_results=MAX_RESULTS
            )
        pages = [page for page in reply["results"] if urlsplit(page["url"]).scheme in ("http", "https")]
        return [_evidence(number, page) for number, page in enumerate(pages[:MAX_RESULTS], 1)]
    except Exception as error:  # noqa: BLE001 - Tavily's errors share no base class
        cause = " ".join(f"{type(error).__name__} {error}".replace(key, "[key]").split())[:200]
        raise WebSearchError(f"The web search failed ({cause}). Check TAVILY_API_KEY and the network.") from None


def _evidence(number: int, page: dict[str, Any]) -> SearchResult:
    return SearchResult(
        kind="web",
        search_type="web",
        chunk_id=f"web-{number}",
        doc_title=clean_text(page.get("title") or ""),
        url=page["url"],
        content=clean_text(page.get("content") or "")[:MAX_RESULT_CHARACTERS],
    )
