"""Bounds on a text's tokens. Each model has a tokenizer of its own, and gakju downloads none."""

import math
import re

from tools.core.errors import PromptSizeError

ASCII_PER_TOKEN = 3
SMALLEST_CONTEXT = 1_024  # a count under this is a server's placeholder, and says nothing of a cut
SMALLEST_DEFAULT_CONTEXT = 2_048

_WHOLE_TOKEN = re.compile(r"[0-9]|[^\x00-\x7f]")
_AT_LEAST_A_TOKEN = re.compile(r"[A-Za-z]+|[0-9]{1,3}|[^\W0-9A-Za-z_]{1,4}")


def most_tokens(text: str) -> int:
    """A high estimate: a token for each digit and each Korean syllable, and one for three of the other characters."""
    whole = len(_WHOLE_TOKEN.findall(text))
    return whole + math.ceil((len(text) - whole) / ASCII_PER_TOKEN)


def fewest_tokens(text: str) -> int:
    """A low estimate: a token for each English word, three digits or four syllables, and none for punctuation."""
    return len(_AT_LEAST_A_TOKEN.findall(text))


def fills_a_context(counted: int) -> bool:
    """Whether a count of tokens stops exactly at a usual context length: a power of two."""
    context = _nearest_context(counted)
    return context >= SMALLEST_DEFAULT_CONTEXT and counted in (context - 1, context)


def _nearest_context(counted: int) -> int:
    return 1 << round(math.log2(max(counted, 1)))


def check_read_whole(name: str, prompt: str, counted: int) -> None:
    """Raise PromptSizeError if a server's count of a prompt's tokens shows that it dropped a part.

    Either no tokenizer could count so few, or the count fills a context.
    """
    context, is_full = _nearest_context(counted), fills_a_context(counted)
    if counted >= SMALLEST_CONTEXT - 1 and counted < (most_tokens if is_full else fewest_tokens)(prompt):
        raise PromptSizeError(
            f"The server cut the prompt without saying so: {name} read only {counted:,} tokens of it. Give the model a "
            f"longer context (for Ollama, OLLAMA_CONTEXT_LENGTH=16384), or set GAKJU_CONTEXT_TOKENS="
            f"{context if is_full else counted} to have prompts fit."
        )
