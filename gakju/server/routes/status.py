"""What a client needs to know before it asks anything."""

from typing import Any

from fastapi import APIRouter, Request

from gakju.server.access import identify, needs_token
from gakju.server.guard import MAX_UPLOAD_BYTES
from nodes.context import Context
from tools.core.users import User
from tools.models.web_search import web_is_set
from tools.readers.registry import ENDINGS

router = APIRouter()


@router.get("/status")
def status(request: Request) -> dict[str, Any]:
    """Anyone is told whether a token is needed. Only a caller who is let in is told the rest."""
    access = {"token_required": needs_token(), "authorized": isinstance(identify(request), User)}
    if not access["authorized"]:
        return access
    context = Context()
    return {
        **access,
        "mode": context.mode,
        "model": context.chat_model.name if context.has_model else None,
        "web_search": web_is_set(),
        "max_upload_bytes": MAX_UPLOAD_BYTES,
        "endings": list(ENDINGS),
        "version": request.app.version,
    }
