"""The headings of a document with no 제N조: from its contents, its numbering and the size of its type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tools.document.blocks import Family
from tools.readers.pdf.contents.listed_lines import is_contents_title
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, is_sentence, without_overlaps
from tools.readers.pdf.headings.steps import without_steps
from tools.readers.pdf.page.pictures import is_numbered_caption
from tools.readers.pdf.paragraphs.wraps import is_full, starts_item
from tools.text.names import letters
from tools.text.numbering.headings import (
    appendix_label,
    clause_number,
    is_bare_unit,
    is_schedule,
    numbering_holds,
    unit_depth,
)

LONGEST_TITLE = 140
PLAIN_TITLE = 60
LONGEST_ABBREVIATION = 5
MOST_LINES = 4
FEWEST_HEADINGS = 2
HEADING_SIZE = 1.12  # times the size of the text
MOST_HEADINGS = 0.25  # of the lines, in any one style
COVER_TEXT = 400  # characters
LEAD_IN_WORDS = 4
ROOM_ABOVE = 0.25  # ems

_RUN_IN_END = re.compile(r"\.?\s?—|(?<=[a-z]):\s")
_INDEX = re.compile("(?:alphabetical)?index|색인|찾아보기")


def styled_headings(body: Body, listed: Sequence[PrintedHeading], contents_page: int) -> list[PrintedHeading]:
    """What comes before `contents_page` is front matter."""
    entries = {heading.start: heading for heading in listed}
    found = _without_stacks(body, _without_cover(body, without_steps(body, list(_candidates(body))), contents_page))
    uses = Counter(body.lines[heading.start].style for heading in found)
    most = max(10, MOST_HEADINGS * len(body.lines))
    found = [heading for heading in found if uses[body.lines[heading.start].style] <= most]
    certain = [*_margin_titles(body), *(heading for heading in found if unit_depth(heading.title) is not None)]
    headings = without_overlaps([*certain, *listed, *found])
    for heading in headings:
        heading.entry = heading.entry_among(entries)
        heading.rank = _rank(body, heading)
        in_front = body.lines[heading.start].page <= contents_page and not heading.entry
        heading.family = "front" if in_front else _family(heading.title)
    _demote_lists(headings)
    # A title that is printed again on the next page does not start anew.
    headings = [h for above, h in pairwise([None, *headings]) if h and not (above and _repeats(body, above, h))]
    return headings if len(headings) >= FEWEST_HEADINGS else []


def _without_cover(body: Body, found: list[PrintedHeading], contents_page: int) -> list[PrintedHeading]:
    """The document's own title would otherwise be the root of every path."""
    first = [heading for heading in found if body.lines[heading.start].page == 1]
    if contents_page > 1 or (len(body.pages) > 2 and len(body.pages[0].text) < COVER_TEXT):
        return found[len(first) :]
    sizes = [body.lines[heading.start].size for heading in found]
    is_title = (
        first and len(found) > FEWEST_HEADINGS and sizes[0] > max(sizes[1:]) and not clause_number(first[0].title)
    )
    return found[1:] if is_title else found


def _repeats(body: Body, above: PrintedHeading, heading: PrintedHeading) -> bool:
    return body.opens_page(heading.start) and heading.title == above.title and not heading.entry


def _without_stacks(body: Body, found: list[PrintedHeading]) -> list[PrintedHeading]:
    """Two bold lines set together are one title. More are an address or a list."""
    stacks: list[list[PrintedHeading]] = []
    for heading in found:
        above = stacks[-1][-1] if stacks else None
        touches = above and above.last + 1 == heading.start and above.split == len(body.lines[above.last].text)
        if above and touches and body.is_set_with_next(above.last) and not numbering_holds(above.title, heading.title):
            stacks[-1].append(heading)
        else:
            stacks.append([heading])
    kept = []
    for first, *rest in stacks:
        if not rest or (len(rest) == 1 and (clause_number(rest[0].title) or unit_depth(rest[0].title) is not None)):
            kept += [first, *rest]
        elif len(rest) == 1:
            kept.append(replace(rest[0], start=first.start, title=f"{first.title} {rest[0].title}"))
    return kept


def _demote_lists(headings: list[PrintedHeading]) -> None:
    """The items 1., 2., 3. between clauses 4.1 and 4.2 belong to clause 4.1."""
    chapter, items = "", list[PrintedHeading]()
    for heading in headings:
        number = clause_number(heading.title)
        first, _, rest = (number[1] if number else "").partition(".")
        if rest:
            for item in items if first == chapter else ():
                item.rank += 1
            chapter, items = first, []
        elif number:
            items.append(heading)


def _candidates(body: Body) -> Iterator[PrintedHeading]:
    index = 0
    while index < len(body.lines):
        heading = _heading_at(body, index)
        if heading and sum(map(str.isalpha, heading.title)) > 1 and not is_contents_title(heading.title):
            yield heading
        index = heading.last + 1 if heading else index + 1


