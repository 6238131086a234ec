"""Turns any failure of a model call into a ModelError that names its cause and holds no key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from tools.core.errors import BadReplyError, ModelError
from tools.core.settings import get_settings
from tools.models.client import callers_client


@contextmanager
def plain_errors(name: str, timeout: float) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001 - a server that only resembles OpenAI makes the client raise anything
        raise _explain(error, name, timeout) from None


def refused(name: str) -> BadReplyError:
    return BadReplyError(f"{name} refused to reply. Reword the question, or choose another model.")


def cut_short(name: str) -> BadReplyError:
    return BadReplyError(f"The reply from {name} was cut short. Try again.")


def _explain(error: Exception, name: str, timeout: float) -> ModelError:
    import openai

    match error:
        case TimeoutError() | openai.APITimeoutError():
            return ModelError(f"{name} timed out after {timeout:g} s. Try again, or raise model_timeout.")
        case openai.APIStatusError():
            return ModelError(_explain_status(error.status_code, name, _without_keys(error.body or error.message)))
        case openai.APIConnectionError():
            return ModelError(f"The connection to {name} failed or was cut. Check the network and OPENAI_BASE_URL.")
        case openai.LengthFinishReasonError():
            return cut_short(name)
        case openai.ContentFilterFinishReasonError():
            return refused(name)
        case ValidationError():
            return BadReplyError(f"{name} did not send the JSON asked for. Choose a model with structured output.")
    return ModelError(f"The reply from {name} could not be read ({type(error).__name__}: {_without_keys(error)}).")


def _explain_status(status: int, name: str, detail: str) -> str:
    if status in (401, 403):
        return f"The model endpoint refused the key (HTTP {status}). Check OPENAI_API_KEY."
    if status == 404:
        return f"{name} was not found (HTTP 404): it is retired or misspelt. `gakju doctor` checks the names."
    if status == 429:
        return f"{name} is over its rate limit or quota (HTTP 429: {detail}). Wait, or check the account."
    return f"{name} failed (HTTP {status}: {detail})."


def _without_keys(problem: object) -> str:
    """The problem as one short line with API keys masked, since a server may repeat the key in its error."""
    text = str(problem.get("message", problem) if isinstance(problem, dict) else problem)
    own = callers_client.get()
    configured = get_settings().openai_api_key
    for key in filter(None, (own and own.api_key, configured and configured.get_secret_value())):
        text = text.replace(str(key), "[key]")
    return " ".join(re.sub(r"\bsk-[\w*-]+", "[key]", text).split())[:200]
