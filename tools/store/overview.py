"""What an admin wants to know of the questions: how many, how they went, and which got no sure answer."""

import datetime
from zoneinfo import ZoneInfo

from psycopg.rows import class_row
from pydantic import BaseModel

from tools.core.users import allowed_collections
from tools.store.audit import IS_ALLOWED
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection

MOST_UNSURE = 100

# A row for each question and each verdict, and the sums of such rows.
_FACTS = f"""
    SELECT * FROM (
        SELECT at, collection, true AS asked, status, input_tokens, output_tokens, NULL::boolean AS helpful
        FROM gakju.audit WHERE action = 'ask'
        UNION ALL SELECT updated_at, collection, false, NULL, 0, 0, helpful FROM gakju.feedback) facts
    WHERE {IS_ALLOWED}"""
_SUMS = """
    count(*) FILTER (WHERE asked) AS questions,
    count(*) FILTER (WHERE status = 'answered') AS answered,
    count(*) FILTER (WHERE status = 'partial') AS partial,
    count(*) FILTER (WHERE status = 'no_answer') AS declines,
    count(*) FILTER (WHERE status = 'error') AS errors,
    count(*) FILTER (WHERE helpful) AS thumbs_up,
    count(*) FILTER (WHERE NOT helpful) AS thumbs_down,
    coalesce(sum(input_tokens), 0) AS input_tokens,
    coalesce(sum(output_tokens), 0) AS output_tokens"""


class Counts(BaseModel):
    """`questions` includes those that were stopped before they had a status."""

    questions: int = 0
    answered: int = 0
    partial: int = 0
    declines: int = 0
    errors: int = 0
    thumbs_up: int = 0
    thumbs_down: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Day(Counts):
    day: datetime.date


class CollectionCounts(Counts):
    collection: str


class Unsure(BaseModel):
    """A question that was declined or answered in part the last time that it was asked."""

    question: str
    collection: str
    status: str
    times: int
    users: int
    last_at: datetime.datetime


class Overview(BaseModel):
    total: Counts
    days: list[Day]
    unsure: list[Unsure]


def overview(*, days: int, zone: ZoneInfo, collection: str | None = None) -> Overview:
    """The last days up to today in that time zone, oldest first, for one collection or for all of the user's."""
    dates = [datetime.datetime.now(zone).date() - datetime.timedelta(back) for back in reversed(range(days))]
    starts = [datetime.datetime.combine(date, datetime.time(), zone) for date in dates]
    allowed = [checked_collection(collection)] if collection else allowed_collections()
    values = {"allowed": allowed, "dates": dates, "starts": starts, "since": starts[0], "most": MOST_UNSURE}
    with transaction() as connection:
        by_day = connection.cursor(row_factory=class_row(Day)).execute(
            f"""SELECT (%(dates)s::date[])[width_bucket(at, %(starts)s::timestamptz[])] AS day, {_SUMS}
                FROM ({_FACTS} AND at >= %(since)s) facts GROUP BY 1""",
            values,
        )
        unsure = connection.cursor(row_factory=class_row(Unsure)).execute(
            f"""SELECT * FROM (
                    SELECT question, collection, (array_agg(status ORDER BY at DESC))[1] AS status,
                           count(*) AS times, count(DISTINCT user_name) AS users, max(at) AS last_at
                    FROM gakju.audit
                    WHERE status <> 'error' AND question IS NOT NULL AND at >= %(since)s AND {IS_ALLOWED}
                    GROUP BY question, collection) asked
                WHERE status <> 'answered' ORDER BY times DESC, last_at DESC LIMIT %(most)s""",
            values,
        )
        counted = {day.day: day for day in by_day}
        total = Counts(**{name: sum(getattr(day, name) for day in counted.values()) for name in Counts.model_fields})
        return Overview(
            total=total, days=[counted.get(date, Day(day=date)) for date in dates], unsure=unsure.fetchall()
        )


def counts_by_collection() -> list[CollectionCounts]:
    """Since the trail began."""
    query = f"SELECT collection, {_SUMS} FROM ({_FACTS}) facts GROUP BY 1 ORDER BY 1"
    with transaction() as connection:
        cursor = connection.cursor(row_factory=class_row(CollectionCounts))
        return cursor.execute(query, {"allowed": allowed_collections()}).fetchall()
