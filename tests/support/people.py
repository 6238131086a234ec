"""Users of the tests' database, and the app in process."""

import pytest
from starlette.testclient import TestClient

from gakju.server import access
from gakju.server.app import app
from gakju.server.wrong_tokens import WrongTokens
from gakju.twins import blocking
from graphs import calls
from tools.document.model import SourceFile
from tools.ingest import IngestOptions
from tools.store.database.connection import transaction
from tools.store.keys import add_key

REFUND = "환불은 며칠 안에 되나요?"
TERMS = "# 환불\n\n환불은 결제일부터 7일 안에 됩니다.\n"


@pytest.fixture
def key(collection, monkeypatch):
    """key("kim", "reader", "a") gives the headers of a new key. Afterwards the shared server needs none again."""
    monkeypatch.setattr(access, "wrong_tokens", WrongTokens())

    def headers(name, role="reader", *collections):
        return bearer(add_key(name, role, collections or None).token)

    yield headers
    with transaction() as connection:
        connection.execute("DELETE FROM gakju.keys; DELETE FROM gakju.question_counts; DELETE FROM gakju.audit")


@pytest.fixture
def api(database):
    """gakju's own routes, with no server."""
    return TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))


@pytest.fixture
def terms(collection):
    """A collection with one short document, `terms`."""
    blocking(calls.ingest_found)([SourceFile("terms.md", TERMS.encode())], IngestOptions(collection))
    return collection


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def tables_holding(text):
    """Every table of the database in which the text stands, as text or inside bytes."""
    with transaction() as connection:
        tables = connection.execute(
            "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('gakju', 'public')"
        ).fetchall()
        found = "strpos(t::text, %s) > 0 OR strpos(t::text, %s) > 0"
        return {
            table
            for (table,) in tables
            if connection.execute(f"SELECT FROM {table} t WHERE {found}", [text, text.encode().hex()]).rowcount
        }
