import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.support.ingest import column
from tools.core.errors import DatabaseError
from tools.store.database.address import configured_address
from tools.store.database.connection import POOL_SIZE, connection_url, open_database, transaction

SECRET = "s3cr3t"


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_connection_lost_in_a_transaction_is_an_error_and_the_next_call_works(collection):
    with pytest.raises(DatabaseError, match="Lost the connection"):
        column("SELECT pg_terminate_backend(pg_backend_pid())")
    assert column("SELECT 1") == [1]


def test_a_database_that_goes_away_is_an_error_until_it_is_back(database, empty_database):
    [name] = column("SELECT current_database()")
    with psycopg.connect(database, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        with pytest.raises(DatabaseError, match="not currently accepting connections"):
            column("SELECT 1")
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert column("SELECT 1") == [1]


def test_more_threads_than_connections_are_all_served(collection):
    with ThreadPoolExecutor(POOL_SIZE * 2) as threads:
        rows = threads.map(lambda n: column("SELECT %s FROM pg_sleep(0.05)", n)[0], range(POOL_SIZE * 3))
        assert list(rows) == list(range(POOL_SIZE * 3))


def test_a_snapshot_only_reads_and_leaves_its_connection_as_it_was(collection):
    query = "SELECT current_setting('transaction_isolation'), current_setting('transaction_read_only')"
    with transaction(snapshot=True) as connection:
        assert connection.execute(query).fetchone() == ("repeatable read", "on")
    for _ in range(POOL_SIZE):
        with transaction() as connection:
            assert connection.execute(query).fetchone() == ("read committed", "off")


def test_a_block_that_raises_is_rolled_back(collection):
    with pytest.raises(KeyError), transaction() as connection:
        connection.execute("CREATE TABLE gakju.never ()")
        raise KeyError
    assert column("SELECT to_regclass('gakju.never')") == [None]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:{secret}@127.0.0.1:{port}/db",
        "postgresql+psycopg://me:{secret}@127.0.0.1:{port}/db",
        "host=127.0.0.1 port={port} password={secret}",
        "postgresql://me:a@{secret}@127.0.0.1:{port}/db",
        "postgresql://me:{secret}/a@127.0.0.1:{port}/db",
        "postgresql://me:%zz{secret}@127.0.0.1:{port}/db",
        "mysql://me:{secret}@127.0.0.1:{port}/db",
    ],
)
def test_no_error_shows_the_password(set_env, closed_port, url):
    set_env(DATABASE_URL=url.format(secret=SECRET, port=closed_port))
    with pytest.raises(DatabaseError, match="DATABASE_URL") as caught:
        open_database()
    assert SECRET not in "".join(traceback.format_exception(caught.value))
    assert "\n" not in str(caught.value)


def test_db_settings_need_no_escaping(set_env):
    set_env(DATABASE_URL=None, DB_HOST="::1", DB_PORT=6543, DB_NAME="약관 db", DB_USER="a@b", DB_PASSWORD="p@ss/%: ?")
    assert conninfo_to_dict(configured_address().url) == {
        "host": "::1",
        "port": "6543",
        "dbname": "약관 db",
        "user": "a@b",
        "password": "p@ss/%: ?",
    }


def test_other_clients_can_use_the_url(collection):
    from sqlalchemy import NullPool, create_engine

    query = "SELECT min(version) FROM gakju.migrations"
    with psycopg.connect(connection_url()) as connection:
        assert connection.execute(query).fetchone() == (1,)
    with create_engine(connection_url("psycopg"), poolclass=NullPool).connect() as connection:
        assert connection.exec_driver_sql(query).scalar() == 1
