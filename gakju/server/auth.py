"""LangGraph's auth handlers. The guard has named the user and checked the route; these keep users' things apart."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from langgraph_sdk import Auth

from gakju.server.access import NEEDS_TOKEN
from gakju.server.hosts import on_aegra
from gakju.server.replies import headers_of, status_of
from nodes.users import fields_of, user_from
from tools.core.cache import digest
from tools.core.errors import ForbiddenError, GakjuError
from tools.core.settings import get_settings
from tools.core.users import OPERATOR, User, acting_as, current_user, require_collection, require_role
from tools.store import keys, threads
from tools.store.retention import erase_threads

OWNER = "gakju_owner"  # in the metadata of a thread or a cron
NAMESPACE_CHARACTERS = 24

Context = Auth.types.AuthContext
Filter = dict[str, Any] | None
Result = TypeVar("Result")

auth = Auth()


@auth.authenticate
async def authenticate(headers: Mapping[Any, Any]) -> dict[str, Any]:
    """Hand on the guard's user. Aegra insists on the parameter."""
    if user := current_user():
        return fields_of(user)
    raise Auth.exceptions.HTTPException(NEEDS_TOKEN.status, NEEDS_TOKEN.reason)


@auth.on
async def leave_the_rest_to_admins(ctx: Context, value: Any) -> bool:
    return (await user_from(ctx.user)).has_role("admin")


@auth.on.assistants
async def share_assistants(ctx: Context, value: Any) -> bool:
    return ctx.action in ("read", "search") or (await user_from(ctx.user)).has_role("admin")


@auth.on(resources=["threads", "crons"])
async def keep_to_own(ctx: Context, value: Any) -> Filter:
    user = await user_from(ctx.user)
    if ctx.action == "update" and value.get("metadata"):
        value["metadata"].pop(OWNER, None)
    return _own(user)


@auth.on.crons.create
async def own_new_cron(ctx: Context, value: Any) -> Filter:
    user = await user_from(ctx.user)
    if user.name.startswith(keys.ISSUED):
        raise Auth.exceptions.HTTPException(403, "A cron outlives a sign-in, so it needs a key. Make it with one.")
    _mark(value, user.name)
    return _own(user)


@auth.on.threads.create
async def own_new_thread(ctx: Context, value: Any) -> Filter:
    """The id may be that of a thread of /api/ask or the command, which the server does not list."""
    user, thread_id = await user_from(ctx.user), value.get("thread_id")
    _mark(value, await _as(user, threads.use_thread, str(thread_id)) if thread_id else user.name)
    return _own(user)


@auth.on.threads.create_run
async def admit_run(ctx: Context, value: Any) -> Filter:
    user, thread_id = await user_from(ctx.user), value.get("thread_id")
    run = value.get("kwargs") or value  # Aegra does not nest them
    if user.collections == ():  # as in the cron of a revoked key
        raise Auth.exceptions.HTTPException(403, f"{user.name} has no collection to ask. Ask an admin for one.")
    await _as(user, _check_run, run)
    _mark(value, await _as(user, threads.use_thread, str(thread_id)) if thread_id else user.name)
    return _own(user)


@auth.on.threads.delete
async def erase_with_thread(ctx: Context, value: Any) -> Filter:
    """Outside a request, the server is clearing a stateless run away, whose question stays on the audit trail."""
    user = await user_from(ctx.user)
    if current_user() and value.get("thread_id") and not value.get("run_id"):
        await _as(user, _erase_if_own, str(value["thread_id"]))
    return _own(user)


@auth.on.store
async def keep_to_own_namespace(ctx: Context, value: Any) -> None:
    """The store matches a namespace by its first letters, so all users' have one length. The operator has it whole."""
    user = await user_from(ctx.user)
    if user.name != OPERATOR:
        own, given = digest(user.name)[:NAMESPACE_CHARACTERS], tuple(value.get("namespace") or ())
        value["namespace"] = given if given[:1] == (own,) else (own, *given)


def _check_run(run: Mapping[str, Any]) -> None:
    """Refuse with a status what is plain from the request. The store holds every step to the same rights."""
    if run.get("feedback_keys") and not get_settings().langsmith_api_key:
        raise ForbiddenError("feedback_keys would call LangSmith. Set LANGSMITH_API_KEY first.")
    command, inputs = (part if isinstance(part := run.get(name), dict) else {} for name in ("command", "input"))
    if command.get("update") or command.get("goto"):
        require_role("admin")
    if inputs.get("index") is True:
        require_role("editor")
    if inputs.get("collection") and isinstance(inputs["collection"], str):
        require_collection(inputs["collection"])
    keys.count_question()


def _erase_if_own(thread_id: str) -> None:
    if threads.is_own_thread(thread_id):
        erase_threads([thread_id])


def _mark(value: Any, owner: str) -> None:
    if value.get("metadata") is None:
        value["metadata"] = {}
    value["metadata"][OWNER] = owner


def _own(user: User) -> Filter:
    """Aegra keeps users apart by itself, and drops the metadata of a thread that a run makes."""
    if user.alone or on_aegra():
        return None
    each = [{OWNER: owner} for owner in user.owners]
    return {"$or": each} if len(each) > 1 else each[0]


async def _as(user: User, work: Callable[[Any], Result], argument: object) -> Result:
    try:
        with acting_as(user):
            return await asyncio.to_thread(work, argument)
    except GakjuError as error:
        raise Auth.exceptions.HTTPException(status_of(error), str(error), headers_of(error)) from None
