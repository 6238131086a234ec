"""Names for the assistants that LangGraph's server lists as tools at /mcp.

The server drops every letter outside ASCII, which leaves a Korean name empty, and keeps the dots that clients refuse.
"""

import re
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from tools.text.hangul import romanized

LONGEST = 64
USABLE = re.compile(rf"[a-zA-Z0-9_-]{{1,{LONGEST}}}")


def tool_name(name: str) -> str:
    """The name in Latin letters. One that loses more than its spaces gets a checksum, which keeps it apart."""
    spelt = "_".join(name.split())
    if USABLE.fullmatch(spelt):
        return spelt
    latin = "_".join(USABLE.findall(romanized(spelt))) or "assistant"
    checksum = f"_{zlib.crc32(name.encode(errors='replace')) % 16**4:04x}"
    return latin[: LONGEST - len(checksum)] + checksum


def mend_tool_names() -> None:
    from langgraph_api.api.mcp import _handlers, _sanitizers

    own_name, _sanitizers.normalize_name = _sanitizers.normalize_name, tool_name
    _handlers.handle_tools_call = partial(_call_by_either_name, _handlers, _handlers.handle_tools_call, own_name)


async def _call_by_either_name(
    handlers: Any, call: Any, own_name: Callable[[str], str], request: Any, params: dict[str, Any]
) -> Any:
    """A program may still call an assistant by the name that the server itself would give it."""
    assistants = await handlers._client().assistants.search(limit=handlers.MAX_ASSISTANTS, headers=request.headers)
    names = [assistant["name"] for assistant in assistants]
    meant = [tool_name(name) for name in names if own_name(name) == params.get("name")]
    is_old_name = len(meant) == 1 and params.get("name") not in {tool_name(name) for name in names}
    return await call(request, params | {"name": meant[0]} if is_old_name else params)
