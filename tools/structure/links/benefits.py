"""Ties each benefit to the articles that limit it, its contract's own or inherited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tools.document.edges import Edge, Predicate
from tools.document.model import Contract, Document, Role, Section, ancestors_of
from tools.domain.roles import role_of

LONGEST_EVIDENCE = 240
INHERITED = 0.9  # confidence of an exclusion that holds only through 준용
MOST_LIMITS = 20  # of one kind, for one benefit

Titled = dict[tuple[int | None, Role], list[Section]]  # by contract and role


def benefit_edges(document: Document, stated: Sequence[Edge]) -> Iterator[Edge]:
    """`stated` are the document's other edges, of which those about 준용 matter here."""
    titled: Titled = defaultdict(list)
    for section in document.sections:
        # A 관 called 보험금의 지급 is not the benefit: its article is.
        is_group = section.path == section.scope or (section.number and section.number.is_division)
        if section.kind == "body" and section.passages and not is_group and (role := role_of(section.title)):
            titled[section.contract, role].append(section)
    clauses = {(edge.source, edge.leads_to): edge for edge in stated if edge.predicate == Predicate.INHERITS_FROM}
    for position in dict.fromkeys(position for position, _ in list(titled)):
        yield from _in_contract(document, position, titled, clauses)
        yield from _exclusions_under_covers(document, titled[position, "exclusion"])


def _in_contract(
    document: Document, position: int | None, titled: Titled, clauses: dict[tuple[str, range], Edge]
) -> Iterator[Edge]:
    contract = None if position is None else document.contracts[position]
    benefits = titled[position, "benefit"]
    exclusions, details = (_by_cover(titled[position, role], benefits) for role in ("exclusion", "detail"))
    for benefit in benefits:
        covers = _headings_above(benefit)
        # Details may be shared by several covers; exclusions stand with their own.
        own = next(filter(None, map(exclusions.get, covers)), [])[:MOST_LIMITS]
        shared = [detail for cover in reversed(covers) for detail in details.get(cover, [])[:MOST_LIMITS]]
        if contract:
            yield _edge(document, contract.name, Predicate.GRANTS, benefit, stated_in=benefit)
        for predicate, limits in ((Predicate.EXCLUDED_BY, own), (Predicate.DETAILED_BY, shared)):
            yield from (_edge(document, benefit.label, predicate, limit, stated_in=benefit) for limit in limits)
        if contract and not own:
            for limit, first_parent in _inherited_exclusions(contract, document, titled)[:MOST_LIMITS]:
                if clause := clauses.get((contract.name, first_parent.passages)):
                    ends = benefit.label, Predicate.EXCLUDED_BY, limit.label
                    yield Edge(clause.ordinal, *ends, clause.evidence, limit.passages, INHERITED)


def _headings_above(section: Section) -> list[tuple[str, ...]]:
    """The paths above it, innermost first, down to the empty one."""
    return [section.path[:depth] for depth in reversed(range(len(section.path)))]


def _by_cover(limits: Sequence[Section], benefits: Sequence[Section]) -> dict[tuple[str, ...], list[Section]]:
    """Each limit under the innermost heading that also holds a benefit. Motor terms have many covers."""
    covers = {cover for benefit in benefits for cover in _headings_above(benefit)}
    grouped = defaultdict(list)
    for limit in limits if covers else ():
        grouped[next(cover for cover in _headings_above(limit) if cover in covers)].append(limit)
    return grouped


def _edge(document: Document, source: str, predicate: Predicate, target: Section, *, stated_in: Section) -> Edge:
    first = stated_in.passages.start
    opening = document.passages[first].page_content.split("\n", 1)[0][:LONGEST_EVIDENCE]
    return Edge(first, source, predicate, target.label, opening, target.passages)


def _exclusions_under_covers(document: Document, exclusions: Sequence[Section]) -> Iterator[Edge]:
    """Terms with no articles name each cover freely, and print its exclusions as one of its subsections."""
    for limit in exclusions:
        cover = None if limit.is_article or limit.parent is None else document.sections[limit.parent]
        if cover and cover.path != cover.scope and role_of(cover.title) is None:
            yield _edge(document, cover.label, Predicate.EXCLUDED_BY, limit, stated_in=limit)


def _inherited_exclusions(contract: Contract, document: Document, titled: Titled) -> list[tuple[Section, Contract]]:
    """The exclusions of the nearest contract up the chain that has any, each with the first link of that chain."""
    for position, chain in ancestors_of(contract, document.contracts):
        if exclusions := titled[position, "exclusion"]:
            # Of terms with many covers, nothing says whose exclusions a rider takes.
            if any(each.parent != exclusions[0].parent for each in exclusions):
                return []
            carved = {document.sections[index].passages for heir in chain[:-1] for index in heir.carves_out}
            return [(each, chain[1]) for each in exclusions if each.passages not in carved]
    return []
