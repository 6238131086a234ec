"""What stands between one contract's last article and the next one's first: a title, and often much else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import fuzz

from tools.document.blocks import Family, Rank
from tools.domain.contracts import part_family, says_main
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, without_overlaps
from tools.readers.pdf.headings.entry_matches import title_key
from tools.readers.pdf.headings.other_matter import back_family, completes_label, ends_terms, opens_other_matter
from tools.readers.pdf.headings.previews import FEWEST_PREVIEWED
from tools.readers.pdf.headings.statutes import announces_statutes
from tools.readers.pdf.headings.titles import could_be_title, first_line, whole_title
from tools.readers.pdf.pages import Style
from tools.text.names import letters
from tools.text.numbering.grammar import DIVISIONS
from tools.text.numbering.headings import division_number, division_unit, without_list_number

NAMED_REACH = 60  # lines of preamble between a contract's title and its first article
UNNAMED_REACH = 6  # the same, for a title that does not say it is one
LEAD_REACH = 2  # lines between a part's title and the next heading
SAME_NAME = 70
CONTRACTS = ("main", "rider")


@dataclass(slots=True)
class Boundary:
    """`own` is the title of the articles that follow it."""

    candidates: list[PrintedHeading]
    own: PrintedHeading | None
    in_statute: bool
    after_statute: bool
    divisions_after: list[PrintedHeading] = field(default_factory=list)


def own_title(
    body: Body, gap: range, candidates: Sequence[PrintedHeading], *, in_statute: bool, first: bool
) -> PrintedHeading | None:
    """The nearest convincing heading above the article that comes right after `gap`."""
    known = {index: heading for heading in candidates for index in range(heading.start, heading.last + 1)}
    wanted = ("statute", "addendum") if in_statute else (*CONTRACTS, "addendum", "appendix", "statute")
    fallback = None
    distance = 0
    for index in reversed(gap):
        heading = known.get(index)
        if not heading:
            distance += 1
            if distance > NAMED_REACH:
                break
            if distance <= UNNAMED_REACH and not fallback and _looks_like_title(body, index, gap.stop):
                fallback = whole_title(body, first_line(body, index, gap.start - 1))
        elif index != heading.start:
            continue
        elif heading.family in wanted and _may_name_contract(body, heading, distance, first):
            return fallback if fallback and _only_groups(heading, fallback) else heading
        elif division_unit(heading.title):
            # Numbers may start again under each 장 or 절, which is then all the title there is.
            fallback = fallback or (heading if not first and division_unit(heading.title) != "관" else None)
        elif (heading.entry and not first and (distance <= UNNAMED_REACH or not fallback)) or (
            distance <= UNNAMED_REACH and _looks_like_title(body, index, gap.stop)
        ):
            fallback = heading if not fallback or (heading.entry and not fallback.entry) else fallback
    return fallback


def _looks_like_title(body: Body, index: int, article: int) -> bool:
    line = body.lines[index]
    near = line.page == body.lines[article].page or index + 1 == article
    return near and body.prominence(index) >= STANDS_OUT and line.lead == len(line.text) and could_be_title(body, index)


def _may_name_contract(body: Body, heading: PrintedHeading, distance: int, first: bool) -> bool:
    if heading.family in ("appendix", "statute"):
        return distance <= UNNAMED_REACH or bool(heading.entry and heading.family == "statute" and not first)
    return distance <= UNNAMED_REACH or bool(heading.entry) or body.prominence(heading.start) > STANDS_OUT - (not first)


def _only_groups(named: PrintedHeading, nearer: PrintedHeading) -> bool:
    """`제1장 제도성 특별약관` is no contract when `1. 보험료 자동납입` follows it."""
    if named.family in ("main", "addendum") or division_unit(nearer.title) or nearer.start <= named.last:
        return False
    if nearer.entry and (named.family == "appendix" or nearer.start - named.last > UNNAMED_REACH):
        return True
    return bool(part_family(named.title)) or named.is_divider or without_list_number(nearer.title) != nearer.title


def rank_boundaries(body: Body, boundaries: Sequence[Boundary]) -> Iterator[PrintedHeading]:
    """Keep the candidates that are headings, and give each its rank and family."""
    looks = {(b.own.family, body.lines[b.own.start].style) for b in boundaries if b.own}
    contract: PrintedHeading | None = None  # the one being read
    divisions: list[PrintedHeading] = []  # of that contract
    has_terms = False
    for boundary in boundaries:
        own = boundary.own
        headings = without_overlaps([*filter(None, [own]), *boundary.candidates])
        below = [h for h in headings if own and h.start > own.start and (division_unit(h.title) or h.entry)]
        above = [h for h in headings if not own or h.start < own.start]
        leads = _leads(body, above, own)
        others = list(_standing_alone(body, above[: len(above) - len(leads)], boundary, looks, has_terms))
        for heading in below:
            heading.family = "other"
            heading.rank = heading.rank if division_unit(heading.title) else Rank.COVER
        if own and part_family(own.title) == "statute":
            own.rank = Rank.PART
        elif own:
            own.opens_contract = True
            if contract and not others and _goes_on(contract, divisions, leads, own):
                own.rank = own.rank if division_unit(own.title) else Rank.COVER
            else:
                _open_contract(own, leads, boundary.in_statute, has_terms)
                contract, divisions = own, []
                has_terms |= own.family in CONTRACTS
        has_terms |= not boundary.in_statute
        divisions += (
            h for h in (*leads, own, *others, *below, *boundary.divisions_after) if h and h.rank > Rank.CONTRACT
        )
        yield from _without_repeats([*others, *leads, *filter(None, [own]), *below])


def _leads(body: Body, above: list[PrintedHeading], own: PrintedHeading | None) -> list[PrintedHeading]:
    """The headings that come right before a contract's title, with no text of their own."""
    leads: list[PrintedHeading] = []
    for heading in reversed(above if own else []):
        following = leads[0] if leads else own
        assert following
        between = body.lines[heading.last + 1 : following.start]
        close = len(between) <= LEAD_REACH * (heading.family != "other") or heading.is_divider
        on_cover = body.lines[heading.start].page == 1 and not part_family(heading.title)
        on_cover |= heading.family == "main" and not says_main(heading.title) and len(between) > 0
        if (
            not close
            or on_cover
            or (heading.family in ("appendix", "addendum", "statute") and not part_family(heading.title))
        ):
            break
        if between and not heading.is_divider and heading.family in CONTRACTS and not part_family(heading.title):
            break  # a rider of one sentence
        leads.insert(0, heading)
    return leads


