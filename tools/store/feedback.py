"""What readers thought of answers."""

import datetime
from typing import Any

from psycopg import Connection
from psycopg.rows import class_row
from psycopg.types.json import Jsonb
from pydantic import BaseModel

from tools.document.filters import SearchFilter
from tools.store.database.connection import transaction, writing
from tools.store.documents import checked_collection


class Feedback(BaseModel):
    """A verdict on one answer, with all that an evaluation example needs."""

    thread_id: str
    message_id: str
    helpful: bool
    comment: str
    collection: str
    question: str
    filter: SearchFilter
    answer: str
    citations: list[dict[str, Any]]
    updated_at: datetime.datetime | None = None


def save_feedback(feedback: Feedback) -> Feedback:
    """Replaces an earlier verdict on the same answer, here and in the cited passages' `human_feedback`."""
    with writing() as connection:
        _note_on_passages(connection, feedback)
        [saved] = connection.cursor(row_factory=class_row(Feedback)).execute(
            """INSERT INTO gakju.feedback VALUES (
                   %(thread_id)s, %(message_id)s, %(helpful)s, %(comment)s,
                   %(collection)s, %(question)s, %(filter)s, %(answer)s, %(citations)s)
               ON CONFLICT (thread_id, message_id) DO UPDATE
               SET helpful = excluded.helpful, comment = excluded.comment, updated_at = excluded.updated_at
               RETURNING *""",
            dict(feedback) | {"filter": Jsonb(feedback.filter.model_dump()), "citations": Jsonb(feedback.citations)},
        )
    return saved


def list_feedback(
    collection: str, *, helpful: bool | None = None, limit: int | None = None, offset: int = 0
) -> list[Feedback]:
    """Newest first."""
    condition = "collection = %s AND helpful = coalesce(%s, helpful) ORDER BY updated_at DESC LIMIT %s OFFSET %s"
    return _select(condition, checked_collection(collection), helpful, limit, offset)


def feedback_on_thread(thread_id: str) -> dict[str, Feedback]:
    """By message id."""
    return {feedback.message_id: feedback for feedback in _select("thread_id = %s", thread_id)}


def _select(condition: str, *values: object) -> list[Feedback]:
    with transaction() as connection:
        cursor = connection.cursor(row_factory=class_row(Feedback))
        return cursor.execute(f"SELECT * FROM gakju.feedback WHERE {condition}", values).fetchall()


def _note_on_passages(connection: Connection, feedback: Feedback) -> None:
    """A line for each answer, which begins with the answer's id."""
    mark = f"[answer {' '.join(feedback.message_id.split())}]"
    verdict = "helpful" if feedback.helpful else "not helpful"
    comment = " ".join(feedback.comment.split())
    connection.execute(
        """UPDATE gakju.passages
           SET updated_at = now(), human_feedback = array_to_string(
               ARRAY(SELECT line FROM string_to_table(human_feedback, E'\\n') line WHERE NOT starts_with(line, %s))
               || %s::text, E'\\n')
           WHERE collection = %s AND chunk_id = ANY(%s)""",
        (
            mark,
            f"{mark} {verdict}: {comment}" if comment else f"{mark} {verdict}",
            feedback.collection,
            [citation["chunk_id"] for citation in feedback.citations if citation.get("chunk_id")],
        ),
    )
