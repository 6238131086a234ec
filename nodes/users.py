"""A run's user. LangGraph's servers keep it with the run, as plain fields, until a worker takes the run up."""

from dataclasses import asdict
from typing import Any

from tools.core.users import OPERATOR, User


def fields_of(user: User) -> dict[str, Any]:
    """The user as an auth handler returns one."""
    return {"identity": user.name, "gakju": asdict(user)}


def user_from(kept: Any) -> User:
    """The user that a server kept. One without gakju's fields, as in a cron of Aegra, gets no collection."""
    if given := getattr(kept, "gakju", None):
        collections = None if given["collections"] is None else tuple(given["collections"])
        return User(kept.identity, given["role"], collections, given["alone"])
    return User(OPERATOR, "admin") if kept.identity == OPERATOR else User(kept.identity, "reader", ())
