"""The audit trail: who asked what of which edition, what was cited, and who changed a document or a key."""

import datetime
import getpass
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from psycopg import Connection
from psycopg.rows import dict_row
from psycopg.types.json import Jsonb

from tools.core.usage import Usage
from tools.core.users import allowed_collections, current_user, require_role
from tools.store.database.connection import transaction
from tools.store.documents import StoredDocument, checked_collection, select_documents
from tools.text.plain_text import clean_text

DocumentAction = Literal["document.add", "document.replace", "document.edit", "document.remove"]
KeyAction = Literal["key.add", "key.revoke"]
Json = dict[str, Any]

# Where a citation or a hit points. Its words are in that edition of the document.
PLACE = ("source", "path", "page", "chunk_id", "url")
MOST_ASKED = 20  # documents to name in an event. What a whole collection held is on the trail as its changes
_OF_A_QUESTION = ("question", "thread_id", "status", "input_tokens", "output_tokens")
# A condition on a row's collection, whose value is `allowed_collections()`.
IS_ALLOWED = "(%(allowed)s::text[] IS NULL OR collection = ANY(%(allowed)s))"


def record_document(
    connection: Connection, action: DocumentAction, document: StoredDocument, **details: object
) -> None:
    """Record a change in the transaction that makes it, and refuse it unless the user is an editor."""
    require_role("editor")
    _insert(connection, action, document.collection, {"document": _edition(document), **details})


def record_key(connection: Connection, action: KeyAction, key: Json) -> None:
    require_role("admin")
    _insert(connection, action, None, {"key": key})


def record_question(
    question: str, *, collection: str, asked: Iterable[str], run_id: str | None, thread_id: str | None
) -> None:
    """Record a question before it is answered, so that one that is stopped is on record too.

    `asked` are the sources to which it was narrowed.
    """
    with transaction() as connection:
        details = _shown(connection, checked_collection(collection), asked, ())
        _insert(connection, "ask", collection, details, question, run_id, thread_id)


def record_answer(
    run_id: str, *, status: str, usage: Usage, asked: Iterable[str], citations: Sequence[Json], answered: str = ""
) -> None:
    """Complete a question's event, if it has one. A reply such as "2" is put after the question that was `answered`."""
    with transaction() as connection:
        query = "SELECT collection, details->'editions', question FROM gakju.audit WHERE run_id = %s"
        for collection, editions, typed in connection.execute(query, [run_id]):
            details = _shown(connection, collection, [*asked, *(each["source"] for each in editions)], citations)
            before = f"{answered} → " if answered and not answered.startswith(typed or "") else ""
            connection.execute(
                """UPDATE gakju.audit
                   SET (question, status, input_tokens, output_tokens, details) = (%s || question, %s, %s, %s, %s)
                   WHERE run_id = %s""",
                (before, status, usage.input_tokens, usage.output_tokens, Jsonb(details), run_id),
            )


def record_search(query: str, *, collection: str, asked: Iterable[str], hits: Sequence[Json]) -> None:
    with transaction() as connection:
        _insert(connection, "search", collection, _shown(connection, collection, asked, hits), query)


def list_events(
    *, user: str | None = None, since: datetime.datetime | None = None, limit: int | None = None, offset: int = 0
) -> list[Json]:
    """The newest events that match, in the order in which they happened. `offset` counts back from the newest."""
    with transaction() as connection:
        rows = connection.cursor(row_factory=dict_row).execute(
            f"""SELECT * FROM gakju.audit
                WHERE (%(user)s::text IS NULL OR user_name = %(user)s)
                  AND at >= coalesce(%(since)s::timestamptz, '-infinity') AND {IS_ALLOWED}
                ORDER BY at DESC, id DESC LIMIT %(limit)s OFFSET %(offset)s""",
            {"user": user, "since": since, "allowed": allowed_collections(), "limit": limit, "offset": offset},
        )
        return [_event(row) for row in reversed(rows.fetchall())]


def _event(row: Mapping[str, Any]) -> Json:
    event = {"at": row["at"].isoformat(), "user": row["user_name"], "action": row["action"]}
    asked = {name: row[name] for name in _OF_A_QUESTION if row["action"] in ("ask", "search")}
    return {**event, "collection": row["collection"], **asked, **row["details"]}


def _insert(
    connection: Connection,
    action: str,
    collection: str | None,
    details: Json,
    question: str | None = None,
    run_id: str | None = None,
    thread_id: str | None = None,
) -> None:
    """A run that a server tries again has one event."""
    connection.execute(
        """INSERT INTO gakju.audit (user_name, action, collection, details, question, run_id, thread_id)
           VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (run_id) DO NOTHING""",
        (_user_name(), action, collection, Jsonb(details), question, run_id, thread_id),
    )


def _user_name() -> str:
    """Outside a server, the login on the machine. No key's name has a colon."""
    user = current_user()
    try:
        return user.name if user else f"local:{getpass.getuser()}"
    except (KeyError, OSError):  # a container may run under an id that has no name
        return "local:unknown"


def _shown(connection: Connection, collection: str, asked: Iterable[str], places: Sequence[Json]) -> Json:
    asked = set(asked)
    if len(asked) > MOST_ASKED:
        asked = set()
    names = [clean_text(str(name)) for name in (*asked, *(place.get("doc_id") for place in places)) if name]
    condition = "collection = %s AND (doc_id = ANY(%s) OR source = ANY(%s))"
    return {
        "editions": [_edition(each) for each in select_documents(connection, condition, collection, names, names)],
        "citations": [{name: place[name] for name in PLACE if place.get(name)} for place in places],
    }


def _edition(document: StoredDocument) -> Json:
    """The file's hash tells an edition from a later one of the same name."""
    shown = document.as_json()
    named = {name: shown[name] for name in ("doc_id", "source", "title", "effective_date")}
    return named | {"sha256": document.content_hash.hex()}
