"""The ways in which real servers differ, for the scripted one to take on. They come from documents and bug reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

THOUGHT = 'The user asks. Perhaps {"ok": false}? I could write:\n# summary\nIt is 99 days.\nNo, wait.\n'


@dataclass(frozen=True)
class Habits:
    """The defaults are OpenAI's."""

    context: int | None = None  # tokens; a longer prompt is refused,
    cuts_prompts: bool = False  # or else cut without a word
    thought: str = ""  # stands before each reply
    fences_json: bool = False
    ignores_schema: bool = False  # it sends JSON only if the prompt itself has the schema
    finishes_twice: bool = False
    counts_in_every_chunk: bool = False
    pause: float = 0  # seconds before each chunk
    listed: tuple[str, ...] = ()  # in place of OpenAI's models

    def dressed(self, text: str, system: str, *, is_json: bool) -> str:
        if is_json and self.ignores_schema and '"properties"' not in system:
            return "Certainly. Here is what I found."
        return self.thought + (f"```json\n{text}\n```" if is_json and self.fences_json else text)

    def ending(self, usage: Json) -> list[Json]:
        finish = {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}
        return [finish, {"choices": finish["choices"] if self.finishes_twice else [], "usage": usage}]

    def counted(self, events: list[Json], usage: Json | None) -> Iterator[Json]:
        """The events of a stream, each with the running count if that is the habit."""
        for sent, event in enumerate(events):
            if usage and self.counts_in_every_chunk:
                so_far = usage["completion_tokens"] * sent // len(events)
                counts = {"completion_tokens": so_far, "total_tokens": usage["prompt_tokens"] + so_far}
                yield {"usage": usage | counts} | event
            else:
                yield event


OLLAMA = Habits(context=4_096, cuts_prompts=True, thought=f"<think>{THOUGHT}</think>\n\n", listed=("qwen3:latest",))
VLLM = Habits(context=32_768, thought=f"{THOUGHT}</think>\n\n", listed=("qwen3",))  # the template opened the thought
LLAMA_CPP = Habits(context=32_768, fences_json=True, listed=("/models/qwen3.gguf",))
OPENROUTER = Habits(finishes_twice=True, counts_in_every_chunk=True, fences_json=True)
GEMINI = Habits(listed=("models/gemini-flash", "models/gemini-embedding"))
ANTHROPIC = Habits(ignores_schema=True, fences_json=True)


def loose_parts(schema: Json) -> Iterator[str]:
    properties = schema.get("properties", {})
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        yield "additionalProperties must be false"
    if set(properties) != set(schema.get("required", ())):
        yield "every property must be required"
    yield from (f"{keyword} is not permitted" for keyword in ("default", "oneOf", "allOf") if keyword in schema)
    inner = [*properties.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    for part in [*inner, *([schema["items"]] if "items" in schema else [])]:
        yield from loose_parts(part)
