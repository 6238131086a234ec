"""Tie each benefit to the articles that limit it, its contract's own or inherited."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.document.edges import Edge, Predicate
from tools.document.model import Document
from tools.domain.roles import Role, role_of
from tools.structure.links.outline import Node, Outline

_LIMITS: dict[Role, Predicate] = {"exclusion": Predicate.EXCLUDED_BY, "detail": Predicate.DETAILED_BY}
_GROUP_OF_ARTICLES = re.compile(r"제\s*\d+\s*[편장절관]")
LONGEST_EVIDENCE = 240
INHERITED = 0.9  # confidence of an exclusion that holds only through 준용


def benefit_edges(document: Document, outline: Outline, stated: Sequence[Edge]) -> Iterator[Edge]:
    """`stated` are the document's other edges, of which those about 준용 matter here."""
    inheritance = defaultdict(list)
    for edge in stated:
        if edge.predicate in (Predicate.INHERITS_FROM, Predicate.DOES_NOT_INHERIT):
            inheritance[edge.source].append(edge)

    for benefit in _with_role(outline.nodes, "benefit"):
        contract, siblings = outline.contract_of(benefit), outline.members(benefit)
        if contract:
            yield _edge(document, contract, Predicate.GRANTS, benefit, stated_in=benefit)
        for role, predicate in _LIMITS.items():
            own = _closest(_with_role(siblings, role), benefit, siblings)
            if role == "exclusion":  # details may be shared by several covers; exclusions stand with their own
                nearest = max((_shared_depth(limit, benefit) for limit in own), default=0)
                own = [limit for limit in own if _shared_depth(limit, benefit) == nearest]
            yield from (_edge(document, benefit, predicate, limit, stated_in=benefit) for limit in own)
            if role == "exclusion" and contract and not own:
                for limit, clause in _inherited_exclusions(contract, outline, inheritance):
                    ends = benefit.label, predicate, limit.label
                    yield Edge(clause.ordinal, *ends, clause.evidence, limit.passages, INHERITED)
    yield from _exclusions_under_covers(document, outline)


def _edge(document: Document, source: Node, predicate: Predicate, target: Node, *, stated_in: Node) -> Edge:
    first = stated_in.passages.start
    opening = document.passages[first].page_content.split("\n", 1)[0][:LONGEST_EVIDENCE]
    return Edge(first, source.label, predicate, target.label, opening, target.passages)


def _exclusions_under_covers(document: Document, outline: Outline) -> Iterator[Edge]:
    """Terms with no articles name each cover freely, and print its exclusions as one of its subsections."""
    for limit in _with_role(outline.nodes, "exclusion"):
        covers = (n for n in outline.nodes if n.path == limit.path[:-1] and limit.passages.start in n.passages)
        cover = None if limit.is_article else next(covers, None)
        if cover and not cover.is_contract and role_of(cover.path[-1]) is None:
            yield _edge(document, cover, Predicate.EXCLUDED_BY, limit, stated_in=limit)


def _with_role(nodes: Sequence[Node], role: Role) -> list[Node]:
    """A 관 called 보험금의 지급 is not the benefit: its article is."""
    return [
        node
        for node in nodes
        if node.kind == "body" and not node.is_contract and role_of(node.path[-1]) == role
        if node.is_article or not _GROUP_OF_ARTICLES.match(node.path[-1])
    ]


def _closest(limits: list[Node], benefit: Node, siblings: list[Node]) -> list[Node]:
    """Motor terms hold many covers in one contract: a limit under another cover's heading is not this one's."""
    others = [node for node in _with_role(siblings, "benefit") if node != benefit]
    return [
        limit
        for limit in limits
        if all(_shared_depth(limit, other) <= _shared_depth(limit, benefit) for other in others)
    ]


def _shared_depth(one: Node, other: Node) -> int:
    return sum(one.path[:depth] == other.path[:depth] for depth in range(1, len(one.path)))


def _inherited_exclusions(
    contract: Node, outline: Outline, inheritance: dict[str, list[Edge]]
) -> list[tuple[Node, Edge]]:
    """The exclusions of the nearest contract up the chain that has any, with the rider's clause that leads there."""
    queue: list[tuple[Node, Edge | None, frozenset[range]]] = [(contract, None, frozenset())]
    seen = {contract}
    for heir, first_clause, carved in queue:
        clauses = [edge for edge in inheritance[heir.label] if edge.ordinal in heir.passages]
        carved |= {edge.leads_to for edge in clauses if edge.predicate == Predicate.DOES_NOT_INHERIT}
        for clause in clauses:
            parent = next((c for c in outline.contracts if c.passages == clause.leads_to), None)
            if clause.predicate != Predicate.INHERITS_FROM or parent is None or parent in seen:
                continue
            members = outline.members(parent)
            if exclusions := _with_role(members, "exclusion"):
                # Of terms with many covers, nothing says whose exclusions a rider takes.
                if len({node.path[:-1] for node in exclusions}) > 1:
                    return []
                return [(node, first_clause or clause) for node in exclusions if node.passages not in carved]
            seen.add(parent)
            queue.append((parent, first_clause or clause, carved))
    return []
