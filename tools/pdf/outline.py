"""A document's tree of headings, from its contents' entries and from the body itself. Both engines end here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tools.pdf.entries import Entry
from tools.pdf.headings import Body, Heading, Rank
from tools.pdf.matching import find_entries, with_ancestors
from tools.pdf.numbering import appendix_label, letters
from tools.pdf.pages import Pdf
from tools.pdf.policy import policy_headings
from tools.pdf.typography import styled_headings, styled_holds

Holds = Callable[[Heading, Heading], bool]


@dataclass(frozen=True, slots=True)
class Outline:
    """`headings` are in reading order, and there are none if the document has no structure."""

    headings: tuple[Heading, ...] = field(repr=False)
    toc_pages: tuple[int, ...] = ()
    missing: tuple[Entry, ...] = ()


def locate(pdf: Pdf, *, toc_pages: Sequence[int] = (), entries: Sequence[Entry] = ()) -> Outline:
    """A heading's title is always the body's own words, so an entry that is not there never becomes a section."""
    body = Body(pdf, set(toc_pages))
    wanted = with_ancestors(entries)
    listed = [heading for heading in find_entries(body, wanted) if heading]
    if headings := policy_headings(body, listed):
        _place_appendices(body, headings)
        _nest(headings, _policy_holds, lambda heading: heading.rank <= Rank.CONTRACT)
    else:
        headings = styled_headings(body, listed)
        _nest(headings, styled_holds, lambda heading: True)
    found = {heading.entry.path for heading in headings if heading.entry}
    # A title that only groups others in the contents is often printed nowhere else.
    groups = {path[:depth] for path in found for depth in range(1, len(path))}
    missing = dict.fromkeys(entry for entry in entries if entry.path and entry.path not in found | groups)
    return Outline(tuple(headings), tuple(toc_pages), tuple(missing))


def _nest(headings: Sequence[Heading], holds: Holds, follows_contents: Callable[[Heading], bool]) -> None:
    """Set each depth. Between two listed headings the contents decide, and otherwise `holds` does."""
    stack: list[Heading] = []
    for heading in headings:
        kept = 0
        if heading.entry and follows_contents(heading):
            for depth, upper in enumerate(stack):
                if upper.entry and follows_contents(upper):
                    if upper.entry.title not in heading.entry.path[:-1]:
                        del stack[depth:]
                        break
                    kept = depth + 1
        while len(stack) > kept and not holds(stack[-1], heading):
            stack.pop()
        heading.depth = len(stack)
        stack.append(heading)


def _policy_holds(upper: Heading, lower: Heading) -> bool:
    if upper.rank >= lower.rank:
        return False
    if upper.rank < Rank.CONTRACT and lower.rank <= Rank.CONTRACT:
        return upper.family in (lower.family, "other") or (upper.family, lower.family) == ("appendix", "statute")
    # A contract's own tables and 부칙 stand beside its outermost divisions.
    return upper.rank <= Rank.CONTRACT or lower.family not in ("appendix", "addendum")


def _place_appendices(body: Body, headings: list[Heading]) -> None:
    """An appendix belongs to the contract above it, unless it is among those at the end that serve the whole book."""
    contracts = [h for h in headings if h.opens_scope and h.family in ("main", "rider") and h.rank == Rank.CONTRACT]
    owner: Heading | None = None
    for heading in headings:
        if heading.rank > Rank.CONTRACT:
            continue
        if owner and heading.rank == Rank.CONTRACT and heading.family in ("appendix", "addendum"):
            if owner is not contracts[-1] or heading.family == "addendum" or _is_cited(body, heading, owner, contracts):
                heading.rank = Rank.CONTRACT + 0.5
                continue
        owner = heading if any(heading is contract for contract in contracts) else None


def _is_cited(body: Body, appendix: Heading, owner: Heading, contracts: list[Heading]) -> bool:
    """By the last contract and, under this title, by no other."""
    label = letters(appendix_label(appendix.title))
    title = letters(appendix.title).removeprefix(label)

    def text(start: int, stop: int) -> str:
        return letters("".join(line.text for line in body.lines[start:stop]))

    return len(contracts) > 1 and label in text(owner.start, appendix.start) and title not in text(0, owner.start)
