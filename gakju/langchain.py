"""A collection as a LangChain retriever or vector store."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from langchain_core.callbacks import AsyncCallbackManagerForRetrieverRun, CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.retrievers import BaseRetriever
from langchain_core.vectorstores import VectorStore
from pydantic import PositiveInt

from gakju.twins import blocking
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError, ModelError
from tools.document.filters import SearchFilter
from tools.models.embedder import SET_AN_EMBEDDER
from tools.retrieval.hits import hit_of
from tools.retrieval.hybrid import search
from tools.retrieval.vector.query_vectors import query_vectors

NO_MODEL = f"A vector store needs a model for embeddings. {SET_AN_EMBEDDER} gakju.retriever() needs none."
READ_ONLY = "This vector store is read-only. Add documents with gakju.ingest(); remove them with `gakju docs remove`."


def retriever(
    collection: str = DEFAULT_COLLECTION, *, k: int = 5, filter: SearchFilter | Mapping[str, Any] | None = None
) -> BaseRetriever:
    """The same search as `gakju search`. It needs no model."""
    return _Retriever.model_validate({"collection": collection, "k": k, "filter": filter})


def vector_store(collection: str = DEFAULT_COLLECTION) -> VectorStore:
    """Vector search alone, over both language sides. Scores are cosine distances, and filters are PGVectorStore's."""
    return _VectorStore(collection)


class _Retriever(BaseRetriever):
    collection: str
    k: PositiveInt
    filter: SearchFilter | None

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        return blocking(self._search)(query)

    async def _aget_relevant_documents(
        self, query: str, *, run_manager: AsyncCallbackManagerForRetrieverRun
    ) -> list[Document]:
        return await self._search(query)

    async def _search(self, query: str) -> list[Document]:
        found = await search([query], collection=self.collection, filter=self.filter, k=self.k)
        for warning in found.warnings:
            warnings.warn(warning, stacklevel=1)
        hits = map(hit_of, found.hits)
        return [Document(hit.text, id=hit.chunk_id, metadata=hit.model_dump(exclude={"text"})) for hit in hits]


class _QueryEmbeddings(Embeddings):
    """Refuses a model other than the one that made the stored vectors."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        embedded = blocking(query_vectors)(texts)
        if len(embedded.vectors) < len(texts):
            raise ModelError(embedded.problem or NO_MODEL)
        return [vector.tolist() for vector in embedded.vectors]

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]


class _VectorStore(VectorStore):
    """Writes are refused: they would leave the keyword index and the knowledge graph behind."""

    def __init__(self, collection: str) -> None:
        from tools.store.index.vector_stores import SideStores  # SQLAlchemy takes a second to import

        self._stores = SideStores(collection, self.embeddings)

    @property
    def embeddings(self) -> Embeddings:
        return _QueryEmbeddings()

    def similarity_search(self, query: str, k: int = 4, **options: Any) -> list[Document]:
        return self.similarity_search_by_vector(self.embeddings.embed_query(query), k, **options)

    def similarity_search_by_vector(self, embedding: list[float], k: int = 4, **options: Any) -> list[Document]:
        return [document for document, _ in self._stores.nearest(embedding, k, options.get("filter"))]

    def similarity_search_with_score(self, query: str, k: int = 4, **options: Any) -> list[tuple[Document, float]]:
        return self._stores.nearest(self.embeddings.embed_query(query), k, options.get("filter"))

    def _select_relevance_score_fn(self) -> Callable[[float], float]:
        return lambda distance: min(1, max(0, 1 - distance))

    def add_texts(self, texts: Iterable[str], *_: Any, **__: Any) -> NoReturn:
        raise InputError(READ_ONLY)

    def delete(self, *_: Any, **__: Any) -> NoReturn:
        raise InputError(READ_ONLY)

    @classmethod
    def from_texts(cls, *_: Any, **__: Any) -> NoReturn:
        raise InputError(READ_ONLY)
