"""Cited answers about long Korean and English documents.

Only the names below are public. Each is imported when first used, so that the command starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gakju.api import aask, aingest, aparse, asearch, ask, astream, ingest, parse, search, stream
    from gakju.generator import RAGAnswerGenerator
    from gakju.langchain import retriever, vector_store
    from nodes.context import Context
    from tools.answer.context import RAGContextFormatter
    from tools.errors import GakjuError
    from tools.evidence import GraphRelation, OntologyRule, SearchResult
    from tools.filters import SearchFilter
    from tools.progress import Progress

__all__ = [
    "Context", "GakjuError", "GraphRelation", "OntologyRule", "Progress", "RAGAnswerGenerator", "RAGContextFormatter",
    "SearchFilter", "SearchResult", "aask", "aingest", "aparse", "asearch", "ask", "astream", "ingest", "parse",
    "retriever", "search", "stream", "vector_store",
]  # fmt: skip

_MODULES = {
    "Context": "nodes.context",
    "GakjuError": "tools.errors",
    "GraphRelation": "tools.evidence",
    "OntologyRule": "tools.evidence",
    "Progress": "tools.progress",
    "RAGAnswerGenerator": "gakju.generator",
    "RAGContextFormatter": "tools.answer.context",
    "SearchFilter": "tools.filters",
    "SearchResult": "tools.evidence",
    "retriever": "gakju.langchain",
    "vector_store": "gakju.langchain",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'gakju' has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, "gakju.api")), name)


def __dir__() -> list[str]:
    return __all__
