"""The passages table as langchain-postgres sees it: one PGVectorStore for each language side."""

import asyncio
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_postgres import PGEngine, PGVectorStore
from langchain_postgres.v2.indexes import HNSWQueryOptions
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.pool import NullPool

from tools.core.errors import DatabaseError
from tools.store.database.connection import connection_url
from tools.store.documents import checked_collection
from tools.store.index.sides import SIDES

METADATA_COLUMNS = ("source", "record_id", "path", "page", "page_end", "category", "caption")


class _ScanUntilFound(HNSWQueryOptions):
    """By default HNSW filters its first 40 rows and stops."""

    def to_parameter(self) -> list[str]:
        return ["hnsw.iterative_scan = strict_order", "hnsw.max_scan_tuples = 1000000", "hnsw.scan_mem_multiplier = 16"]


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """PGEngine would make the system's default loop, which on Windows async psycopg refuses."""
    loop = asyncio.SelectorEventLoop()
    threading.Thread(target=loop.run_forever, name="gakju-vectors", daemon=True).start()
    return loop


class SideStores:
    def __init__(self, collection: str, embeddings: Embeddings) -> None:
        self._collection = checked_collection(collection)
        # A VectorStore has no close(), so it must hold no connection between searches.
        engine = PGEngine.from_engine(create_async_engine(connection_url("psycopg"), poolclass=NullPool), _loop())
        self._stores = {
            column: PGVectorStore.create_sync(
                engine,
                embeddings,
                "passages",
                schema_name="gakju",
                id_column="chunk_id",
                content_column="page_content",
                embedding_column=column,
                metadata_columns=list(METADATA_COLUMNS),
                index_query_options=_ScanUntilFound(),
            )
            for column in (f"embedding_{side}" for side in SIDES)
        }

    def nearest(self, vector: list[float], k: int, filter: Mapping[str, Any] | None) -> list[tuple[Document, float]]:
        """With cosine distances, each passage by the nearer of its sides. `filter` is in PGVectorStore's syntax."""
        found = []
        for column, store in self._stores.items():
            conditions = [{"collection": self._collection}, {column: {"$exists": True}}, *([filter] if filter else [])]
            try:
                found += store.similarity_search_with_score_by_vector(vector, k, {"$and": conditions})
            except OperationalError:
                raise DatabaseError("Cannot reach the database. `gakju db status` says why.") from None
        best: dict[str | None, tuple[Document, float]] = {}
        for document, distance in sorted(found, key=lambda item: item[1]):
            best.setdefault(document.id, (document, distance))
        return list(best.values())[:k]