def _heading_at(body: Body, index: int) -> PrintedHeading | None:
    line = body.lines[index]
    if line.cells or line.tabular or line.aside or line.size < 0.85 * body.style.size:
        return None
    stands_out = body.prominence(index) >= STANDS_OUT
    large = line.size >= HEADING_SIZE * body.style.size
    if unit_depth(line.text) is not None and (stands_out or body.is_centred(index) or line.text.isupper()):
        return _unit_heading(body, index)
    number = clause_number(line.text)
    if is_numbered_caption(line.text):
        return None
    if _is_numbered_title(body, index):
        return body.heading(index)
    if not stands_out or (not large and body.is_mid_sentence(index) and not number):
        return None
    if line.lead < len(line.text) and not large:
        run_in = number and line.lead > number.end() + 2
        dash = _RUN_IN_END.search(line.text, 0, line.lead)
        heading = body.heading(index, index, dash.start() if dash else line.lead)
        return replace(heading, split=dash.end() if dash else line.lead) if run_in else None
    if not number and not large and (starts_item(line.text) or line.boxed or not _has_room_above(body, index)):
        return None
    return _whole(body, index, needs_text=not large and not number)


def _is_numbered_title(body: Body, index: int) -> bool:
    """In a document set in one type, a short line such as `4.2 Claims` or `4. CLAIMS` with its text below."""
    line = body.lines[index]
    number = clause_number(line.text)
    if not number or body.prominence(index) >= STANDS_OUT or line.boxed or index + 1 == len(body.lines):
        return False
    title, below = line.text[number.end() :], body.lines[index + 1]
    marked = title.isupper() or "." in number[1].rstrip(".")
    ends = not title or title[-1] in ".,;" or title[0].islower() or is_sentence(title)
    return (
        marked
        and not ends
        and len(title) < PLAIN_TITLE
        and not is_full(line, below)
        and not body.is_mid_sentence(index)
    )


def _has_room_above(body: Body, index: int) -> bool:
    above, line = body.lines[index - 1], body.lines[index]
    return body.opens_page(index) or not -line.size < line.y0 - above.y1 < ROOM_ABOVE * line.size


def _whole(body: Body, index: int, *, needs_text: bool = False) -> PrintedHeading | None:
    last = index
    while body.is_set_with_next(last) and _wraps(body, last):
        last += 1
        if last - index >= MOST_LINES:
            return None
    heading = body.heading(index, last, body.lines[last].lead if last > index else None)
    title = heading.title
    if len(title) > LONGEST_TITLE or is_sentence(title) or title[-1] in ",;" or title[0].islower():
        return None
    lead_in = title[-1] == "." or (title[-1] == ":" and title.count(" ") >= LEAD_IN_WORDS and not title.isupper())
    if needs_text and (lead_in or last + 1 == len(body.lines) or body.lines[last + 1].text[0].islower()):
        return None
    return heading


def _wraps(body: Body, index: int) -> bool:
    line, below = body.lines[index], body.lines[index + 1]
    if (
        clause_number(below.text)
        or unit_depth(below.text) is not None
        or starts_item(below.text)
        or line.lead < len(line.text)
    ):
        return False
    capitals = line.text.isupper() and below.text.isupper()
    goes_on = below.text[0].islower() and unit_depth(line.text) is not None
    return capitals or goes_on or body.is_large(index) or is_full(line, below) or body.is_centred(index)


def _unit_heading(body: Body, index: int) -> PrintedHeading | None:
    """`PART III` may have its title on the next line."""
    text, below = body.lines[index].text, index + 1
    if is_bare_unit(text) and below < len(body.lines):
        second = body.lines[below].text
        is_title = (
            (body.prominence(below) or second.isupper()) and unit_depth(second) is None and not starts_item(second)
        )
        if is_title and (title := _whole(body, below)):
            return replace(title, title=f"{text} {title.title}", start=index)
    return None if body.is_mid_sentence(index) and body.prominence(index) < 3 else _whole(body, index)


def _margin_titles(body: Body) -> Iterator[PrintedHeading]:
    """A statute's note in the margin is the title of the numbered clause beside it."""
    start = None
    for index, line in enumerate(body.lines):
        if line.aside and not line.boxed:
            start = index if start is None else start
            continue
        if start is not None and (number := clause_number(line.text)):
            note = body.heading(start, index - 1).title
            yield PrintedHeading(f"{number[1]} {note.rstrip('.')}", start, index, number.end())
        start = None


def _family(title: str) -> Family:
    if _INDEX.fullmatch(letters(title)):
        return "front"
    return "appendix" if is_schedule(title) or appendix_label(title) else "other"


def _rank(body: Body, heading: PrintedHeading) -> float:
    """Larger type first; at one size, capitals and centred titles come before others."""
    line = body.lines[heading.start]
    if line.aside:
        return 0
    return (
        -round(line.size * 2) / 2
        - (body.is_centred(heading.start) + _is_in_capitals(heading.title)) / 10
        - line.style.bold / 20
    )


def _is_in_capitals(title: str) -> bool:
    """An abbreviation, or one inside a Korean title, is in capitals at any level."""
    return title.isupper() and title.isascii() and sum(map(str.isalpha, title)) > LONGEST_ABBREVIATION
