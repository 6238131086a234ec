"""The token again, as LangGraph's auth handler. It takes the place of a hosted deployment's LangSmith key."""

from collections.abc import Mapping
from typing import Any

from langgraph_sdk import Auth

from gakju.server.access import NEEDS_TOKEN, token_fits
from tools.core.settings import get_settings

auth = Auth()


@auth.authenticate
async def authenticate(headers: Mapping[Any, Any]) -> Auth.types.MinimalUserDict:
    """LangGraph's server gives headers as bytes, and Aegra as text."""
    authorization = headers.get("authorization") or headers.get(b"authorization", b"").decode("latin-1")
    if not token_fits(authorization):
        raise Auth.exceptions.HTTPException(NEEDS_TOKEN.status, NEEDS_TOKEN.reason)
    return {"identity": "gakju"}


@auth.on
async def share_everything(ctx: Auth.types.AuthContext, value: Any) -> bool:
    """There is one token, so there are no users to keep apart."""
    return True


@auth.on.threads.create_run
async def refuse_unconfigured_calls(ctx: Auth.types.AuthContext, value: Auth.types.RunsCreate) -> None:
    if value.get("kwargs", {}).get("feedback_keys") and not get_settings().langsmith_api_key:
        raise Auth.exceptions.HTTPException(403, "feedback_keys would call LangSmith. Set LANGSMITH_API_KEY first.")
