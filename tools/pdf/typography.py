"""The headings of a document with no 제N조: from its contents, its numbering and the size of its type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tools.pdf.headings import MUCH_LARGER, STANDS_OUT, Body, Heading, is_sentence, without_overlaps
from tools.pdf.listing import is_contents_title
from tools.pdf.numbering import Family, appendix_label, letters
from tools.pdf.wraps import is_full, starts_item

LONGEST_TITLE = 140
MOST_LINES = 4
FEWEST_HEADINGS = 2
HEADING_SIZE = 1.12  # times the size of the text
MOST_HEADINGS = 0.25  # of the lines, in any one style
COVER_TEXT = 400  # characters
LEAD_IN_WORDS = 4
ROOM_ABOVE = 0.25  # ems

UNITS = {"편": 0, "part": 0, "book": 0, "title": 0, "schedule": 0, "appendix": 0, "annex": 0, "annexure": 0}
UNITS |= {"장": 1, "chapter": 1, "절": 2, "section": 2, "article": 3, "clause": 3}
_UNIT = re.compile(
    r"[\d*\[]*(?:(part|book|title|chapter|section|article|clause|schedule|appendix|annex|annexure)[\s–-]+"
    r"(?:\d+[A-Z]?(?:\.\d+)*|[IVXL]+[A-C]?|[A-Z])(?![\w(])|[A-Z]+(?:ST|ND|RD|TH) (SCHEDULE)\W*$|제\s?\d+\s?([편장절]))",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"[\d*]{0,2}?\[?(\d{1,3}[A-Z]{0,2}(?:\.\d{1,3})+\.?|\d{1,3}-?[A-Z]{0,2}\.)(?!\d)\s*")
_APPENDIX = re.compile(
    r"\W*\d?\W*(?:appendix|annex|annexure|schedule\s+\w{1,4}\b|[a-z]+(?:st|nd|rd|th) schedule)", re.I
)


def styled_headings(body: Body, listed: Sequence[Heading]) -> list[Heading]:
    entries = {heading.start: heading for heading in listed}
    found = _without_stacks(body, [h for h in _candidates(body) if not _is_on_cover(body, h)])
    uses = Counter(body.lines[heading.start].style for heading in found)
    found = [
        heading
        for heading in found
        if uses[body.lines[heading.start].style] <= max(10, MOST_HEADINGS * len(body.lines))
    ]
    certain = [*_margin_titles(body), *(h for h in found if _unit(h.title) is not None)]
    headings = without_overlaps([*certain, *listed, *found])
    for heading in headings:
        heading.entry = heading.entry_among(entries)
        heading.rank = _rank(body, heading)
        heading.family = _family(heading.title)
    _demote_lists(headings)
    # A title that is printed again on the next page does not start anew.
    headings = [h for above, h in pairwise([None, *headings]) if h and not (above and _repeats(body, above, h))]
    return headings if len(headings) >= FEWEST_HEADINGS else []


def _is_on_cover(body: Body, heading: Heading) -> bool:
    cover = body.pages[0]
    return body.lines[heading.start].page == 1 and len(body.pages) > 2 and len(cover.text) < COVER_TEXT


def _repeats(body: Body, above: Heading, heading: Heading) -> bool:
    return body.opens_page(heading.start) and heading.title == above.title and not heading.entry


def _without_stacks(body: Body, found: list[Heading]) -> list[Heading]:
    """Two bold lines set together are one title. More are an address or a list."""
    stacks: list[list[Heading]] = []
    for heading in found:
        above = stacks[-1][-1] if stacks else None
        unnumbered = not (_DECIMAL.match(heading.title) or _UNIT.match(heading.title))
        if above and above.last + 1 == heading.start and unnumbered and body.is_set_with_next(above.last):
            stacks[-1].append(heading)
        else:
            stacks.append([heading])
    return [
        replace(stack[-1], start=stack[0].start, title=" ".join(heading.title for heading in stack))
        for stack in stacks
        if len(stack) <= 2
    ]


def _demote_lists(headings: list[Heading]) -> None:
    """The items 1., 2., 3. between clauses 4.1 and 4.2 belong to clause 4.1."""
    chapter, items = "", list[Heading]()
    for heading in headings:
        number = _DECIMAL.match(heading.title)
        first, _, rest = (number[1] if number else "").partition(".")
        if rest:
            for item in items if first == chapter else ():
                item.rank += 1
            chapter, items = first, []
        elif number:
            items.append(heading)


def _candidates(body: Body) -> Iterator[Heading]:
    index = 0
    while index < len(body.lines):
        heading = _heading_at(body, index)
        if heading and sum(map(str.isalpha, heading.title)) > 1 and not is_contents_title(heading.title):
            yield heading
        index = heading.last + 1 if heading else index + 1


def _heading_at(body: Body, index: int) -> Heading | None:
    line = body.lines[index]
    if line.cells or line.tabular or line.aside or line.size < 0.85 * body.style.size:
        return None
    stands_out = body.prominence(index) >= STANDS_OUT
    large = line.size >= HEADING_SIZE * body.style.size
    if _UNIT.match(line.text) and (stands_out or body.is_centred(index) or line.text.isupper()):
        return _unit_heading(body, index)
    number = _DECIMAL.match(line.text)
    if not stands_out or (not large and body.is_mid_sentence(index) and not number):
        return None
    if line.lead < len(line.text) and not large:
        run_in = number and line.lead > number.end() + 2
        return body.heading(index, index, line.lead) if run_in else None
    if not number and not large and (starts_item(line.text) or line.boxed or not _has_room_above(body, index)):
        return None
    return _whole(body, index, needs_text=not large and not number)


def _has_room_above(body: Body, index: int) -> bool:
    above, line = body.lines[index - 1], body.lines[index]
    return body.opens_page(index) or not -line.size < line.y0 - above.y1 < ROOM_ABOVE * line.size


def _whole(body: Body, index: int, *, needs_text: bool = False) -> Heading | None:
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
    if _DECIMAL.match(below.text) or _UNIT.match(below.text) or starts_item(below.text) or line.lead < len(line.text):
        return False
    return line.size >= MUCH_LARGER * body.style.size or is_full(line, below) or body.is_centred(index)


def _unit_heading(body: Body, index: int) -> Heading | None:
    """`PART III` may have its title on the next line."""
    text = body.lines[index].text
    match = _UNIT.match(text)
    assert match
    below = index + 1
    if not letters(text[match.end() :]) and below < len(body.lines) and not _UNIT.match(body.lines[below].text):
        if (body.prominence(below) or body.lines[below].text.isupper()) and (title := _whole(body, below)):
            return replace(title, title=f"{text} {title.title}", start=index)
    return None if body.is_mid_sentence(index) and body.prominence(index) < 3 else _whole(body, index)


def _margin_titles(body: Body) -> Iterator[Heading]:
    """A statute's note in the margin is the title of the numbered clause beside it."""
    start = None
    for index, line in enumerate(body.lines):
        if line.aside and not line.boxed:
            start = index if start is None else start
            continue
        if start is not None and (number := _DECIMAL.match(line.text)):
            note = body.heading(start, index - 1).title
            yield Heading(f"{number[1]} {note.rstrip('.')}", start, index, number.end())
        start = None


