"""Relations as a Mermaid flowchart."""

import re
from collections.abc import Sequence

from tools.document.evidence import TRUSTED_RELATION, GraphRelation


def as_mermaid(center_term: str, relations: Sequence[GraphRelation]) -> str:
    names = [center_term, *(name for relation in relations for name in (relation.source, relation.target))]
    ids = {name: f"n{number}" for number, name in enumerate(dict.fromkeys(names))}
    lines = ["flowchart LR", *(f"    {node}[{_quoted(name)}]" for name, node in ids.items())]
    for relation in relations:
        arrow = "-->" if relation.confidence >= TRUSTED_RELATION else "-.->"
        lines.append(f"    {ids[relation.source]} {arrow}|{_quoted(relation.predicate)}| {ids[relation.target]}")
    return "\n".join([*lines, "    style n0 stroke-width:3px"])


def _quoted(text: str) -> str:
    """A document's words stay words: they cannot end the label, or be read as HTML, Markdown or a directive."""
    return '"' + re.sub(r'["#&<>`|%\\\n]', lambda mark: f"#{ord(mark[0])};", text) + '"'
