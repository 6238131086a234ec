"""Finding each entry's heading in the body: exactly where it can, then fuzzily between its neighbours.

Printed page numbers only break ties, since they are offset, start again, and are sometimes wrong. Order does the rest.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from rapidfuzz import fuzz, process

from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.contents.listed_lines import split_page_number
from tools.readers.pdf.headings.articles import article_heading
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, is_sentence
from tools.text.names import letters
from tools.text.numbering.headings import article_number, heading_number, without_list_number

MOST_LINES = 3
MOST_NOTE_LINES = 16
LONG_LINE = 40  # characters; in ordinary type such a line is text
SIMILAR = 80
MOST_PLACES = 60  # tried for one entry
_ENACTMENT_NOTE = re.compile(r"\[시행.*|\(가나다 ?순\)")
_RIDER_WORD = re.compile("무배당|(?<=..)(?:특별약관|특약약관|특약|약관)")


@dataclass(frozen=True, slots=True)
class _Spot:
    start: int
    last: int
    split: int | None
    key: str
    weight: float


def with_ancestors(entries: Sequence[Entry]) -> list[Entry]:
    """An entry for every heading that is named only above others, and none twice in a row."""
    names = [field.name for field in fields(Entry) if field.name != "page"]
    complete: list[Entry] = []
    seen: set[str] = set()
    for entry in entries:
        filled = [name for name in names if getattr(entry, name)]
        for depth, name in enumerate(filled[:-1], 1):
            if getattr(entry, name) not in seen or (complete[-1].path[:1] != entry.path[:1] and name == "kwan"):
                complete.append(replace(entry, **dict.fromkeys(filled[depth:], "")))
        if filled:
            complete.append(entry)
        seen.update(entry.path)
    return complete


def find_entries(body: Body, entries: Sequence[Entry]) -> list[PrintedHeading | None]:
    """One heading for each entry, or None. No two entries get the same."""
    places = list(_places(body)) if entries else []
    by_key = defaultdict(list)
    for place in places:
        by_key[place.key].append(place)
    keys = [title_key(entry.title) for entry in entries]
    options = [_weighed(body, entry, by_key.get(key, [])) for entry, key in zip(entries, keys, strict=True)]
    chosen = _best_in_order(options)
    taken = {place.start for place in chosen if place}
    prominent = [
        place for place in places if place.weight >= STANDS_OUT or article_number(body.lines[place.start].text)
    ]
    for index, key in enumerate(keys):
        if chosen[index] is None:
            between = [place for place in _between(prominent, chosen, index) if place.start not in taken]
            elsewhere = [place for place in options[index] if place.start not in taken and place.weight >= STANDS_OUT]
            found = _similar(key, between) or max(elsewhere, key=lambda place: place.weight, default=None)
            if found:
                chosen[index] = found
                taken.add(found.start)
    return [
        replace(body.heading(place.start, place.last, place.split), entry=entry) if place else None
        for place, entry in zip(chosen, entries, strict=True)
    ]


@lru_cache(maxsize=16_384)
def title_key(title: str) -> str:
    """What two printings of a title share. Contents often leave out its number, or the word 특별약관."""
    return _RIDER_WORD.sub("", letters(without_list_number(_ENACTMENT_NOTE.sub("", title))))


def _places(body: Body) -> Iterator[_Spot]:
    """Every line, run of lines or run-in phrase that could be a heading."""
    lines = body.lines
    for index, line in enumerate(lines):
        plain = line.lead == len(line.text) and line.style == body.style and not article_number(line.text)
        if plain and (
            line.text.endswith("니다.") or (line.margin - line.x1 < line.size and len(line.text) > LONG_LINE)
        ):
            continue
        weight = body.prominence(index) + body.opens_page(index) / 2 - 2 * bool(line.cells)
        if article := article_heading(body, index):
            yield _Spot(index, article.last, article.split, title_key(article.title), weight)
            continue
        if weight < STANDS_OUT and not line.aside and (is_sentence(line.text) or body.is_mid_sentence(index)):
            continue
        yield _Spot(index, index, None, title_key(line.text), weight)
        if weight >= STANDS_OUT and line.lead < len(line.text):
            yield _Spot(index, index, line.lead, title_key(line.text[: line.lead]), weight - 1)
        if weight >= 1 or line.aside:
            for last in range(index + 1, min(len(lines), index + (MOST_NOTE_LINES if line.aside else MOST_LINES))):
                if not _reads_on(body, last):
                    break
                text = " ".join(part.text for part in lines[index : last + 1])
                yield _Spot(index, last, None, title_key(text), max(weight, STANDS_OUT * line.aside))


def _reads_on(body: Body, index: int) -> bool:
    above, line = body.lines[index - 1], body.lines[index]
    if above.aside or line.aside:
        return above.aside == line.aside
    return above.page == line.page and body.prominence(index) >= 1 and not article_number(line.text)


def _weighed(body: Body, entry: Entry, places: list[_Spot]) -> list[_Spot]:
    """A cross-reference in a list of pages is the last thing to choose."""
    printed = re.match(r"\d+", entry.page)
    title = letters(entry.title)

    def weight(place: _Spot) -> float:
        line = body.lines[place.start]
        label = body.pages[line.page - 1].label or str(line.page)
        near = bool(printed and label.isdecimal() and abs(int(label) - int(printed[0])) <= 1)
        word_for_word = place.start == place.last and letters(line.text[: place.split]) == title
        listed = place.split is not None and bool(split_page_number(line.text)[1])
        return place.weight + 2 * (label == entry.page) + 3 * near + word_for_word - 4 * listed

    weighed = (replace(place, weight=weight(place)) for place in places)
    return sorted((place for place in weighed if place.weight > -1), key=lambda place: -place.weight)[:MOST_PLACES]


@dataclass(frozen=True, slots=True)
class _Chain:
    total: float
    entry: int
    place: _Spot
    before: "_Chain | None"


def _best_in_order(options: list[list[_Spot]]) -> list[_Spot | None]:
    """The heaviest choice of places that keeps the entries' order."""
    ends: list[int] = []  # of the best chains so far: both the ends and the totals rise
    chains: list[_Chain] = []
    for entry, places in enumerate(options):
        longer = []
        for place in places:
            position = bisect_left(ends, place.start)
            before = chains[position - 1] if position else None
            longer.append(_Chain((before.total if before else 0) + 3 + place.weight, entry, place, before))
        for chain in longer:
            position = bisect_left(ends, chain.place.last)
            rivals = [chains[i] for i in (position - 1, position) if 0 <= i < len(ends) and ends[i] <= chain.place.last]
            if all(rival.total < chain.total for rival in rivals):
                stop = position
                while stop < len(chains) and chains[stop].total <= chain.total:
                    stop += 1
                ends[position:stop], chains[position:stop] = [chain.place.last], [chain]
    chosen: list[_Spot | None] = [None] * len(options)
    link = chains[-1] if chains else None
    while link:
        chosen[link.entry], link = link.place, link.before
    return chosen


def _between(places: list[_Spot], chosen: list[_Spot | None], index: int) -> list[_Spot]:
    before = next((chosen[i] for i in range(index - 1, -1, -1) if chosen[i]), None)
    after = next((chosen[i] for i in range(index + 1, len(chosen)) if chosen[i]), None)
    low = bisect_left(places, before.last + 1, key=lambda place: place.start) if before else 0
    high = bisect_left(places, after.start, key=lambda place: place.start) if after else len(places)
    return places[low:high]


def _similar(key: str, places: list[_Spot]) -> _Spot | None:
    """Numbers must agree: 제7조 is not a misprint of 제8조, however alike their titles."""
    if number := _unit_number(key):
        places = [place for place in places if _unit_number(place.key) == number]
    best = process.extractOne(key, [place.key for place in places], scorer=fuzz.ratio, score_cutoff=SIMILAR)
    return places[best[2]] if best else None


def _unit_number(key: str) -> str:
    """The 제7조 or 제2관 that a key starts with, without any branch."""
    own = heading_number(key)
    return own.number.value.partition("의")[0] + own.number.unit if own and key.startswith("제") else ""