def _goes_on(
    contract: PrintedHeading, divisions: list[PrintedHeading], leads: list[PrintedHeading], own: PrintedHeading
) -> bool:
    """Numbers start again inside one contract, under its next 절 or under one cover after another."""
    if contract.family not in CONTRACTS or any(heading.family != "other" for heading in (*leads, own)):
        return False
    first = leads[0] if leads else own
    if unit := division_unit(first.title):
        earlier = [division_number(other.title) for other in divisions if division_unit(other.title) == unit]
        return earlier[-1:] == [division_number(first.title) - 1]
    return not leads and any(other.rank == Rank.COVER and other.opens_contract for other in divisions)


def _open_contract(own: PrintedHeading, leads: list[PrintedHeading], in_statute: bool, has_terms: bool) -> None:
    announced = next((lead.family for lead in reversed(leads) if lead.family in CONTRACTS), None)
    if in_statute and own.family != "addendum":
        own.family = "statute"
    elif own.family in ("other", "statute") or (own.family == "main" and not says_main(own.title)):
        own.family = announced or ("rider" if has_terms and own.family != "main" else "main")
    own.rank = Rank.CONTRACT
    # The product's name between a part and its contract is only a running title.
    leads[1:] = [
        lead for lead in leads[1:] if lead.family != "other" or own.family != "main" or division_unit(lead.title)
    ]
    for lead in leads:
        unit = division_unit(lead.title)
        if lead.family != "other":
            _rank_part(lead)
        elif unit or (has_terms and own.family == "rider"):
            lead.rank, lead.family = Rank.GROUP + (min(DIVISIONS.index(unit), 2) if unit else 3), own.family


