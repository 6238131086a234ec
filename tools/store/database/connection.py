"""One pool of connections for the process. The database is started and migrated when it is first needed."""

import atexit
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import psycopg
from psycopg import Connection, IsolationLevel, errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from tools.core.errors import DatabaseError
from tools.core.progress import OnProgress, ignore_progress
from tools.store.database.address import Address, configured_address
from tools.store.database.migrate import migrate

POOL_SIZE = 16
BUSY_SECONDS = 30  # the longest wait for a free connection
PROBE_SECONDS = 1  # how long to wait before asking whether the database is still there
# A URL may override these. Without them, a server that vanishes is noticed after a quarter of an hour.
TIMEOUTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10, "keepalives_interval": 2}
# What whoever runs the database can put right. Any other error is a fault in our SQL, and keeps its traceback.
OPERATORS_ERRORS = (psycopg.OperationalError, errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction)

# The pool logs each lost connection; callers get a DatabaseError instead.
logging.getLogger("psycopg.pool").addHandler(logging.NullHandler())

_pools: dict[Address, ConnectionPool] = {}
_opening = threading.Lock()


@contextmanager
def transaction(*, snapshot: bool = False) -> Iterator[Connection]:
    """Commits when the block ends, and rolls back when it raises. Tables are named in full: `gakju.passages`.

    A `snapshot` only reads, and all its statements see the same documents.
    """
    address, begun = configured_address(), ExitStack()
    pool, connection = _borrow(address, lambda connection: _begins(connection, begun, snapshot))
    try:
        with begun:
            yield connection
    except OPERATORS_ERRORS as error:
        raise _failure(address, error, lost=connection.broken) from None
    finally:
        pool.putconn(connection)


@contextmanager
def writing() -> Iterator[Connection]:
    """A transaction that changes documents or passages. Writers take turns, so that none can deadlock."""
    with transaction() as connection:
        connection.execute("SELECT pg_advisory_xact_lock(hashtextextended('gakju.write', 0))")
        yield connection


def open_database(progress: OnProgress = ignore_progress) -> None:
    """Do now what the first transaction would do silently: on a first run, that includes a download."""
    _pool_for(configured_address(), progress)


def connection_url(driver: str | None = None) -> str:
    """For other clients, with the database started and migrated. It may hold a password.

    SQLAlchemy, and so langchain-postgres, needs `driver="psycopg"`.
    """
    with transaction():
        url = configured_address().url
    return url.replace("postgresql", f"postgresql+{driver}", 1) if driver else url


@atexit.register
def close_connections() -> None:
    while _pools:
        _pools.popitem()[1].close()


def _borrow(address: Address, works: Callable[[Connection], bool]) -> tuple[ConnectionPool, Connection]:
    """The pool would retry a lost database in silence until it timed out, so a direct connection finds out why."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        pool = _pool_for(address)
        try:
            connection = pool.getconn(timeout=PROBE_SECONDS)
        except PoolClosed:
            _discard(address, pool)
        except PoolTimeout:
            _connect(address).close()
        else:
            if works(connection):
                return pool, connection
            _discard(address, pool)
            pool.putconn(connection)
        if time.monotonic() > deadline:
            raise DatabaseError(f"No connection to {address.label} came free in {BUSY_SECONDS} s. Try again later.")


def _begins(connection: Connection, begun: ExitStack, snapshot: bool) -> bool:
    """Begin a transaction that `begun` will end. That one round trip also shows whether the connection is alive."""
    try:
        connection.isolation_level = IsolationLevel.REPEATABLE_READ if snapshot else None
        connection.read_only = snapshot or None
        begun.enter_context(connection.transaction())
    except psycopg.OperationalError:
        return False
    return True


def _pool_for(address: Address, progress: OnProgress = ignore_progress) -> ConnectionPool:
    if pool := _pools.get(address):
        return pool
    # Outside the lock, so that callers do not queue to fail one by one.
    with _connect(address, progress) as connection:
        try:
            migrate(connection)
        except OPERATORS_ERRORS as error:
            raise _failure(address, error, lost=connection.broken) from None
    with _opening:
        if address not in _pools:
            options = _options(address)
            _pools[address] = ConnectionPool(address.url, kwargs=options, min_size=1, max_size=POOL_SIZE, open=True)
        return _pools[address]


def _discard(address: Address, pool: ConnectionPool) -> None:
    with _opening:
        if _pools.get(address) is pool:
            del _pools[address]
    pool.close(timeout=0)


def _connect(address: Address, progress: OnProgress = ignore_progress) -> Connection:
    if address.server:
        address.server.start(progress)
    try:
        return psycopg.connect(address.url, **_options(address))
    except psycopg.Error as error:
        remedy = f"See {address.server.log}" if address.server else "Check that it runs, and DATABASE_URL or DB_*"
        raise DatabaseError(f"Cannot connect to {address.label}: {address.describe(error)}. {remedy}.") from None


def _options(address: Address) -> dict[str, Any]:
    given = conninfo_to_dict(address.url)
    defaults = {**TIMEOUTS, "application_name": "gakju"}
    # Only statements that ask for it are prepared, and only on our own server: behind PgBouncer, the next
    # transaction may not have the connection on which a statement was prepared.
    fixed = {"client_encoding": "UTF8", "prepare_threshold": sys.maxsize if address.server else None}
    return {key: value for key, value in defaults.items() if key not in given} | fixed


def _failure(address: Address, error: psycopg.Error, *, lost: bool) -> DatabaseError:
    if isinstance(error, errors.DiskFull):
        return DatabaseError(f"The disk of {address.label} is full: {address.describe(error)}. Free some space.")
    if lost:
        return DatabaseError(f"Lost the connection to {address.label}: {address.describe(error)}. Try again.")
    return DatabaseError(f"Cannot use {address.label}: {address.describe(error)}. Correct that and try again.")
