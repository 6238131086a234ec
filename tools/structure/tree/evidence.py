"""The structure of a passage that comes without its document: a record, or evidence that a caller hands in."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from tools.document.evidence import SearchResult, structure_fields
from tools.document.model import Section, SectionKind
from tools.structure.tree.contracts import tree_of


def with_structure(passage: SearchResult) -> SearchResult:
    """Read its contract, role and numbers from its `path` and `scope`, unless it has them."""
    if passage.label or not passage.path:
        return passage
    return passage.model_copy(update=structure_of(passage.path, passage.scope, passage.section_kind))


@lru_cache(maxsize=4_096)
def structure_of(path: tuple[str, ...], scope: tuple[str, ...] = (), kind: SectionKind = "body") -> dict[str, Any]:
    """The fields of SearchResult that say where a passage stands."""
    lineage = [
        Section(path[:depth], kind, 1, 1, "", scope if depth >= len(scope) else ()) for depth in range(1, len(path) + 1)
    ]
    tree = tree_of(lineage)
    own = tree.sections[-1]
    contract = None if own.contract is None else tree.contracts[own.contract]
    if contract and kind == "statute":
        contract = replace(contract, kind="statute")
    return structure_fields(own, contract)
