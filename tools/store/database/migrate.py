"""Brings a database's schema up to the numbered files in migrations/."""

from pathlib import Path

from psycopg import Connection, errors

from tools.core.errors import DatabaseError

MIGRATIONS = Path(__file__).with_name("migrations")
OLDEST_PGVECTOR = (0, 8)  # the first with iterative index scans


def migrate(connection: Connection, folder: Path = MIGRATIONS) -> None:
    """Apply what is missing, all or nothing. Of two processes that start together, one waits and finds it done."""
    scripts = {int(path.name.partition("_")[0]): path for path in folder.glob("[0-9]*_*.sql")}
    with connection.transaction():
        if not _missing(connection, scripts):
            return
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(hashtextextended('gakju.migrate', 0))")
        if not applied_versions(connection):
            _prepare(connection)
        for version in _missing(connection, scripts):
            connection.execute(scripts[version].read_bytes())
            connection.execute("INSERT INTO gakju.migrations VALUES (%s, %s)", (version, scripts[version].stem))


def applied_versions(connection: Connection) -> set[int]:
    # Not to_regclass: its cache may predate a table made while this transaction waited for the lock.
    if not connection.execute("SELECT FROM pg_tables WHERE (schemaname, tablename) = ('gakju', 'migrations')").rowcount:
        return set()
    return {version for (version,) in connection.execute("SELECT version FROM gakju.migrations")}


def _missing(connection: Connection, scripts: dict[int, Path]) -> list[int]:
    applied = applied_versions(connection)
    if applied - scripts.keys():
        raise DatabaseError(
            f"The database has schema version {max(applied)}, and this gakju knows only up to {max(scripts)}. "
            "Upgrade gakju, or use another database."
        )
    return sorted(scripts.keys() - applied)


def _prepare(connection: Connection) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise DatabaseError(f"The database is encoded in {encoding}. Use one created with ENCODING 'UTF8'.")
    _enable_pgvector(connection)
    # IF NOT EXISTS would need the right to create schemas even where an administrator has made this one.
    if not connection.execute("SELECT FROM pg_namespace WHERE nspname = 'gakju'").rowcount:
        connection.execute("CREATE SCHEMA gakju")
    connection.execute(
        """CREATE TABLE gakju.migrations (
               version integer PRIMARY KEY, name text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now())"""
    )


def _enable_pgvector(connection: Connection) -> None:
    try:
        connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    except errors.InsufficientPrivilege:
        raise DatabaseError(
            "This database user may not enable pgvector. Have a superuser run CREATE EXTENSION vector in the database."
        ) from None
    except (errors.FeatureNotSupported, errors.UndefinedFile):
        raise DatabaseError(
            "The PostgreSQL server has no pgvector. Install pgvector 0.8 or later on it, "
            "or unset DATABASE_URL and DB_* to let gakju run its own."
        ) from None
    [(version,)] = connection.execute("SELECT extversion FROM pg_extension WHERE extname = 'vector'")
    if tuple(map(int, version.split(".")[:2])) < OLDEST_PGVECTOR:
        raise DatabaseError(
            f"pgvector {version} is too old. Install 0.8 or later and run ALTER EXTENSION vector UPDATE."
        )
