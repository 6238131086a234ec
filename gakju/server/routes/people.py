"""Who the caller is, and for admins the keys, the audit trail and the overview."""

import datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict

from gakju.server.replies import BODY_ONLY
from gakju.server.routes.threads import Limit, Offset
from tools.core.users import UserRole, current_user
from tools.store import audit, keys
from tools.store.overview import Overview, overview
from tools.text.plain_text import clean_text

MOST_DAYS = 366

router = APIRouter()


class Me(BaseModel):
    """`collections` is null for all."""

    name: str
    role: UserRole
    collections: list[str] | None


class KeyRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    role: UserRole
    collections: list[str] | None = None


@router.get("/me")
async def me() -> Me:
    return Me.model_validate(current_user(), from_attributes=True)


@router.get("/keys")
def list_keys() -> dict[str, list[keys.Key]]:
    return {"keys": keys.list_keys()}


@router.post("/keys", dependencies=BODY_ONLY)
def add_key(body: KeyRequest, response: Response) -> keys.NewKey:
    """Its `token` is shown this once. Leave `collections` out for all."""
    response.headers["Cache-Control"] = "no-store"
    return keys.add_key(body.name, body.role, body.collections)


@router.delete("/keys/{name:path}")
def revoke_key(name: str) -> keys.Key:
    return keys.revoke_key(name)


@router.get("/audit")
def read_audit(
    user: str | None = None, since: datetime.datetime | None = None, limit: Limit = 100, offset: Offset = 0
) -> dict[str, list[dict[str, Any]]]:
    """The newest events, in the order in which they happened. A time with no zone is the server's."""
    since = since and since.astimezone(datetime.UTC)
    return {"events": audit.list_events(user=user and clean_text(user), since=since, limit=limit, offset=offset)}


@router.get("/overview")
def read_overview(
    days: Annotated[int, Query(ge=1, le=MOST_DAYS)] = 30,
    time_zone: Annotated[ZoneInfo, Query(description="Where days begin, as Asia/Seoul.")] = ZoneInfo("UTC"),  # noqa: B008
    collection: str | None = None,
) -> Overview:
    """Counts for each day, and the questions that got no sure answer. With no `collection`, over all."""
    return overview(days=days, zone=time_zone, collection=collection)
