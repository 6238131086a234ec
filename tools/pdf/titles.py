"""The headings of a policy that are not articles: names of contracts, 편·장·절·관, appendices and statutes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tools.pdf.headings import MUCH_LARGER, STANDS_OUT, Body, Heading, Rank, is_sentence, without_overlaps
from tools.pdf.listing import is_contents_title, split_page_number
from tools.pdf.numbering import (
    DIVISIONS,
    appendix_label,
    article_number,
    division_unit,
    family_of,
    letters,
    part_family,
)
from tools.pdf.wraps import is_full, starts_item

MOST_LINES = 3
LONGEST_DIVISION = 70
NEAR = 4  # lines
TITLE_SEARCH = 60  # lines above a first article
_NAME_WORD = re.compile(
    r"약\s*관|특\s*약|특\s*칙|조\s*항|주\s*계\s*약|[별부]\s*[표록칙첨지]|붙\s*임|법|령|규\s*[칙정]|세\s*칙|고\s*시"
)
_REFERS_ON = re.compile(r"\s*(?:[의에을를은는과와](?:\s|$)|에서|참\s*조|[,.)])|.*참\s*조\W*$")


def find_divisions(body: Body, entries: Mapping[int, Heading]) -> list[Heading]:
    found = []
    for index, line in enumerate(body.lines):
        unit = division_unit(line.text)
        if not unit or len(line.text) > LONGEST_DIVISION or is_sentence(line.text) or _has_page_number(line.text):
            continue
        stands_out = body.prominence(index) >= STANDS_OUT
        heading = _whole_title(body, index) if stands_out else body.heading(index)
        below = body.lines[heading.last + 1 : heading.last + NEAR]
        leads = any(article_number(other.text) or division_unit(other.text) for other in below)
        quoted = line.tabular or (body.is_mid_sentence(index) and not (stands_out and leads))
        if index in entries or ((stands_out or leads) and not quoted):
            family = part_family(heading.title) or family_of(heading.title)
            named = family if family in ("main", "rider") and unit != "관" else "other"
            found.append(replace(heading, rank=Rank.PYEON + DIVISIONS.index(unit), family=named))
    return without_overlaps(found)


def _has_page_number(text: str) -> bool:
    title, page = split_page_number(text)
    return bool(page) and (len(text) > len(title) + len(page) + 1 or len(page) > 1)


def find_titles(body: Body, entries: Mapping[int, Heading]) -> list[Heading]:
    """What the contents list, what is named like a contract or an appendix, and large titles that open a page."""
    listed = [
        replace(heading, family=family_of(heading.title))
        for heading in entries.values()
        if not article_number(heading.title) and not division_unit(heading.title)
    ]
    named = list(_named_titles(body))
    for title in named:
        title.entry = next((entries[i].entry for i in range(title.start, title.last + 1) if i in entries), None)
    large = [
        _whole_title(body, index)
        for index, line in enumerate(body.lines)
        if body.opens_page(index) and line.size >= MUCH_LARGER * body.style.size and _could_be_title(body, index)
    ]
    return without_overlaps([*named, *listed, *large])


def _could_be_title(body: Body, index: int) -> bool:
    text = body.lines[index].text
    return not (
        is_sentence(text)
        or article_number(text)
        or division_unit(text)
        or len(letters(text)) < 2
        or is_contents_title(text)
        or _has_page_number(text)
        or _is_in_table(body, index)
    )


def _is_in_table(body: Body, index: int) -> bool:
    """A banner is often drawn as a table of one row."""
    lines = body.lines
    line = lines[index]
    neighbours = lines[max(0, index - 1) : index] + lines[index + 1 : index + 2]
    return line.tabular or bool(line.cells and any(other.cells and other.page == line.page for other in neighbours))


def _named_titles(body: Body) -> Iterator[Heading]:
    done = -1
    for index, line in enumerate(body.lines):
        if index <= done or not _NAME_WORD.search(line.text) or is_sentence(line.text):
            continue
        if appendix_label(line.text):
            heading = _appendix(body, index)
        elif body.prominence(index) >= STANDS_OUT or body.is_centred(index):
            heading = _whole_title(body, _first_line(body, index, done))
        else:
            leads = index + 1 < len(body.lines) and article_number(body.lines[index + 1].text)
            heading = body.heading(index) if leads and not body.is_mid_sentence(index) else None
        if heading and _could_be_title(body, heading.start) and not is_sentence(heading.title):
            heading.family = family_of(heading.title)
            if heading.family != "other" or part_family(heading.title):
                done = heading.last
                yield heading


def _appendix(body: Body, index: int) -> Heading | None:
    line = body.lines[index]
    rest = line.text[len(appendix_label(line.text)) :]
    stands_out = body.prominence(index) >= STANDS_OUT and (line.lead == len(line.text) or body.opens_page(index))
    if _REFERS_ON.match(rest) or (body.is_mid_sentence(index) and not (stands_out or body.opens_page(index))):
        return None
    if rest:
        wraps = index + 1 < len(body.lines) and is_full(line, body.lines[index + 1])
        return _whole_title(body, index) if stands_out else None if wraps else body.heading(index)
    below = index + 1
    if below < len(body.lines) and body.lines[below].page == line.page and _could_be_title(body, below):
        text = body.lines[below].text
        if not appendix_label(text) and not body.lines[below].cells and (body.prominence(below) or len(text) < 30):
            last = _whole_title(body, below).last if body.prominence(below) >= STANDS_OUT else below
            return replace(body.heading(index, last), title=f"{line.text} {body.heading(below, last).title}")
    return body.heading(index)


def _is_complete(title: str) -> bool:
    return title.count("(") <= title.count(")") and (family_of(title) in ("main", "rider") or bool(part_family(title)))


def _starts_anew(text: str) -> bool:
    return bool(article_number(text) or division_unit(text) or appendix_label(text)) or (
        starts_item(text) and not text.startswith(("[", "【", "<"))
    )


def _first_line(body: Body, index: int, floor: int) -> int:
    """Of the title that this line is part of."""
    for _ in range(MOST_LINES - 1):
        above = index - 1
        if above <= floor or not body.is_set_with_next(above) or _starts_anew(body.lines[index].text):
            break
        text = body.lines[above].text
        if is_sentence(text) or _is_complete(text) or not _wraps_as_title(body, above):
            break
        index = above
    return index


def _wraps_as_title(body: Body, index: int) -> bool:
    line, below = body.lines[index], body.lines[index + 1]
    wide = line.x1 - line.x0 > 0.6 * (line.margin - line.left)
    large = line.size >= MUCH_LARGER * body.style.size
    numbered = _starts_anew(line.text)
    return wide or is_full(line, below) or ((large or body.is_centred(index)) and not numbered)


def _whole_title(body: Body, start: int) -> Heading:
    last = start
    while last - start < MOST_LINES - 1 and body.is_set_with_next(last):
        below = body.lines[last + 1].text
        title = body.heading(start, last).title
        if _starts_anew(below) or is_sentence(below):
            break
        note = below[0] in "([【" and below[-1] in ")]】"
        if not note and (_is_complete(title) or not _wraps_as_title(body, last)):
            break
        last += 1
    return body.heading(start, last)


def statute_stretches(body: Body, titles: Sequence[Heading]) -> list[range]:
    """The lines from a title such as 약관에서 인용된 법령 up to the next contract."""
    stretches: list[range] = []
    start = None
    for title in titles:
        line = body.lines[title.start]
        collection = part_family(title.title) == "statute" or (title.family == "statute" and "법규" in title.title[:5])
        clear = (
            title.entry
            or (body.opens_page(title.start) and not line.boxed)
            or line.size > MUCH_LARGER * body.style.size
        )
        if start is None and collection and clear:
            start = title.start
        elif start is not None and title.family in ("main", "rider") and body.prominence(title.start) >= STANDS_OUT:
            stretches.append(range(start, title.start))
            start = None
    return stretches if start is None else [*stretches, range(start, len(body.lines))]


def title_above(
    body: Body, gap: range, divisions: Sequence[Heading], titles: Sequence[Heading], *, in_statute: bool
) -> Heading | None:
    """The heading of the contract whose first article comes right after `gap`."""
    known = {index: h for h in (*titles, *divisions) for index in range(h.start, h.last + 1)}
    best, best_score = None, 1.0
    distance = 0
    for index in reversed(gap[-TITLE_SEARCH:]):
        heading = known.get(index)
        if heading and index != heading.start:
            continue
        if not heading and body.prominence(index) >= 1 and _could_be_title(body, index):
            heading = _whole_title(body, _first_line(body, index, gap.start - 1))
        if heading and heading.last < gap.stop:
            score = _title_score(body, heading, in_statute) - min(distance, 20) / 5
            if score > best_score:
                best, best_score = heading, score
            if heading.family in ("main", "rider", "addendum") or (in_statute and heading.family == "statute"):
                break
        distance += index not in known
    return best


def _title_score(body: Body, heading: Heading, in_statute: bool) -> float:
    wanted = ("statute",) if in_statute else ("main", "rider", "addendum", "appendix")
    unit = division_unit(heading.title)
    if unit and heading.family == "other":  # where numbers start again under a 절, and nothing else is near
        return 0 if unit == "관" else 2 + body.prominence(heading.start) / 2
    if is_sentence(heading.title):
        return 0
    return body.prominence(heading.start) + 6 * (heading.family in wanted) + 3 * bool(heading.entry)
