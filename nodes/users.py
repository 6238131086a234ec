"""A run's user. LangGraph's servers keep it with the run, as plain fields, until a worker takes the run up."""

import asyncio
from dataclasses import asdict
from typing import Any

from tools.core.users import OPERATOR, User


def fields_of(user: User) -> dict[str, Any]:
    """The user as an auth handler returns one."""
    return {"identity": user.name, "gakju": asdict(user)}


async def user_from(kept: Any) -> User:
    """The user that a server kept. A cron keeps only the name, so it has that key's rights of today, or none."""
    if given := getattr(kept, "gakju", None):
        collections = None if given["collections"] is None else tuple(given["collections"])
        return User(kept.identity, given["role"], collections, given["alone"])
    if kept.identity == OPERATOR:
        return User(OPERATOR, "admin")
    from tools.store.keys import user_named  # `gakju parse` needs no database, whose driver is slow to import

    return await asyncio.to_thread(user_named, kept.identity) or User(kept.identity, "reader", ())
