from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.ingest import column
from tools.core.errors import DatabaseError
from tools.store.database.connection import open_database
from tools.store.database.migrate import applied_versions, migrate


def run(url, folder):
    with psycopg.connect(url) as connection:
        migrate(connection, folder)
        return applied_versions(connection)


def test_clients_that_start_together_migrate_once(empty_database, tmp_path):
    (tmp_path / "001_slow.sql").write_text("SELECT pg_sleep(0.2); CREATE TABLE gakju.t (note text DEFAULT '100%')")
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(run, [empty_database] * 4, [tmp_path] * 4)) == [{1}] * 4


def test_a_failed_upgrade_changes_nothing_and_can_be_run_again(empty_database, tmp_path):
    (tmp_path / "001_first.sql").write_text("CREATE TABLE gakju.first ()")
    run(empty_database, tmp_path)
    (tmp_path / "002_second.sql").write_text("CREATE TABLE gakju.second ()")
    (tmp_path / "003_third.sql").write_text("SELECT 1 / 0")
    with pytest.raises(psycopg.DataError):
        run(empty_database, tmp_path)
    (tmp_path / "003_third.sql").write_text("SELECT FROM gakju.second")
    assert run(empty_database, tmp_path) == {1, 2, 3}


def test_a_newer_schema_is_refused(empty_database):
    with psycopg.connect(empty_database) as connection:
        migrate(connection)
        connection.execute("INSERT INTO gakju.migrations VALUES (999, '999_future')")
    with pytest.raises(DatabaseError, match=r"schema version 999.*Upgrade gakju"):
        open_database()


def test_an_ordinary_user_is_told_to_have_pgvector_enabled_and_then_needs_only_a_schema(empty_database, set_env):
    with psycopg.connect(empty_database, autocommit=True) as admin:
        admin.execute("CREATE USER ordinary")
        set_env(DATABASE_URL=empty_database.replace("postgres@", "ordinary@"))
        with pytest.raises(DatabaseError, match="CREATE EXTENSION vector"):
            open_database()
        admin.execute("CREATE EXTENSION vector; CREATE SCHEMA gakju AUTHORIZATION ordinary")
    assert column("SELECT count(*) FROM gakju.documents") == [0]
