"""A document's tree of headings, from its contents' entries and from the body itself. Both engines end here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.headings.body import Body, PrintedHeading, Rank
from tools.readers.pdf.headings.entry_matches import find_entries, title_key, with_ancestors
from tools.readers.pdf.headings.numbering import appendix_label, family_of, letters, part_family
from tools.readers.pdf.headings.policy import policy_headings
from tools.readers.pdf.headings.typography import styled_headings, styled_holds
from tools.readers.pdf.pages import Pdf

FRONT_PAGES = 4
Holds = Callable[[PrintedHeading, PrintedHeading], bool]


@dataclass(frozen=True, slots=True)
class Outline:
    """`headings` are in reading order, and there are none if the document has no structure."""

    headings: tuple[PrintedHeading, ...] = field(repr=False)
    toc_pages: tuple[int, ...] = ()
    missing: tuple[Entry, ...] = ()


def locate(pdf: Pdf, *, toc_pages: Sequence[int] = (), entries: Sequence[Entry] = ()) -> Outline:
    """A heading's title is always the body's own words, so an entry that is not there never becomes a section."""
    body = Body(pdf, set(toc_pages))
    wanted = with_ancestors(entries)
    listed = [heading for heading in find_entries(body, wanted) if heading]
    if headings := policy_headings(body, listed):
        _place_appendices(body, headings)
        for heading, following in pairwise(headings):
            heading.is_bare = heading.last + 1 == following.start
        _nest(headings, _policy_holds, _policy_may_hold)
    else:
        headings = styled_headings(body, listed, _front_pages(pdf, toc_pages))
        _nest(headings, styled_holds, lambda upper, lower: True)
    return Outline(tuple(headings), tuple(toc_pages), _missing(entries, headings))


def _front_pages(pdf: Pdf, toc_pages: Sequence[int]) -> int:
    """Up to the contents, if they are near the front."""
    first = min(toc_pages, default=0)
    return first if first <= max(FRONT_PAGES, len(pdf.pages) // 10) else 0


def _missing(entries: Sequence[Entry], headings: Sequence[PrintedHeading]) -> tuple[Entry, ...]:
    """Not counting what is listed twice and found once, or a title that only groups others in the contents."""

    def identity(entry: Entry) -> tuple[str, ...]:
        return tuple(map(title_key, entry.path[-2:] if entry.jo else entry.path[-1:]))

    found = [heading.entry for heading in headings if heading.entry]
    known = {identity(entry) for entry in found} | {(title_key(heading.title),) for heading in headings}
    groups = {
        title for entry in found for title in entry.path[:-1] if part_family(title) or family_of(title) != "rider"
    }
    return tuple(dict.fromkeys(e for e in entries if e.path and identity(e) not in known and e.title not in groups))


def _nest(headings: Sequence[PrintedHeading], holds: Holds, may_hold: Holds) -> None:
    """Set each depth. Where the contents say that one heading is under another and `may_hold` agrees, it is."""
    stack: list[PrintedHeading] = []
    for heading in headings:
        kept = 0
        for depth, upper in enumerate(stack if heading.entry else []):
            if not (heading.entry and upper.entry and may_hold(upper, heading)):
                continue
            if upper.entry.title in heading.entry.path[:-1]:
                kept = depth + 1
            elif holds is styled_holds:
                del stack[depth:]
                break
        while len(stack) > kept and not holds(stack[-1], heading):
            stack.pop()
        heading.depth = len(stack)
        stack.append(heading)


def _policy_may_hold(upper: PrintedHeading, lower: PrintedHeading) -> bool:
    """A rider may be under another, but never under the main terms, and no contract is under a guide."""
    if max(upper.rank, lower.rank) > Rank.CONTRACT:
        return False
    if upper.family == "other" and lower.family != "other":
        return upper.is_bare
    return upper.family == lower.family and (upper.rank < lower.rank or upper.rank == lower.rank == Rank.CONTRACT)


def _policy_holds(upper: PrintedHeading, lower: PrintedHeading) -> bool:
    if upper.rank >= lower.rank:
        return False
    if upper.rank < Rank.CONTRACT and lower.rank <= Rank.CONTRACT:
        return upper.family == lower.family or (upper.family, lower.family) == ("appendix", "statute")
    return upper.rank != Rank.CONTRACT or upper.family != "other"


def _place_appendices(body: Body, headings: list[PrintedHeading]) -> None:
    """An appendix belongs to the contract above it, unless it is among those at the end that serve the whole book."""
    contracts = [h for h in headings if h.opens_scope and h.family in ("main", "rider") and h.rank == Rank.CONTRACT]
    owner: PrintedHeading | None = None
    for heading in headings:
        if heading.rank > Rank.CONTRACT:
            continue
        attached = heading.rank == Rank.CONTRACT and heading.family in ("appendix", "addendum")
        if owner and attached and (owner not in contracts[-1:] or _is_own(body, heading, owner, contracts)):
            heading.rank = Rank.ATTACHMENT
        else:
            owner = heading if heading.opens_scope and not attached else None


def _is_own(body: Body, appendix: PrintedHeading, owner: PrintedHeading, contracts: list[PrintedHeading]) -> bool:
    """The last contract cites it, and under this title no other does."""
    label = letters(appendix_label(appendix.title))
    title = letters(appendix.title).removeprefix(label)

    def text(start: int, stop: int) -> str:
        return letters("".join(line.text for line in body.lines[start:stop]))

    if appendix.family == "addendum":
        return True
    return len(contracts) > 1 and label in text(owner.start, appendix.start) and title not in text(0, owner.start)
