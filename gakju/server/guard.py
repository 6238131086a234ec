"""Middleware around the whole server, so it covers LangGraph's routes and /mcp as well as gakju's."""

import asyncio
import re
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gakju.server.access import STUDIO_ORIGINS, Refusal, identify
from gakju.server.bodies import prepared
from gakju.server.replies import error_response, failure_response, is_gakjus, no_route, path_of
from gakju.server.roles import role_for
from tools.core.errors import GakjuError
from tools.core.users import User, acting_as, require_role

MAX_UPLOAD_BYTES = 100_000_000
MAX_BODY_BYTES = 10_000_000
FORM_BYTES = 10_000  # what a multipart form adds to its file
POLICY_VIOLATION = 1008  # a WebSocket's closing code

# The dev server's own tools, which erase its threads or upload the working folder.
WITHHELD = re.compile(r"/(internal|deploy)(/.*)?")


class Guard:
    """Names the user, checks the route's role and the body's size, and runs the request as that user."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # /mcp starts its runs by calling the server in process, under a root path that no request can set.
        if scope["type"] == "lifespan" or scope.get("root_path", "").startswith("/noauth"):
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        admitted = None if _is_public(request) else await _admit(request)
        if isinstance(admitted, Response):
            await _refuse(admitted, scope, receive, send)
            return
        with acting_as(admitted):
            if scope["type"] == "http":
                await self._within_limit(scope, receive, send)
            else:
                await self.app(scope, _checking_messages(request, receive, send), send)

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

        is_stored_as_sent = scope["method"] in ("POST", "PUT", "PATCH") and not is_gakjus(path_of(scope))
        try:
            await (self._with_prepared_body if is_stored_as_sent else self.app)(scope, counted, unless_cut_off)
        except Exception:
            if room >= 0:
                raise
        if room < 0:
            await _refuse(too_large, scope, receive, send)

    async def _with_prepared_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        from_studio = request.headers.get("origin") in STUDIO_ORIGINS
        try:
            body = await asyncio.to_thread(prepared, await request.body(), path_of(scope), from_studio=from_studio)
        except ClientDisconnect:
            return
        except GakjuError as error:
            await _refuse(failure_response(error), scope, receive, send)
            return
        MutableHeaders(scope=scope)["content-length"] = str(len(body))
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        await self.app(scope, replayed, send)


def _checking_messages(request: HTTPConnection, receive: Receive, send: Send) -> Receive:
    """A WebSocket's messages start runs, long after it was let in. So each is treated as a request."""

    async def checked() -> Message:
        message = await receive()
        if message["type"] != "websocket.receive":
            return message
        if isinstance(await _admit(request), Response):
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
            return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}
        if message.get("text") is None:
            return {**message, "bytes": await asyncio.to_thread(prepared, message["bytes"], "")}
        return {**message, "text": (await asyncio.to_thread(prepared, message["text"], "")).decode()}

    return checked


def _is_public(request: HTTPConnection) -> bool:
    method = request.scope.get("method", "")
    # A preflight carries no token, and the CORS middleware answers it without reaching a route.
    if method == "OPTIONS" and "access-control-request-method" in request.headers:
        return request.headers.get("origin") in STUDIO_ORIGINS
    return role_for(method, path_of(request.scope)) == "anyone"


async def _admit(request: HTTPConnection) -> User | Response:
    path, method = path_of(request.scope), request.scope.get("method", "GET")
    needed = role_for(method, path)
    try:
        user = await asyncio.to_thread(identify, request)
        if isinstance(user, Refusal):
            return error_response(user.status, user.reason)
        if needed is None and is_gakjus(path):
            return error_response(HTTPStatus.NOT_FOUND, no_route(method, path))
        with acting_as(user):
            require_role("reader" if needed == "anyone" else needed or "admin")
    except GakjuError as error:
        return failure_response(error)
    if WITHHELD.fullmatch(path):
        return error_response(HTTPStatus.NOT_FOUND, "gakju turns this route of the dev server off.")
    limit, too_large = _limit_for(request.scope)
    stated = request.headers.get("content-length", "")
    return too_large if stated.isdecimal() and int(stated) > limit else user


def _limit_for(scope: Scope) -> tuple[int, Response]:
    if path_of(scope) == "/api/docs":
        reason = f"The file is over the limit of {MAX_UPLOAD_BYTES / 1e6:.0f} MB. Split it, or use `gakju ingest`."
        return MAX_UPLOAD_BYTES + FORM_BYTES, error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    reason = f"The request is over the limit of {MAX_BODY_BYTES / 1e6:.0f} MB. Send a long text to /api/docs."
    return MAX_BODY_BYTES, error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


async def _refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
        return
    if (origin := HTTPConnection(scope).headers.get("origin")) in STUDIO_ORIGINS:  # so that Studio can show the reason
        response.headers.update({"Access-Control-Allow-Origin": origin, "Access-Control-Allow-Credentials": "true"})
    await response(scope, receive, send)
