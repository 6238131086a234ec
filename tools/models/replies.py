"""What a model meant to send, without the thoughts and code fences that some servers leave around it."""

import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from tools.core.errors import BadReplyError
from tools.models.failures import cut_short

Schema = TypeVar("Schema", bound=BaseModel)

THOUGHT_START, THOUGHT_END = "<think>", "</think>"
_FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)


class ReplyText:
    """Passes on the pieces of a streamed reply that are not thoughts.

    Some chat templates put `<think>` in the prompt, so that only its end shows that the text before was a thought. So
    a reply that does not begin with `opening` is held back until that end comes, or its own.
    """

    def __init__(self, opening: str = "") -> None:
        self._opening, self._held, self._has_begun = opening, "", False

    def feed(self, piece: str) -> str:
        if self._has_begun:
            return piece
        self._held = (self._held + piece).lstrip()
        if not self._opens_the_reply():
            self._held = self._held.rpartition(THOUGHT_END)[2].lstrip()
        if not self._opens_the_reply():
            return ""
        text, self._held, self._has_begun = self._held, "", True
        return text

    def flush(self, name: str) -> str:
        if self._held.startswith(THOUGHT_START):
            raise cut_short(name)
        return fenced[1] if (fenced := _FENCED.fullmatch(self._held.strip())) else self._held

    def _opens_the_reply(self) -> bool:
        return self._held.startswith(self._opening) and not THOUGHT_START.startswith(self._held[: len(THOUGHT_START)])


def parse_reply(schema: type[Schema], text: str, name: str) -> Schema:
    """The reply's JSON object, whatever stands before and after it."""
    said = text.rpartition(THOUGHT_END)[2]
    if said.lstrip().startswith(THOUGHT_START):
        raise cut_short(name)
    for candidate in (text, said[said.find("{") : said.rfind("}") + 1]):  # a bare object may quote the tag
        try:
            return schema.model_validate_json(candidate)
        except ValidationError:
            continue
    raise BadReplyError(
        f"{name} did not send the JSON asked for. Choose a model with structured output, or if the server ignores "
        "response_format, set GAKJU_SCHEMA_IN_PROMPT=true."
    )
