"""Whom the code is working for. A server's doors say who, and the store holds every call to that user's rights."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, get_args

from tools.core.errors import ForbiddenError

UserRole = Literal["reader", "editor", "admin"]
ROLES: tuple[UserRole, ...] = get_args(UserRole)  # each may do what those before it may

# The name of whoever has GAKJU_API_TOKEN, or uses a server that needs no token. Its threads belong to all admins.
OPERATOR = "gakju"


@dataclass(frozen=True, slots=True)
class User:
    """`collections` is None for all of them. `alone` says that the server has no keys and no issuer."""

    name: str
    role: UserRole
    collections: tuple[str, ...] | None = None
    alone: bool = False

    def has_role(self, role: UserRole) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    def reaches(self, collections: tuple[str, ...] | None) -> bool:
        return self.collections is None or (collections is not None and set(collections) <= set(self.collections))

    @property
    def owners(self) -> list[str]:
        """Whose threads this user may open. The operator's can be about any collection."""
        shares = self.role == "admin" and self.collections is None and self.name != OPERATOR
        return [self.name, OPERATOR] if shares else [self.name]


_user: ContextVar[User | None] = ContextVar("user", default=None)


def current_user() -> User | None:
    """None in the command and in Python, whose user holds the database's password and so may do anything."""
    return _user.get()


@contextmanager
def acting_as(user: User | None) -> Iterator[None]:
    token = _user.set(user)
    try:
        yield
    finally:
        _user.reset(token)


def allowed_collections() -> list[str] | None:
    """None if the current user has them all."""
    user = current_user()
    return None if user is None or user.collections is None else list(user.collections)


def require_role(role: UserRole) -> None:
    if (user := current_user()) and not user.has_role(role):
        raise ForbiddenError(f"This needs the role {role}, and yours is {user.role}. Ask an admin.")


def require_collection(collection: str) -> None:
    allowed = allowed_collections()
    if allowed is not None and collection not in allowed:
        remedy = f"Name one of yours: {', '.join(allowed)}." if allowed else "Ask an admin for one."
        raise ForbiddenError(f"You may not use the collection {collection!r}. {remedy}")
