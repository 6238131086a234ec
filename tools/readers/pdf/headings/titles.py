"""Lines of a policy that may be headings other than articles: names of contracts, 편·장·절·관, appendices, statutes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from tools.document.blocks import DIVISION_RANKS
from tools.domain.back_matter import names_notice, names_table
from tools.domain.contracts import family_of, part_family
from tools.readers.pdf.contents.listed_lines import is_contents_title, split_page_number
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, is_sentence, without_overlaps
from tools.readers.pdf.headings.previews import without_previews
from tools.readers.pdf.paragraphs.wraps import is_full, starts_item
from tools.text.names import letters
from tools.text.numbering.headings import BRACKETS, STATUTE_LABEL, appendix_label, article_number, division_unit

MOST_LINES = 3
LONGEST_DIVISION = 70
LONGEST_PLAIN_TITLE = 40
NEAR = 4  # lines
DIVIDER_LINES = 8
WIDE = 0.6  # of the column
_NAME_WORD = re.compile(
    r"약\s*관|특\s*약|특\s*칙|조\s*항|주\s*계\s*약|[별부첨]\s*[표록칙첨지부]|붙\s*임|법|령|규\s*[칙정]|세\s*칙|고\s*시"
)
_BACK_WORD = re.compile(r"표|급\s?기\s?준|도\s?금\s?액|정\s?보|사\s?례|의\s?사\s?항|색\s?인|rivacy|RIVACY")
_REFERS_ON = re.compile(r"\s*(?:[의에을를은는과와](?:\s|$)|에서|참\s*조|[,.)])|.*참\s*조\W*$")
_CITES_STATUTE = re.compile(r"^[^가-힣]*+[가-힣].*[「｢『]|같은\s?법|에\s?따른\s|^[①-⑳]")
_ENACTMENT_NOTE = re.compile(r"\s{0,8}[\[(]\s*시행\s*\d")


def find_divisions(body: Body, entries: Mapping[int, PrintedHeading]) -> list[PrintedHeading]:
    found = []
    for index, line in enumerate(body.lines):
        unit = division_unit(line.text)
        if not unit or len(line.text) > LONGEST_DIVISION or is_sentence(line.text) or _has_page_number(line.text):
            continue
        stands_out = body.prominence(index) >= STANDS_OUT
        heading = whole_title(body, index) if stands_out else body.heading(index)
        below = body.lines[heading.last + 1 : heading.last + NEAR]
        leads = any(article_number(other.text) or division_unit(other.text) for other in below)
        quoted = line.tabular or (body.is_mid_sentence(index) and not (stands_out and leads))
        if index in entries or ((stands_out or leads) and not quoted):
            family = part_family(heading.title) or family_of(heading.title)
            named = family if family in ("main", "rider") and unit != "관" else "other"
            found.append(replace(heading, rank=DIVISION_RANKS[unit], family=named))
    return without_overlaps(found)


def _has_page_number(text: str) -> bool:
    title, page = split_page_number(text)
    return bool(page) and (len(text) > len(title) + len(page) + 1 or len(page) > 1)


def find_titles(body: Body, entries: Mapping[int, PrintedHeading]) -> list[PrintedHeading]:
    """Divider pages, what is named like a contract or an appendix, what the contents list, and large page titles."""
    listed = [
        replace(heading, family=family_of(heading.title))
        for heading in entries.values()
        if not article_number(heading.title) and not division_unit(heading.title)
    ]
    large = [
        whole_title(body, index)
        for index in range(len(body.lines))
        if body.opens_page(index) and body.is_large(index) and could_be_title(body, index)
    ]
    titles = without_overlaps([*_dividers(body), *_named_titles(body), *listed, *large, *_back_titles(body)])
    for title in titles:
        title.entry = title.entry_among(entries)
    return without_previews(titles)


def _back_titles(body: Body) -> Iterator[PrintedHeading]:
    """Lines that name a table or a notice, and are set apart as titles are."""
    for index, line in enumerate(body.lines):
        if (
            line.text[-1] == "."
            or not _BACK_WORD.search(line.text)
            or not (names_table(line.text) or names_notice(line.text))
        ):
            continue
        set_apart = body.prominence(index) >= STANDS_OUT or body.is_centred(index) or body.opens_page(index)
        is_item = starts_item(line.text) and line.text[0] not in BRACKETS
        if set_apart and could_be_title(body, index) and not (is_item or body.is_mid_sentence(index)):
            yield body.heading(index)


def _dividers(body: Body) -> Iterator[PrintedHeading]:
    """A page that only announces the next part. Its title runs down to the line that names the part."""
    for _, group in groupby(range(len(body.lines)), key=lambda index: body.lines[index].page):
        indexes = list(group)
        lines = body.lines[indexes[0] : indexes[-1] + 1]
        if len(lines) > DIVIDER_LINES or any(article_number(line.text) or line.cells for line in lines):
            continue
        large = [i for i in indexes if body.is_large(i) and could_be_title(body, i)]
        for index in large:
            text = body.lines[index].text
            family = part_family(text) or family_of(text)
            if family in ("main", "rider") or part_family(text):
                first = index if body.pages[lines[0].page - 1].by_ocr else large[0]  # OCR misreads display type
                title = " ".join(body.heading(line).title for line in range(first, index + 1))
                yield PrintedHeading(title, large[0], index, len(text), family=family, is_divider=True)
                break


def could_be_title(body: Body, index: int) -> bool:
    text = body.lines[index].text
    return not (
        is_sentence(text)
        or article_number(text)
        or division_unit(text)
        or len(letters(text)) < 2
        or is_contents_title(text)
        or (_has_page_number(text) and not appendix_label(text))
        or _is_in_table(body, index)
    )


def _is_in_table(body: Body, index: int) -> bool:
    """A banner is often drawn as a table with one label at its left."""
    lines = body.lines
    if not lines[index].cells:
        return lines[index].tabular
    first = lines[index].cells[0]
    if _is_appendix_banner(body, index):
        return False
    if (
        index
        and lines[index - 1].cells
        and lines[index - 1].y1 > lines[index].y0 - lines[index].size
        and not body.opens_page(index)
    ):
        return True
    rest = [line for line in lines[index + 1 : index + 6] if not (line.cells and line.cells[0] == first)]
    return bool(rest and rest[0].cells and rest[0].page == lines[index].page)


def _is_appendix_banner(body: Body, index: int) -> bool:
    """Whether the row is a label such as 별표 and its title, where a table of appendices would have a header above."""
    line = body.lines[index]
    stands_first = body.opens_page(index) or not body.lines[index - 1].cells
    return stands_first and bool(appendix_label(line.text)) and body.prominence(index) >= STANDS_OUT


def _named_titles(body: Body) -> Iterator[PrintedHeading]:
    done = -1
    for index, line in enumerate(body.lines):
        if index <= done or not _NAME_WORD.search(line.text) or is_sentence(line.text):
            continue
        heading = _named_title(body, index, done)
        if heading and could_be_title(body, heading.start) and not is_sentence(heading.title):
            heading.family = family_of(heading.title)
            if heading.family == "statute" and _CITES_STATUTE.search(heading.title) and not part_family(heading.title):
                continue
            if heading.family != "other" or part_family(heading.title):
                done = heading.last
                yield heading


def _named_title(body: Body, index: int, floor: int) -> PrintedHeading | None:
    line = body.lines[index]
    if appendix_label(line.text) or STATUTE_LABEL.fullmatch(line.text):
        return _labelled(body, index)
    if note := _ENACTMENT_NOTE.search(line.text, 2):
        return body.heading(index, index, note.start())
    if body.prominence(index) >= STANDS_OUT:
        first = next((cell for cell in line.cells if cell), ())
        name = " ".join(part.text for part in first)
        if name and family_of(line.text) == "other":
            return body.heading(index, index, len(name))
        return whole_title(body, first_line(body, index, floor))
    if body.is_mid_sentence(index) or len(line.text) > LONGEST_PLAIN_TITLE * (1 + body.is_centred(index)):
        return None
    leads = any(article_number(x.text) or division_unit(x.text) for x in body.lines[index + 1 : index + 2])
    return (
        body.heading(index)
        if leads
        or (body.is_centred(index) and family_of(line.text) == "rider")
        or (part_family(line.text) and body.opens_page(index))
        else None
    )


def _labelled(body: Body, index: int) -> PrintedHeading | None:
    """A label such as [별표 1] with its title, which may be on the next line."""
    line = body.lines[index]
    rest = line.text[len(appendix_label(line.text) or line.text) :]
    stands_out = body.prominence(index) >= STANDS_OUT and (line.lead == len(line.text) or body.opens_page(index))
    if _REFERS_ON.match(rest) or (body.is_mid_sentence(index) and not (stands_out or body.opens_page(index))):
        return None
    below = index + 1
    if below == len(body.lines) or body.lines[below].page != line.page:
        return body.heading(index)
    if rest:
        return (
            whole_title(body, index)
            if stands_out
            else None
            if is_full(line, body.lines[below])
            else body.heading(index)
        )
    text = body.lines[below].text
    if not could_be_title(body, below) or appendix_label(text) or body.lines[below].cells:
        return body.heading(index)
    if body.prominence(below) >= STANDS_OUT:
        title = whole_title(body, below)
    elif len(text) < LONGEST_PLAIN_TITLE:
        title = body.heading(below)
    else:
        return body.heading(index)
    return replace(title, start=index, title=f"{line.text} {title.title}")


def _is_complete(title: str) -> bool:
    return title.count("(") <= title.count(")") and (family_of(title) in ("main", "rider") or bool(part_family(title)))


def _starts_anew(text: str) -> bool:
    return bool(article_number(text) or division_unit(text) or appendix_label(text)) or (
        starts_item(text) and not text.startswith(("[", "【", "<"))
    )


def first_line(body: Body, index: int, floor: int) -> int:
    """Of the title that this line is part of, below the line `floor`."""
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
    wide = line.x1 - line.x0 > WIDE * (line.margin - line.left)
    large = body.is_large(index)
    return wide or is_full(line, below) or ((large or body.is_centred(index)) and not _starts_anew(line.text))


def whole_title(body: Body, start: int) -> PrintedHeading:
    last = start
    while last - start < MOST_LINES - 1 and body.is_set_with_next(last):
        below = body.lines[last + 1].text
        if _starts_anew(below) or is_sentence(below) or _ENACTMENT_NOTE.match(below):
            break
        note = below[0] in "([【" and below[-1] in ")]】"
        if not note and (_is_complete(body.heading(start, last).title) or not _wraps_as_title(body, last)):
            break
        last += 1
    return body.heading(start, last)
