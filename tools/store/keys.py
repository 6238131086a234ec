"""Users' keys, of which only hashes are stored, and the count of each user's questions."""

import datetime
import hashlib
import math
import re
import secrets
import unicodedata
from collections.abc import Sequence

from psycopg import Connection
from psycopg.rows import class_row
from pydantic import BaseModel

from tools.core.errors import ForbiddenError, InputError, NotFoundError, RateError
from tools.core.settings import get_settings
from tools.core.users import OPERATOR, User, UserRole, current_user
from tools.store.audit import record_key
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection

TOKEN_PREFIX = "gakju_"  # so that a scanner for leaked secrets can know one
ISSUED = "oidc:"  # begins the name of a user of the OIDC issuer
NAME = re.compile(r"\w[\w.@+ -]{0,63}")
MINUTE = datetime.timedelta(minutes=1)


class Key(BaseModel):
    """`collections` is None for all. `role` is None for a user of the issuer who was revoked."""

    name: str
    role: UserRole | None
    collections: tuple[str, ...] | None
    created_at: datetime.datetime
    revoked_at: datetime.datetime | None


class NewKey(Key):
    token: str


def add_key(name: str, role: UserRole, collections: Sequence[str] | None = None) -> NewKey:
    """Make a key for these collections, or with None for all. A revoked name may be used again, with its threads."""
    name = _typed(name)
    if not NAME.fullmatch(name) or name == OPERATOR:
        raise InputError(
            f"{name[:70]!r} cannot name a key. Use up to 64 letters, digits and . @ + - _, not {OPERATOR}.",
            code="key_name",
        )
    reach = None if collections is None else tuple(dict.fromkeys(map(checked_collection, collections)))
    if reach == ():
        raise InputError("The list of collections is empty. Name some, or leave it out for all.")
    if not _manages(reach):
        raise ForbiddenError("A key cannot reach further than yours. Name some of your own collections.")
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    with transaction() as connection:
        for known in _select(connection, "name = %s FOR UPDATE", name):
            if not _manages(known.collections):
                raise InputError(f"The name {name!r} is taken. Choose another.", code="key_taken", name=name)
        added = connection.cursor(row_factory=class_row(Key)).execute(
            """INSERT INTO gakju.keys AS k VALUES (%s, %s, %s, %s)
               ON CONFLICT (name) DO UPDATE SET (token_hash, role, collections, created_at, revoked_at) =
                   (excluded.token_hash, excluded.role, excluded.collections, now(), NULL)
               WHERE k.revoked_at IS NOT NULL RETURNING *""",
            (name, _hash(token), role, reach and list(reach)),
        )
        if (key := added.fetchone()) is None:
            raise InputError(
                f"There is already a key named {name!r}. Revoke it first, or choose another name.",
                code="key_taken",
                name=name,
            )
        record_key(connection, "key.add", key.model_dump(mode="json", include={"name", "role", "collections"}))
    return NewKey(**dict(key), token=token)


def revoke_key(name: str) -> Key:
    """End a key. For a user of the issuer, end the tokens that were issued until now."""
    name = _typed(name)
    with transaction() as connection:
        if name.startswith(ISSUED):
            connection.execute("INSERT INTO gakju.keys (name) VALUES (%s) ON CONFLICT DO NOTHING", [name])
        query = "UPDATE gakju.keys SET token_hash = NULL, revoked_at = now() WHERE name = %s RETURNING *"
        key = connection.cursor(row_factory=class_row(Key)).execute(query, [name]).fetchone()
        if key is None or not _manages(key.collections):
            raise NotFoundError(f"There is no key named {name[:70]!r}. `gakju keys list` shows them.")
        record_key(connection, "key.revoke", key.model_dump(mode="json", include={"name", "role", "collections"}))
    return key


def list_keys() -> list[Key]:
    with transaction() as connection:
        return [key for key in _select(connection, "true ORDER BY name") if _manages(key.collections)]


def has_keys() -> bool:
    with transaction() as connection:
        return bool(connection.execute("SELECT FROM gakju.keys LIMIT 1").rowcount)


def user_of_key(token: str) -> User | None:
    """Nothing is cached, so a revoked key ends at once on every instance."""
    return _holder("token_hash = %s", _hash(token))


def user_named(name: str) -> User | None:
    return _holder("name = %s", name)


def revoked_at(name: str) -> datetime.datetime | None:
    with transaction() as connection:
        return next((key.revoked_at for key in _select(connection, "name = %s", name)), None)


def count_question() -> None:
    """Count one of the current user's questions, and refuse it if it is over their limit for the minute.

    The operator has no limit, since many people may share that token.
    """
    user, limit = current_user(), get_settings().gakju_questions_per_minute
    if user is None or user.name == OPERATOR or not limit:
        return
    with transaction() as connection:
        [(questions, left)] = connection.execute(
            """INSERT INTO gakju.question_counts AS c VALUES (%(user)s)
               ON CONFLICT (user_name) DO UPDATE SET
                   since = CASE WHEN c.since > now() - %(minute)s THEN c.since ELSE now() END,
                   questions = CASE WHEN c.since > now() - %(minute)s THEN c.questions + 1 ELSE 1 END
               RETURNING questions, since + %(minute)s - now()""",
            {"user": user.name, "minute": MINUTE},
        )
    if questions > limit:
        seconds = math.ceil(left.total_seconds())
        raise RateError(f"You have asked {limit} questions within a minute. Ask again in {seconds} s.", seconds)


def _holder(condition: str, value: object) -> User | None:
    with transaction() as connection:
        found = _select(connection, f"revoked_at IS NULL AND {condition}", value)
    return next((User(key.name, key.role, key.collections) for key in found if key.role), None)


def _manages(collections: tuple[str, ...] | None) -> bool:
    """An admin of some collections manages only the keys that stay within them."""
    user = current_user()
    return user is None or user.reaches(collections)


def _typed(name: str) -> str:
    if not name.isprintable():
        raise InputError("A key's name cannot have control characters. Type it again.")
    return unicodedata.normalize("NFC", name).strip()


def _select(connection: Connection, condition: str, *values: object) -> list[Key]:
    cursor = connection.cursor(row_factory=class_row(Key))
    return cursor.execute(f"SELECT * FROM gakju.keys WHERE {condition}", values).fetchall()


def _hash(token: str) -> bytes:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).digest()