def _rank_part(heading: PrintedHeading) -> None:
    unit = division_unit(heading.title)
    name = letters(heading.title)
    if heading.is_divider or heading.family != "rider":
        heading.rank = Rank.PART
    elif unit:
        heading.rank = Rank.GROUP + min(DIVISIONS.index(unit), 2)
    elif without_list_number(heading.title) != heading.title:
        heading.rank = Rank.GROUP + 3
    else:
        heading.rank = Rank.GROUP if part_family(heading.title) and not name.startswith(("특별", "특약")) else Rank.PART


def _standing_alone(
    body: Body, candidates: list[PrintedHeading], boundary: Boundary, looks: set[tuple[Family, Style]], has_terms: bool
) -> Iterator[PrintedHeading]:
    """Headings with no articles under them. Guides and summaries are full of lines that only mention a contract."""
    last: PrintedHeading | None = None
    in_statute = boundary.after_statute
    for heading in candidates:
        line = body.lines[heading.start]
        like_others = (heading.family, line.style) in looks and body.prominence(heading.start) > 0
        opens_part = part_family(heading.title) and (
            heading.entry or body.opens_page(heading.start) or heading.last - heading.start >= FEWEST_PREVIEWED
        )
        if opens_part and last and last.family == "statute" and letters(heading.title) in letters(last.title):
            continue  # a running title
        if announces_statutes(body, heading):
            in_statute = True
        if division_unit(heading.title) and heading.family == "other":
            if boundary.own and not in_statute and not heading.entry:
                continue
        elif (heading.is_divider and (has_terms or says_main(heading.title))) or (
            opens_part and (has_terms or heading.family == "statute")
        ):
            heading.family = part_family(heading.title) or heading.family
            _rank_part(heading)
        elif heading.family in CONTRACTS and has_terms and (heading.entry or like_others):
            heading.rank, heading.opens_contract = Rank.CONTRACT, True
        elif heading.family in ("appendix", "addendum") and (has_terms or in_statute or heading.entry):
            pass
        elif heading.family == "statute" and (
            heading.entry or (in_statute and (like_others or "법규" in heading.title[:5]))
        ):
            heading.opens_contract = True
        elif heading.entry or opens_other_matter(body, heading, last) or (has_terms and ends_terms(heading, last)):
            if has_terms and last and completes_label(last, heading):
                last.title, last.last, last.split = f"{last.title} {heading.title}", heading.last, heading.split
                last.entry = last.entry or heading.entry
                continue
            heading.family, heading.rank = back_family(body, heading) if has_terms else "other", Rank.CONTRACT
        else:
            continue
        last = heading
        yield heading


def _says_the_same(above: PrintedHeading, heading: PrintedHeading) -> bool:
    if letters(heading.title) in letters(above.title):
        return True
    # A rider's own cover or contents page may word its name a little differently.
    both_name_one = heading.opens_contract and above.rank == Rank.PART and not part_family(above.title)
    return both_name_one and fuzz.ratio(title_key(above.title), title_key(heading.title)) >= SAME_NAME


def _without_repeats(headings: list[PrintedHeading]) -> list[PrintedHeading]:
    """A part's title is often printed twice, on its divider and above its text."""
    kept = headings[:1]
    for above, heading in pairwise(headings):
        same = heading.family == above.family and _says_the_same(above, heading)
        if same and (above.is_divider or above.last + 1 == heading.start) and kept[-1] is above:
            if heading.opens_contract:
                above.rank, above.opens_contract = heading.rank, True
            if above.last + 1 == heading.start:
                above.last, above.split = heading.last, heading.split
        else:
            kept.append(heading)
    return kept
