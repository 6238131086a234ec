"""Real PostgreSQL for tests: one server for the run, or for each worker under pytest-xdist."""

import os
import shutil
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tools.core.settings import get_settings
from tools.store.database.connection import close_connections
from tools.store.database.private.server import PrivateServer


@contextmanager
def open_folder():
    """Unlike tmp_path, a folder that PostgreSQL's user can enter when the tests run as root."""
    folder = Path(tempfile.mkdtemp(prefix="gakju-test-", dir="/tmp"))
    folder.chmod(0o755)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def database():
    """The server's URL. It is also DATABASE_URL from here on, so subprocesses use the same database."""
    with open_folder() as home:
        server = PrivateServer(home, get_settings().gakju_cache)
        server.start()
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        os.environ["DATABASE_URL"] = server.url
        get_settings.cache_clear()
        try:
            yield server.url
        finally:
            del os.environ["DATABASE_URL"]
            get_settings.cache_clear()
            close_connections()
            server.stop()


@pytest.fixture
def collection(database):
    """The name of a collection that no other test uses."""
    get_settings.cache_clear()
    return f"test-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def empty_database(database, set_env):
    """A database for one test, which needs it to change what all collections share, such as the embedding model."""
    name = f"test_{uuid.uuid4().hex[:12]}"
    url = database.replace("/postgres?", f"/{name}?")
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        set_env(DATABASE_URL=url)
        yield url
        close_connections()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
