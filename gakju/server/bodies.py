"""What is changed in a request to LangGraph's API before the server sees it, since the server stores it as it comes."""

import json
import re
from typing import Any

from tools.core.errors import InputError
from tools.core.users import require_role
from tools.text.personal_numbers import has_personal_number, mask_personal_numbers
from tools.text.plain_text import clean_text

# Names of stored things, in which a run of digits may look like a phone number, and evidence, which is a document's.
LEFT_ALONE = frozenset({
    "id", "assistant_id", "thread_id", "thread_ids", "run_id", "run_ids", "checkpoint_id", "checkpoint_ns",
    "namespace", "key", "collection", "doc_id", "sources", "vector_results", "graph_relations",
})  # fmt: skip
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
STARTS_RUN = re.compile(r"(/threads/[^/]+)?/runs(/wait|/stream|/batch|/crons)?")
# Nothing of a search is stored, and a masked number would match everyone's.
STORES_NOTHING = re.compile(r"/(threads|assistants|runs/crons|store/items)/(search|count)")


def prepared(body: bytes | str, path: str, *, from_studio: bool = False) -> bytes:
    """The body with personal numbers masked, and with one checkpoint a turn as a run's default."""
    try:
        request = json.loads(body)
        if not STORES_NOTHING.fullmatch(path):
            request = _masked(request)
    except RecursionError:
        raise InputError("The request is nested too deeply. Send a flatter one.") from None
    except ValueError:  # the server says what is wrong with it
        return body.encode() if isinstance(body, str) else body
    for each in request if isinstance(request, list) else [request]:
        if not isinstance(each, dict):
            continue
        if each.get("supersteps"):  # a thread made with a state, which no auth handler is shown
            require_role("admin")
        # Studio draws its view of a thread from the checkpoint of each step.
        if STARTS_RUN.fullmatch(path) and not from_studio and each.get("checkpoint_during") is None:
            each["durability"] = each.get("durability") or "exit"
    return json.dumps(request).encode()


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: inner if name in LEFT_ALONE else _masked(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_masked(inner) for inner in value]
    if isinstance(value, str) and not UUID.fullmatch(value) and has_personal_number(text := clean_text(value)):
        return mask_personal_numbers(text)
    return value
