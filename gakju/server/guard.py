"""Middleware around the whole server, so it covers LangGraph's routes and /mcp as well as gakju's."""

import re
from http import HTTPStatus

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gakju.server.access import STUDIO_ORIGINS, Refusal, refusal_of
from gakju.server.replies import error_response, is_gakjus, no_route, path_of
from gakju.server.roles import role_for

MAX_UPLOAD_BYTES = 100_000_000
MAX_BODY_BYTES = 10_000_000
FORM_BYTES = 10_000  # what a multipart form adds to its file

# The dev server's own tools, which erase its threads or upload the working folder.
WITHHELD = re.compile(r"/(internal|deploy)(/.*)?")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # /mcp starts its runs by calling the server in process, under a root path that no request can set.
        if scope["type"] == "lifespan" or scope.get("root_path", "").startswith("/noauth"):
            await self.app(scope, receive, send)
        elif refusal := _refusal(HTTPConnection(scope)):
            await _refuse(refusal, scope, receive, send)
        elif scope["type"] == "http":
            await self._within_limit(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _within_limit(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A body of no stated length is counted as it comes. At the limit, the route is told that its client left."""
        room, too_large = _limit_for(scope)

        async def counted() -> Message:
            nonlocal room
            if room >= 0:
                message = await receive()
                room -= len(message.get("body", b""))
                if room >= 0:
                    return message
            return {"type": "http.disconnect"}

        async def unless_cut_off(message: Message) -> None:
            if room >= 0:
                await send(message)

        try:
            await self.app(scope, counted, unless_cut_off)
        except Exception:
            if room >= 0:
                raise
        if room < 0:
            await _refuse(too_large, scope, receive, send)


def _refusal(request: HTTPConnection) -> Refusal | None:
    path, method = path_of(request.scope), request.scope.get("method", "GET")
    needed = role_for(method, path)
    if needed == "anyone":
        return None
    # A preflight carries no token, and the CORS middleware answers it without reaching a route.
    is_preflight = method == "OPTIONS" and "access-control-request-method" in request.headers
    if is_preflight and request.headers.get("origin") in STUDIO_ORIGINS:
        return None
    if refusal := refusal_of(request):
        return refusal
    if needed is None and is_gakjus(path):
        return Refusal(HTTPStatus.NOT_FOUND, no_route(method, path))
    if WITHHELD.fullmatch(path):
        return Refusal(HTTPStatus.NOT_FOUND, "gakju turns this route of the dev server off.")
    limit, too_large = _limit_for(request.scope)
    stated = request.headers.get("content-length", "")
    return too_large if stated.isdecimal() and int(stated) > limit else None


def _limit_for(scope: Scope) -> tuple[int, Refusal]:
    if path_of(scope) == "/api/docs":
        reason = f"The file is over the limit of {MAX_UPLOAD_BYTES / 1e6:.0f} MB. Split it, or use `gakju ingest`."
        return MAX_UPLOAD_BYTES + FORM_BYTES, Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    reason = f"The request is over the limit of {MAX_BODY_BYTES / 1e6:.0f} MB. Send a long text to /api/docs."
    return MAX_BODY_BYTES, Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


async def _refuse(refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
        return
    response = error_response(refusal.status, refusal.reason)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if (origin := HTTPConnection(scope).headers.get("origin")) in STUDIO_ORIGINS:  # so that Studio can show the reason
        response.headers.update({"Access-Control-Allow-Origin": origin, "Access-Control-Allow-Credentials": "true"})
    await response(scope, receive, send)