def _unit(title: str) -> int | None:
    match = _UNIT.match(title)
    return UNITS[(match[1] or match[2] or match[3]).lower()] if match else None


def _family(title: str) -> Family:
    return "appendix" if _APPENDIX.match(title) or appendix_label(title) else "other"


def _rank(body: Body, heading: Heading) -> float:
    """Larger type first; at one size, capitals and centred titles come before others."""
    line = body.lines[heading.start]
    if line.aside:
        return 0
    return (
        -round(line.size * 2) / 2
        - (body.is_centred(heading.start) + heading.title.isupper()) / 10
        - line.style.bold / 20
    )


def styled_holds(upper: Heading, lower: Heading) -> bool:
    above, below = _unit(upper.title), _unit(lower.title)
    if above is not None and below is not None:
        return above < below or (upper.family == "appendix" != lower.family and "part" in lower.title[:8].lower())
    one, other = _DECIMAL.match(upper.title), _DECIMAL.match(lower.title)
    if one and other and abs(upper.rank - lower.rank) < 0.5:
        return other[1].startswith(one[1].rstrip(".") + ".") and one[1].rstrip(".") != other[1].rstrip(".")
    if above is not None and (other or lower.rank > upper.rank - 0.5 > lower.rank - 1):
        return True
    if other and not one and above is None and abs(upper.rank - lower.rank) < 0.5:
        return upper.entry is not None
    if one and below is None and abs(upper.rank - lower.rank) < 0.5 and lower.family != "appendix":
        return True
    return upper.rank < lower.rank and (below is None or upper.rank <= lower.rank - 0.5)
