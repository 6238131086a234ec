"""Running headers, footers and stamps: what pages repeat in the same place. They also give the page labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from tools.readers.pdf.page.side_tabs import side_tabs
from tools.readers.pdf.page.watermarks import is_faint
from tools.readers.pdf.pages import Line, LineGroup, RawPage, Rect, lines_of

NEARBY = (-2, -1, 1, 2)  # pages; a header may be on every other one
SAME_PLACE = 3.0  # points
EDGE_ROWS = 4
REPEATING_BAND = 0.6
HEADED_PAGES = 0.25
HEADING_SIZE = 1.15  # times the usual size
NUMBERED_MARGIN = 0.16  # of the page's height
FIXED_SHARE = 0.6  # of the pages
SMALL_PRINT = 0.9  # times the usual size
FOOT = 0.08  # of the page's height
PICTURE_REPEATS = 4

_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBERS = re.compile(rf"\d+|\b{_ROMAN}\b|[ⅰ-ⅻ]+")
_BARE_LABEL = re.compile(
    rf"[-–—(\[\s]*(?:[Pp]age\s*|p\.\s*)?((?:\w{{1,6}}\s?-\s?)??\d{{1,4}}|{_ROMAN}|[ⅰ-ⅻ]+)(?:\s*(?:/|of)\s*\d+)?[-–—)\]\s]*"
)
_LABELLED = re.compile(r"\W\s*(?:별\s*표|부\s*표|붙\s*임|법\s*규)\s*\d")
_ARTICLE = re.compile(r"제\s*\d+\s*조|[①-⑳]")


def strip_furniture(raw_pages: Sequence[RawPage]) -> None:
    """Remove it from the pages, and set their labels."""
    lines = [[line for line in lines_of(raw_page.items) if len(line.cells) < 4] for raw_page in raw_pages]
    repeated = _repeated(lines)
    sizes = Counter(round(line.size) for page in lines for line in page)
    usual_size = max(sizes, key=sizes.__getitem__, default=0)
    fixed = _fixed_lines(lines, repeated)
    in_bands = _in_running_bands(lines, repeated, usual_size) | _notices(fixed, raw_pages, usual_size)
    tabs = {id(line) for line in side_tabs(raw_pages, lines, repeated) if not _BARE_LABEL.fullmatch(line.text)}
    tabs |= _stamps(fixed, lines, usual_size)
    running = [_peel(raw_page, in_bands, tabs) for raw_page in raw_pages]
    _label(raw_pages, running)
    for raw_page, found in zip(raw_pages, running, strict=True):
        raw_page.running = [line.text for line in found]
        _remove(raw_page, tabs | set(map(id, found)) if found else tabs)
    _drop_repeated_pictures(raw_pages)


def _repeated(pages: list[list[Line]]) -> set[int]:
    """The ids of the lines that a nearby page has at the same height, numbers aside."""
    heights: list[dict[str, list[float]]] = []
    pattern_of = cache(lambda text: _NUMBERS.sub("#", text).replace(" ", ""))  # riders repeat many lines
    patterns = [[pattern_of(line.text) for line in lines] for lines in pages]
    for lines, texts in zip(pages, patterns, strict=True):
        heights.append(defaultdict(list))
        for line, pattern in zip(lines, texts, strict=True):
            heights[-1][pattern].append(line.y1)
    repeated = set()
    for index, lines in enumerate(pages):
        nearby = [heights[index + step] for step in NEARBY if 0 <= index + step < len(pages)]
        for line, pattern in zip(lines, patterns[index], strict=True):
            for other in nearby:
                if pattern in other and any(abs(y - line.y1) < SAME_PLACE for y in other[pattern]):
                    repeated.add(id(line))
    return repeated


def _band(line: Line) -> tuple[int, int]:
    return round(line.y1 / SAME_PLACE), round(line.size)


def _in_running_bands(pages: list[list[Line]], repeated: set[int], usual_size: int) -> set[int]:
    """Lines at a height where most lines repeat. Riders repeat clauses too, but at heights shared with other text."""
    band_of = {id(line): _band(line) for lines in pages for line in lines}
    total = Counter(band_of.values())
    again = Counter(
        band_of[id(line)] for lines in pages for line in lines if id(line) in repeated and not _reads_as_body(line)
    )

    def around(counts: Counter[tuple[int, int]], band: tuple[int, int]) -> int:
        return sum(counts[band[0] + step, band[1]] for step in (-1, 0, 1))

    least = 2 if len(pages) < 8 else 3
    bands = {band for band in total if around(again, band) >= max(least, REPEATING_BAND * around(total, band))}
    # Where nearly every page has a header, so does the one page of a short chapter, though nothing repeats it.
    everywhere = {band for band in bands if around(again, band) >= HEADED_PAGES * len(pages)}
    large = HEADING_SIZE * usual_size
    found = set()
    for index, lines in enumerate(pages):
        for line in lines:
            if band_of[id(line)] not in (bands if id(line) in repeated else everywhere) or _reads_as_body(line):
                continue
            # A title that the next pages repeat is a heading the first time.
            is_title = (line.size > large and not _BARE_LABEL.fullmatch(line.text)) or _LABELLED.match(line.text)
            if not is_title or any(x.text == line.text for page in pages[max(0, index - 2) : index] for x in page):
                found.add(id(line))
    return found


def _reads_as_body(line: Line) -> bool:
    return bool(_ARTICLE.match(line.text)) or (line.text.endswith("니다.") and "페이지" not in line.text)


def _peel(raw_page: RawPage, in_bands: set[int], tabs: set[int]) -> list[Line]:
    """From the top and from the bottom, up to the first line of the body."""
    lines = sorted((line for line in lines_of(raw_page.items) if id(line) not in tabs), key=lambda line: line.y1)
    found: list[Line] = []
    for inwards in (lines[::-1], lines):
        rows, stopped_at = 0, None
        for before, line in pairwise([None, *inwards]):
            assert line
            rows += before is None or abs(line.y1 - before.y1) > line.size / 2
            if rows > (stopped_at or EDGE_ROWS):
                break
            at_edge = rows == 1 and not NUMBERED_MARGIN < line.middle / raw_page.height < 1 - NUMBERED_MARGIN
            numbered = at_edge and _BARE_LABEL.fullmatch(line.text) and _is_alone(line, inwards)
            if (id(line) in in_bands and not _in_table(line, lines)) or numbered:
                found.append(line)
            else:
                stopped_at = rows
    return found


def _is_alone(line: Line, inwards: list[Line]) -> bool:
    return all(other is line or abs(other.y1 - line.y1) > line.size for other in inwards[:3])


def _in_table(line: Line, lines: list[Line]) -> bool:
    """A table's header repeats on each of its pages, with the table right under it."""
    return bool(line.cells) and any(
        other is not line
        and bool(other.cells or other.tabular)
        and max(other.y0 - line.y1, line.y0 - other.y1) < 4 * line.size
        for other in lines
    )


