"""Turns any failure of a model call into a ModelError that names its cause and holds no key."""

import re

from tools.core.errors import BadReplyError, ModelError, PromptSizeError, QuotaError
from tools.models.client import Endpoint

# As OpenAI, vLLM, llama.cpp, OpenRouter and Anthropic say it.
TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long|maximum model length", re.IGNORECASE)
LONGEST_REASON = 300


def refused(name: str) -> BadReplyError:
    return BadReplyError(f"{name} refused to reply. Reword the question, or choose another model.")


def cut_short(name: str) -> BadReplyError:
    return BadReplyError(f"The reply from {name} was cut short. Try again.")


def is_out_of_credit(error: Exception) -> bool:
    """Only the code tells: Gemini words its limit for each minute as a quota too."""
    said = (getattr(error, "code", None), getattr(error, "type", None))
    return "insufficient_quota" in said or getattr(error, "status_code", None) == 402


def explain(error: Exception, name: str, endpoint: Endpoint, timeout: float) -> ModelError:
    import openai

    match error:
        case TimeoutError():
            return ModelError(f"{name} timed out after {timeout:g} s. Try again, or raise GAKJU_MODEL_TIMEOUT.")
        case openai.APIStatusError():
            reason = f"HTTP {error.status_code}: {_without_keys(error.body or error.message, endpoint)}"
            if is_out_of_credit(error):
                return QuotaError(f"The account for {name} has no quota left ({reason}). Add credit to it.")
            return _explain_status(error.status_code, name, reason, endpoint)
        case openai.APIConnectionError():
            remedy = f"Check the network and {endpoint.url_setting}."
            return ModelError(f"The connection to {name} failed or was cut. {remedy}")
        case openai.LengthFinishReasonError():
            return cut_short(name)
        case openai.ContentFilterFinishReasonError():
            return refused(name)
    cause = f"{type(error).__name__}: {_without_keys(error, endpoint)}"
    return ModelError(f"The reply from {name} could not be read ({cause}).")


def _explain_status(status: int, name: str, reason: str, endpoint: Endpoint) -> ModelError:
    if status == 401:
        return ModelError(f"The model endpoint refused the key ({reason}). Check {endpoint.key_setting}.")
    if status == 403:
        remedy = f"Check that {endpoint.key_setting} may use it from this network."
        return ModelError(f"The endpoint does not allow {name} ({reason}). {remedy}")
    if status == 404:
        causes = f"It is retired or misspelt, or {endpoint.url_setting} is wrong."
        return ModelError(f"{name} was not found ({reason}). {causes} `gakju doctor` checks the names.")
    if status == 429:
        return ModelError(f"{name} is over its rate limit ({reason}). Wait, or lower GAKJU_CALLS_AT_ONCE.")
    if TOO_LONG.search(reason):
        remedy = "For a chat model, set GAKJU_CONTEXT_TOKENS to its context length."
        return PromptSizeError(f"The text is too long for {name} ({reason}). {remedy}")
    return ModelError(f"{name} failed ({reason}).")


def _without_keys(problem: object, endpoint: Endpoint) -> str:
    """The problem as one short line with API keys masked, since a server may repeat the key in its error."""
    text = str(problem.get("message", problem) if isinstance(problem, dict) else problem)
    if endpoint.key:
        text = re.sub(rf"(?<![A-Za-z]){re.escape(endpoint.key.get_secret_value())}(?![A-Za-z])", "[key]", text)
    return " ".join(re.sub(r"\bsk-[\w*-]+", "[key]", text).split())[:LONGEST_REASON]
