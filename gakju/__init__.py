"""Cited answers about long Korean and English documents.

Only the names below are public. Each is imported when first used, so that the command starts at once.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gakju.api import aask, acompare, aingest, aparse, asearch, ask, astream, compare, ingest, parse, search, stream
    from gakju.generator import RAGAnswerGenerator
    from gakju.langchain import retriever, vector_store
    from nodes.context import Context
    from nodes.toc_parser.result import ParseResult
    from tools.answer.context import RAGContextFormatter
    from tools.core.errors import DatabaseError, GakjuError, InputError, ModelError, NotFoundError
    from tools.core.progress import Progress
    from tools.core.usage import Usage
    from tools.document.evidence import GraphRelation, OntologyRule, SearchResult
    from tools.document.filters import EntityFilter, SearchFilter
    from tools.ingest import IngestedFile, IngestReport
    from tools.retrieval.hits import Hit, Hits
    from tools.structure.export import SectionRecord

__all__ = [
    "Context", "DatabaseError", "EntityFilter", "GakjuError", "GraphRelation", "Hit", "Hits", "IngestReport",
    "IngestedFile", "InputError", "ModelError", "NotFoundError", "OntologyRule", "ParseResult", "Progress",
    "RAGAnswerGenerator", "RAGContextFormatter", "SearchFilter", "SearchResult", "SectionRecord", "Usage", "aask",
    "acompare", "aingest", "aparse", "asearch", "ask", "astream", "compare", "ingest", "parse", "retriever", "search",
    "stream", "vector_store",
]  # fmt: skip

_NAMES_BY_MODULE = {
    "gakju.generator": ("RAGAnswerGenerator",),
    "gakju.langchain": ("retriever", "vector_store"),
    "nodes.context": ("Context",),
    "nodes.toc_parser.result": ("ParseResult",),
    "tools.answer.context": ("RAGContextFormatter",),
    "tools.core.errors": ("DatabaseError", "GakjuError", "InputError", "ModelError", "NotFoundError"),
    "tools.document.evidence": ("GraphRelation", "OntologyRule", "SearchResult"),
    "tools.structure.export": ("SectionRecord",),
    "tools.document.filters": ("EntityFilter", "SearchFilter"),
    "tools.ingest": ("IngestedFile", "IngestReport"),
    "tools.core.progress": ("Progress",),
    "tools.retrieval.hits": ("Hit", "Hits"),
    "tools.core.usage": ("Usage",),
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'gakju' has no attribute {name!r}")
    module = next((module for module, names in _NAMES_BY_MODULE.items() if name in names), "gakju.api")
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return __all__


def _check_not_hidden(package: str) -> None:
    """Raise if a module of the caller's, such as a tools.py beside their script, hides our package of that name."""
    spec = find_spec(package)
    if spec and spec.origin and Path(spec.origin).parent.resolve() != Path(__file__).resolve().parents[1] / package:
        hiding = Path(spec.origin).parent if spec.submodule_search_locations else spec.origin
        raise ImportError(f"Rename {hiding}: it hides gakju's own package `{package}`, and Python can load only one.")


for _package in ("graphs", "nodes", "tools"):  # only the command and the server use `evals`
    _check_not_hidden(_package)