def _fixed_lines(pages: list[list[Line]], repeated: set[int]) -> list[list[Line]]:
    """For each text that most pages have in the very same place, its lines."""
    places = defaultdict(list)
    for line in (line for lines in pages for line in lines if id(line) in repeated and not line.cells):
        places[line.text, round(line.x0 / SAME_PLACE), round(line.y1 / SAME_PLACE)].append(line)
    least = max(2, FIXED_SHARE * len(pages) / 2)  # it may be on every other page
    return [lines for lines in places.values() if len(lines) >= least and not _ARTICLE.match(lines[0].text)]


def _notices(fixed: list[list[Line]], raw_pages: Sequence[RawPage], usual_size: int) -> set[int]:
    """The ids of fixed sentences in small print or at the very edge. Others may be a clause that riders repeat."""
    return {
        id(line)
        for lines in fixed
        for line in lines
        if line.size < SMALL_PRINT * usual_size or not FOOT < line.middle / raw_pages[line.page - 1].height < 1 - FOOT
    }


def _stamps(fixed: list[list[Line]], pages: list[list[Line]], usual_size: int) -> set[int]:
    """The ids of fixed lines, anywhere on the page, that are faint, sideways, or printed over the text of some page."""

    def overprints(line: Line) -> bool:
        return any(
            other is not line
            and line.y0 < other.middle < line.y1
            and min(line.x1, other.x1) - max(line.x0, other.x0) > other.size
            for other in pages[line.page - 1]
        )

    def is_stamp(lines: list[Line]) -> bool:
        line = lines[0]
        if line.boxed or line.tabular:
            return False
        sideways = len(line.text) > 2 and line.y1 - line.y0 > 2 * (line.x1 - line.x0)
        larger = line.size > HEADING_SIZE * usual_size
        return sideways or is_faint(line.style.color) or (larger and any(map(overprints, lines)))

    return {id(line) for lines in fixed if is_stamp(lines) for line in lines}


def _label(raw_pages: Sequence[RawPage], running: list[list[Line]]) -> None:
    """A number that stands alone, or else the one in a header or footer that goes up with the pages."""
    numbers = [
        [int(digits) for line in lines for digits in re.findall(r"(?<!\d)\d{1,4}(?!\d)", line.text)]
        for lines in running
    ]
    for index, (raw_page, lines) in enumerate(zip(raw_pages, running, strict=True)):
        counting = [
            number
            for number in numbers[index]
            for step in NEARBY
            if 0 <= index + step < len(raw_pages) and number + step in numbers[index + step]
        ]
        bare = [
            match[1].replace(" ", "")
            for line in sorted(lines, key=lambda line: line.x0)
            if (match := _BARE_LABEL.fullmatch(line.text))
        ]
        agreed = [label for label in bare if any(label.endswith(str(number)) for number in counting)]
        raw_page.label = next(iter([*agreed, *map(str, counting), *bare]), None)


def _remove(raw_page: RawPage, unwanted: set[int]) -> None:
    for item in raw_page.items:
        if isinstance(item, LineGroup):
            item.lines = [line for line in item.lines if id(line) not in unwanted]
    raw_page.items = [
        item for item in raw_page.items if (item.lines if isinstance(item, LineGroup) else id(item) not in unwanted)
    ]


def _drop_repeated_pictures(raw_pages: Iterable[RawPage]) -> None:
    """Logos and page frames."""

    def place(picture: Rect) -> tuple[int, ...]:
        return tuple(round(edge / SAME_PLACE) for edge in picture)

    counts = Counter(place(picture) for raw_page in raw_pages for picture in raw_page.pictures)
    for raw_page in raw_pages:
        raw_page.pictures = [picture for picture in raw_page.pictures if counts[place(picture)] < PICTURE_REPEATS]
