"""How routes report failures, and how they stream."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from fastapi import Depends, FastAPI, Request
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from tools.core.errors import (
    BusyError,
    DatabaseError,
    ForbiddenError,
    GakjuError,
    InputError,
    IssuerError,
    ModelError,
    NotFoundError,
    RateError,
    StaleError,
    WorkerError,
)
from tools.core.validation import first_problem
from tools.store.keys import count_question

logger = logging.getLogger(__name__)

Event = Mapping[str, Any]
Emit = Callable[[Event], None]
Work = Callable[[Emit], Awaitable[None]]

API = "/api"
NDJSON = "application/x-ndjson"
FAULT = "The server met a fault in gakju. Report it, with the trace in the server's log."
UNBUFFERED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", "X-Content-Type-Options": "nosniff"}


class Failure(BaseModel):
    error: str = Field(description="The cause and the remedy.")
    code: str = Field(description="Its kind, for a client that has words of its own.")
    values: dict[str, str | int] = Field(description="What those words may need, such as a limit.")


# For /openapi.json, where FastAPI would declare a 422 of its own shape.
FAILURES: dict[int | str, dict[str, Any]] = {
    422: {"model": Failure, "description": "A field cannot be used."},
    "default": {"model": Failure, "description": "Any other failure."},
}

# The first that fits decides.
STATUSES = {
    NotFoundError: HTTPStatus.NOT_FOUND,
    StaleError: HTTPStatus.GONE,
    InputError: HTTPStatus.BAD_REQUEST,
    ForbiddenError: HTTPStatus.FORBIDDEN,
    BusyError: HTTPStatus.CONFLICT,
    RateError: HTTPStatus.TOO_MANY_REQUESTS,
    IssuerError: HTTPStatus.SERVICE_UNAVAILABLE,
    DatabaseError: HTTPStatus.SERVICE_UNAVAILABLE,
    WorkerError: HTTPStatus.SERVICE_UNAVAILABLE,
    ModelError: HTTPStatus.BAD_GATEWAY,
    GakjuError: HTTPStatus.INTERNAL_SERVER_ERROR,
}
CODES: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: InputError.code,
    HTTPStatus.UNAUTHORIZED: "unauthorized",
    HTTPStatus.FORBIDDEN: ForbiddenError.code,
    HTTPStatus.NOT_FOUND: NotFoundError.code,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "too_large",
    HTTPStatus.UNPROCESSABLE_ENTITY: InputError.code,
}

_running: set[asyncio.Task[None]] = set()  # the event loop holds tasks only weakly


def error_response(status: int, reason: str) -> Response:
    """For a refusal that was not raised."""
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    return _response(GakjuError(reason, code=CODES.get(status)), status, headers)


def failure_response(error: GakjuError) -> Response:
    return _response(error, status_of(error), headers_of(error))


def _response(error: GakjuError, status: int, headers: Mapping[str, str]) -> Response:
    # A reason may repeat a name from the request, and JSON can spell half a surrogate pair.
    body = json.dumps(_described(error), ensure_ascii=False).encode(errors="replace")
    return Response(body, status, headers, "application/json")


def _described(error: GakjuError) -> Event:
    return {"error": str(error), "code": error.code, "values": error.values}


def status_of(error: GakjuError) -> HTTPStatus:
    return next(status for kind, status in STATUSES.items() if isinstance(error, kind))


def headers_of(error: GakjuError) -> dict[str, str]:
    return {"Retry-After": str(error.seconds)} if isinstance(error, RateError) else {}


def path_of(scope: Scope) -> str:
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def is_gakjus(path: str) -> bool:
    return f"{path}/".startswith(f"{API}/")


def no_route(method: str, path: str) -> str:
    return f"There is no route {method} {quote(path)}. /openapi.json lists them."


async def _refuse_query_string(request: Request) -> None:
    """Ignoring `?collection=` would answer from the wrong documents."""
    if request.query_params:
        name = next(iter(request.query_params))
        raise InputError(
            f"{name[:40]!r} is in the query string, but this route reads only its JSON body. Send the fields there."
        )


BODY_ONLY = [Depends(_refuse_query_string)]
# For a route that asks something, and so counts towards its user's limit for the minute.
QUESTION = [*BODY_ONLY, Depends(count_question)]


def report_errors(app: FastAPI) -> None:
    @app.exception_handler(GakjuError)
    async def failed(_: Request, error: GakjuError) -> Response:
        return failure_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return error_response(HTTPStatus.UNPROCESSABLE_ENTITY, f"{first_problem(error)}. Correct the request.")

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        path = path_of(request.scope)
        if not is_gakjus(path):  # LangGraph's routes share this app, and its clients read "detail"
            return await http_exception_handler(request, error)
        # Under LangGraph's catch-all mount a wrong method is a 404, so it is one on every server.
        if error.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            return error_response(HTTPStatus.NOT_FOUND, no_route(request.method, path))
        return error_response(error.status_code, f"{error.detail.rstrip('.')}. Correct the request.")


class _ClosingResponse(StreamingResponse):
    """If the client leaves while a piece is being sent, Starlette leaves the events to the garbage collector."""

    def __init__(self, body: AsyncIterator[bytes], media_type: str, events: AsyncGenerator[Event]) -> None:
        super().__init__(body, media_type=media_type, headers=UNBUFFERED)
        self._events = events

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._events):
            await super().__call__(scope, receive, send)


async def streamed(work: Work, render: Callable[[Event], bytes], media_type: str) -> StreamingResponse:
    """A failure before the first event gets its HTTP status. A later one is a last event, of type "error"."""
    events = _emitted_by(work)
    first = await anext(events)

    async def body() -> AsyncIterator[bytes]:
        try:
            yield render(first)
            async for event in events:
                yield render(event)
        except GakjuError as error:
            yield render({"type": "error", **_described(error)})
        except Exception:
            logger.exception("A streamed request failed")
            yield render({"type": "error", **_described(GakjuError(FAULT, code="fault"))})

    return _ClosingResponse(body(), media_type, events)


async def as_lines(work: Work) -> StreamingResponse:
    return await streamed(work, lambda event: to_json(event) + b"\n", NDJSON)


async def _emitted_by(work: Work) -> AsyncGenerator[Event]:
    """`work` may emit from any thread. It has a task of its own, in which it can clean up when the client leaves."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[Event | None]()

    def emit(event: Event | None) -> None:
        loop.call_soon_threadsafe(queue.put_nowait, event)

    async def run() -> None:
        try:
            await work(emit)
        finally:
            emit(None)

    _running.add(task := asyncio.create_task(run()))
    task.add_done_callback(_running.discard)
    try:
        while (event := await queue.get()) is not None:
            yield event
        await task
    finally:
        task.cancel()
