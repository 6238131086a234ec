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
    checked_collection(feedback.collection)
    with writing() as connection:
        cited = [citation["chunk_id"] for citation in feedback.citations if citation.get("chunk_id")]
        _write_note(connection, feedback, "chunk_id = ANY(%s)", cited)
        [saved] = connection.cursor(row_factory=class_row(Feedback)).execute(
            """INSERT INTO gakju.feedback VALUES (
                   %(thread_id)s, %(message_id)s, %(helpful)s, %(comment)s,
                   %(collection)s, %(question)s, %(filter)s, %(answer)s, %(citations)s)
               ON CONFLICT (thread_id, message_id) DO UPDATE
               SET (helpful, comment, question, filter, answer, updated_at) = (
                   excluded.helpful, excluded.comment, excluded.question, excluded.filter, excluded.answer,
                   excluded.updated_at)
               RETURNING *""",
            dict(feedback) | {"filter": Jsonb(feedback.filter.model_dump()), "citations": Jsonb(feedback.citations)},
        )
    return saved


def list_feedback(
    collection: str, *, helpful: bool | None = None, limit: int | None = None, offset: int = 0
) -> list[Feedback]:
    """Newest first, without what was erased."""
    condition = """collection = %s AND helpful = coalesce(%s, helpful) AND question <> ''
                   ORDER BY updated_at DESC LIMIT %s OFFSET %s"""
    return _select(condition, checked_collection(collection), helpful, limit, offset)


def feedback_on_thread(thread_id: str) -> dict[str, Feedback]:
    """By message id."""
    return {feedback.message_id: feedback for feedback in _select("thread_id = %s", thread_id)}


def erase_feedback(condition: str, *values: object) -> None:
    """Erase the words of the feedback that matches, here and on the passages. Whether it helped stays."""
    matching = f"question <> '' AND {condition}"
    if not _select(f"{matching} LIMIT 1", *values):  # most threads have none, and need not wait for the writers
        return
    with writing() as connection:
        cursor = connection.cursor(row_factory=class_row(Feedback))
        for feedback in cursor.execute(f"SELECT * FROM gakju.feedback WHERE {matching} AND comment <> ''", values):
            # By its mark, since a passage takes its notes along to a new edition, where its id is another.
            erased = feedback.model_copy(update={"comment": ""})
            _write_note(connection, erased, "strpos(human_feedback, %s) > 0", _mark(feedback))
        connection.execute(
            f"UPDATE gakju.feedback SET (comment, question, filter, answer) = ('', '', '{{}}', '') WHERE {matching}",
            values,
        )


def _select(condition: str, *values: object) -> list[Feedback]:
    with transaction() as connection:
        cursor = connection.cursor(row_factory=class_row(Feedback))
        return cursor.execute(f"SELECT * FROM gakju.feedback WHERE {condition}", values).fetchall()


def _mark(feedback: Feedback) -> str:
    return f"[answer {' '.join(feedback.message_id.split())}]"


def _write_note(connection: Connection, feedback: Feedback, condition: str, value: object) -> None:
    """Give the passages that match a line for this answer, in place of its earlier one."""
    mark, verdict = _mark(feedback), "helpful" if feedback.helpful else "not helpful"
    comment = " ".join(feedback.comment.split())
    connection.execute(
        f"""UPDATE gakju.passages
            SET updated_at = now(), human_feedback = array_to_string(
                ARRAY(SELECT line FROM string_to_table(human_feedback, E'\\n') line WHERE NOT starts_with(line, %s))
                || %s::text, E'\\n')
            WHERE collection = %s AND {condition}""",
        (mark, f"{mark} {verdict}: {comment}" if comment else f"{mark} {verdict}", feedback.collection, value),
    )
