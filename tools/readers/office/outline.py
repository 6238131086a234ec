"""Which paragraphs of an office document are headings. Authors use heading styles seldom, and often for looks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tools.document.blocks import Block, Content, Heading, Paragraph
from tools.readers.omissions import Omissions
from tools.readers.pdf.headings.body import is_sentence
from tools.text.numbering.headings import appendix_label, article_number, heading_number, unit_depth
from tools.text.numbering.list_markers import read_marker

LONGEST_HEADING = 100
LONGEST_NUMBERED_HEADING = 60
LEAST_IN_A_SERIES = 3
PLAIN_NUMBER_DEPTH = 9  # under every Part, Chapter and Article


def content_of(name: str, blocks: Sequence[Block], omissions: Omissions) -> Content:
    """Articles are left as paragraphs, styled or not, for tools/structure finds them by their wording."""
    titles = [block.title if isinstance(block, Heading) else getattr(block, "text", "") for block in blocks]
    has_articles = sum(bool(article_number(title)) for title in titles) > 1
    kept = [
        Paragraph(block.title) if isinstance(block, Heading) and not _is_heading(block.title, has_articles) else block
        for block in blocks
    ]
    if not has_articles and sum(isinstance(block, Heading) for block in kept) < LEAST_IN_A_SERIES:
        kept = _with_numbered_headings(kept)
    return Content(name, tuple(kept), warnings=omissions.warnings(name))


def _is_heading(title: str, has_articles: bool) -> bool:
    is_part_of_article = has_articles and (article_number(title) or read_marker(title, []))
    return len(title) <= LONGEST_HEADING and not is_part_of_article and not (has_articles and is_sentence(title))


def _with_numbered_headings(blocks: Sequence[Block]) -> list[Block]:
    """Make headings of the titles that count 1, 2, 3 through the document: `1. 보험종목의 명칭`, `Article 2 Term`."""
    texts = {index: each.text for index, each in enumerate(blocks) if isinstance(each, Paragraph) and not each.in_table}
    counts: defaultdict[int, dict[int, int]] = defaultdict(dict)  # for each depth of unit, the numbers by position
    for index, text in texts.items():
        if (found := heading_number(text)) and found.number.value.isdecimal() and not appendix_label(text):
            depth = unit_depth(text)
            counts[PLAIN_NUMBER_DEPTH if depth is None else depth][index] = int(found.number.value)
    top = 1 + max((block.level or 0 for block in blocks if isinstance(block, Heading)), default=0)
    all_series = filter(None, (_series(counts[depth], texts) for depth in sorted(counts)))
    levels = {index: level for level, series in enumerate(all_series, top) for index in series}
    last = max(levels, default=len(blocks))
    levels |= {index: top for index, text in texts.items() if index > last and appendix_label(text) and _is_title(text)}
    return [
        Heading(texts[index], level=levels[index]) if index in levels else each for index, each in enumerate(blocks)
    ]


def _series(numbers: dict[int, int], texts: dict[int, str]) -> list[int]:
    """The positions of the outermost count. The items of a plain list have nothing between them, and are none."""
    series: list[int] = []
    inner = 0  # how far a list under the last title has counted
    for index, number in numbers.items():
        is_next_item = inner and number == inner + 1 and (index - 1 in numbers or index + 1 in numbers)
        if number == len(series) + 1 and not is_next_item and _is_title(texts[index]):
            series.append(index)
        inner = 0 if series[-1:] == [index] else number
    bare = sum(later - earlier == 1 for earlier, later in pairwise(series))
    return series if len(series) >= LEAST_IN_A_SERIES and 2 * bare < len(series) - 1 else []


def _is_title(text: str) -> bool:
    return len(text) <= LONGEST_NUMBERED_HEADING and not is_sentence(text)
