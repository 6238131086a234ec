"""The state of the database, for `gakju db status` and `gakju doctor`."""

from dataclasses import dataclass, replace

from tools.core.settings import get_settings
from tools.store.database.address import configured_address
from tools.store.database.connection import close_connections, transaction
from tools.store.database.migrate import applied_versions
from tools.store.database.private.programs import programs_folder
from tools.store.database.private.server import PrivateServer
from tools.store.index.embeddings import EmbeddingModel, ToEmbed, count_passages, recorded_model


@dataclass(frozen=True, slots=True)
class DatabaseStatus:
    """`url` and `programs` are given only for the private database, which has no password.

    The fields after them are None when it is not running.
    """

    label: str
    private: bool
    running: bool
    url: str | None = None
    programs: str | None = None
    postgres_version: str | None = None
    pgvector_version: str | None = None
    schema_version: int | None = None
    size_bytes: int | None = None
    documents: int | None = None
    passages: int | None = None
    embedding_model: EmbeddingModel | None = None
    passages_without_vectors: int | None = None


def database_status() -> DatabaseStatus:
    """Raises DatabaseError if the database should be reachable and is not."""
    address = configured_address()
    status = DatabaseStatus(address.label, private=address.server is not None, running=False)
    if address.server:
        status = replace(status, url=address.url, programs=str(programs_folder(address.server.cache)))
        if not (address.server.process() or address.server.is_ready()):
            return status
    with transaction() as connection:
        schema_version = max(applied_versions(connection))
        [(postgres, pgvector, size, documents, passages)] = connection.execute(
            """SELECT split_part(current_setting('server_version'), ' ', 1),
                      (SELECT extversion FROM pg_extension WHERE extname = 'vector'),
                      pg_database_size(current_database()), count(*), coalesce(sum(passage_count), 0)
               FROM gakju.documents"""
        )
    return replace(
        status,
        running=True,
        postgres_version=postgres,
        pgvector_version=pgvector,
        schema_version=schema_version,
        size_bytes=size,
        documents=documents,
        passages=passages,
        embedding_model=recorded_model(),
        passages_without_vectors=count_passages(ToEmbed()),
    )


def stop_database() -> bool:
    """Stop the database of GAKJU_HOME. False if it was not running. One given by DATABASE_URL is left alone."""
    close_connections()
    settings = get_settings()
    return PrivateServer(settings.gakju_home, settings.gakju_cache).stop()
