"""Tie each benefit to the articles that limit it, its contract's own or inherited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.documents import Document
from tools.knowledge.edges import Edge, Predicate
from tools.knowledge.outline import Node, Outline
from tools.knowledge.roles import Role, role_of

_LIMITS: dict[Role, Predicate] = {"exclusion": Predicate.EXCLUDED_BY, "detail": Predicate.DETAILED_BY}
INHERITED = 0.9  # confidence of an exclusion that holds only through 준용


def benefit_edges(document: Document, outline: Outline, stated: Sequence[Edge]) -> Iterator[Edge]:
    """`stated` are the document's other edges, of which those about 준용 matter here."""
    inheritance = defaultdict(list)
    for edge in stated:
        if edge.predicate in (Predicate.INHERITS_FROM, Predicate.DOES_NOT_INHERIT):
            inheritance[edge.source].append(edge)

    for benefit in _with_role(outline.nodes, "benefit"):
        first = benefit.passages.start
        opening = document.passages[first].page_content.split("\n", 1)[0]
        contract = outline.contract(benefit.scope)
        if contract and contract != benefit:
            yield Edge(first, contract.label, Predicate.GRANTS, benefit.label, opening, benefit.passages)
        for role, predicate in _LIMITS.items():
            own = _closest(_with_role(outline.members(benefit.scope), role), benefit, outline)
            for limit in own:
                yield Edge(first, benefit.label, predicate, limit.label, opening, limit.passages)
            if role == "exclusion" and contract and not own:
                for limit, clause in _inherited_exclusions(contract, outline, inheritance):
                    yield Edge(
                        clause.ordinal,
                        benefit.label,
                        predicate,
                        limit.label,
                        clause.evidence,
                        limit.passages,
                        INHERITED,
                    )


def _with_role(nodes: Sequence[Node], role: Role) -> list[Node]:
    """A 관 called 보험금의 지급 is not the benefit: its article is."""
    return [
        node
        for node in nodes
        if node.kind == "body"
        and role_of(node.path[-1]) == role
        and not _groups_articles(node)
        and not node.is_contract
    ]


def _groups_articles(node: Node) -> bool:
    return node.number is None and "".join(node.path[-1].split()).startswith("제")


def _closest(limits: list[Node], benefit: Node, outline: Outline) -> list[Node]:
    """Motor terms hold many covers in one contract: a limit under another cover's heading is not this one's."""
    others = [node for node in _with_role(outline.members(benefit.scope), "benefit") if node != benefit]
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
            members = outline.members(parent.path)
            if exclusions := _with_role(members, "exclusion"):
                # Of terms with many covers, nothing says whose exclusions a rider takes.
                if len({node.path[:-1] for node in exclusions}) > 1:
                    return []
                return [(node, first_clause or clause) for node in exclusions if node.passages not in carved]
            seen.add(parent)
            queue.append((parent, first_clause or clause, carved))
    return []
