"""Which lines that start with 제N조 are articles, and not cross-references, quoted statutes or lists."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tools.document.blocks import Rank
from tools.domain.voice import Voice
from tools.readers.pdf.contents.listed_lines import is_finder_title, split_page_number
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, is_sentence
from tools.readers.pdf.headings.statutes import in_statutes, voice_under
from tools.readers.pdf.paragraphs.wraps import starts_item, wraps_into
from tools.text.names import letters
from tools.text.numbering.grammar import ArticleNumber
from tools.text.numbering.headings import (
    BRACKETS,
    CITES_ON,
    REPEALED,
    article_number,
    article_number_end,
    bracket_end,
    division_unit,
)

MOST_TITLE_LINES = 3
LONGEST_BARE_TITLE = 60
TITLE_REACH = 8  # lines from a contract's title to its first article
LOOK_BACK = 40  # candidates
SMALL_GAP = 3

_FOOTNOTE_MARK = re.compile(r"\d\)\)")


@dataclass(slots=True)
class Article:
    heading: PrintedHeading
    number: ArticleNumber
    voice: Voice = "unknown"
    in_statute: bool = False
    score: float = 0

    @property
    def is_first(self) -> bool:
        return self.number.is_first

    def follows(self, other: "Article") -> bool:
        return self.number.follows(other.number)


def article_heading(body: Body, index: int) -> PrintedHeading | None:
    """The number and title that start this line, if they are written as a heading's are."""
    line = body.lines[index]
    end = article_number_end(line.text)
    if not end:
        return None
    rest = line.text[end:]
    found = _bracketed(body, index, end) if rest[:1] in BRACKETS else _bare(body, index, end)
    if found:
        found.rank = Rank.ARTICLE
    return found


def _bracketed(body: Body, index: int, opening: int) -> PrintedHeading | None:
    text = ""
    for last, line in enumerate(body.lines[index : index + MOST_TITLE_LINES], index):
        if last > index and (article_number(line.text) or starts_item(line.text)):
            break
        end = bracket_end(text + line.text, opening)
        if end is not None:
            split = end - len(text)
            split += bool(_FOOTNOTE_MARK.match(line.text, max(0, split - 2)))
            stands_out = line.lead == split < len(line.text) and body.prominence(index) >= STANDS_OUT
            referring = CITES_ON.match(line.text, split) and not (stands_out and line.text[split] in " 이")
            return None if referring else body.heading(index, last, split)
        text += line.text
    # The closing bracket is missing or is the wrong one.
    first = body.lines[index]
    return body.heading(index, index, first.lead) if body.prominence(index) >= STANDS_OUT else None


def _bare(body: Body, index: int, start: int) -> PrintedHeading | None:
    line = body.lines[index]
    rest = line.text[start:]
    if not rest:
        below = body.lines[index + 1].text if index + 1 < len(body.lines) else ""
        titled = below[:1] in BRACKETS and bracket_end(below, 0)
        return body.heading(index, index + 1, titled) if titled else body.heading(index)
    if REPEALED.match(letters(rest)):
        return body.heading(index)
    if CITES_ON.match(rest) and not re.match(r"[이가]\s", rest):
        return None
    if start < line.lead < len(line.text) and body.prominence(index) >= STANDS_OUT:
        return body.heading(index, index, line.lead)
    if starts_item(rest) or is_sentence(rest) or len(rest) > LONGEST_BARE_TITLE or line.lead <= start:
        return body.heading(index, index, start) if len(rest) > LONGEST_BARE_TITLE / 2 else body.heading(index)
    wraps = body.prominence(index) >= STANDS_OUT and body.is_set_with_next(index)
    return body.heading(index, index + (wraps and wraps_into(line, body.lines[index + 1])))


def find_articles(
    body: Body, listed: Collection[int], titles: Sequence[PrintedHeading], divisions: Sequence[PrintedHeading]
) -> list[Article]:
    """The run of candidates that best fits both their looks and their numbers.

    `listed` are the lines that the contents point to. Numbers may start again after any of the other headings.
    """
    candidates = [
        Article(heading, number, voice_under(body, heading))
        for index, line in enumerate(body.lines)
        if (number := article_number(line.text)) and (heading := article_heading(body, index))
    ]
    flags = in_statutes(body, [c.heading for c in candidates], [c.voice for c in candidates], titles)
    for candidate, flag in zip(candidates, flags, strict=True):
        candidate.in_statute = flag
    _score(body, candidates, listed)
    return _without_summary(_best_run(candidates, sorted(heading.start for heading in (*titles, *divisions))))


def _without_summary(articles: list[Article]) -> list[Article]:
    """A guide at the front picks out a few articles by their headings. An excerpt has them all in a row."""
    first = next((index for index, article in enumerate(articles) if article.is_first and not article.in_statute), 0)
    before = [article for article in articles[:first] if not article.in_statute]
    if sum(article.follows(previous) for previous, article in pairwise(before)) > len(before) / 2:
        return articles
    return [article for article in articles[:first] if article.in_statute] + articles[first:]


def _best_run(candidates: list[Article], titles: list[int]) -> list[Article]:
    best: list[tuple[float, int]] = []  # for each candidate: the total of the best run that ends in it, and its link
    leader = -1
    for index, article in enumerate(candidates):
        start = article.heading.start
        position = bisect_left(titles, start)
        title = titles[position - 1] if position else -TITLE_REACH
        links = [(3.0 if article.is_first or article.in_statute else -4.0, -1)]
        for earlier in {leader, *range(max(0, index - LOOK_BACK), index)} - {-1}:
            previous = candidates[earlier]
            if previous.heading.last < start:
                titled = title > previous.heading.start and (start - title <= TITLE_REACH or article.is_first)
                links.append((best[earlier][0] + _step(previous, article, titled), earlier))
        total, link = max(links)
        best.append((total + article.score, link))
        if leader < 0 or best[-1][0] > best[leader][0]:
            leader = index
    chosen: list[Article] = []
    while leader >= 0 and (chosen or best[leader][0] > 0):
        chosen.append(candidates[leader])
        leader = best[leader][1]
    return chosen[::-1]


def _step(previous: Article, article: Article, titled: bool) -> float:
    if article.follows(previous):
        return 3
    ahead = article.number.number - previous.number.number
    if article.in_statute:
        return 1 if titled or (ahead, article.number.branch - previous.number.branch) > (0, 0) else -2
    if article.is_first:
        return 3 if titled else -3
    return -1 if 0 <= ahead <= SMALL_GAP else -3 if titled else -6


def _score(body: Body, candidates: list[Article], listed: Collection[int]) -> None:
    """How much each looks and sounds like a heading, and like this document's other articles."""
    terms = [body.lines[c.heading.start] for c in candidates if not c.in_statute]
    looks = Counter(
        body.lines[c.heading.start].style[1:3]
        for c in candidates
        if not c.in_statute and body.prominence(c.heading.start) >= STANDS_OUT
    )
    usually_stand_out = looks.total() > len(terms) / 3
    usually_boxed = sum(line.boxed for line in terms) > len(terms) / 2
    usually_in_tables = sum(line.tabular or bool(line.cells) for line in terms) > len(terms) / 2
    usually_polite = sum(c.voice == "polite" for c in candidates) > len(terms) / 2
    for article in candidates:
        heading = article.heading
        line = body.lines[heading.start]
        prominence = body.prominence(heading.start)
        stands_out = prominence >= STANDS_OUT
        titled = heading.title[-1] in BRACKETS.values() or REPEALED.search(heading.title)
        score = 2.0 if titled else 0.0 if stands_out or not article.in_statute else -4.0
        score += 3 * stands_out + 4 * (heading.start in listed)
        score -= (2 if stands_out else 5) * body.is_mid_sentence(heading.start)
        score -= 9 * _has_no_text(body, heading) + 20 * _has_page_number(body, heading)
        if not article.in_statute:
            score -= 9 * is_finder_title(body.pages[line.page - 1].lines[0].text)
            foreign = usually_polite and article.voice == "plain"
            quoted = (line.boxed and not usually_boxed) or (
                (line.tabular or bool(line.cells)) and not usually_in_tables
            )
            score += 5 * (stands_out and not (quoted or foreign) and looks[line.style[1:3]] > looks.total() / 10)
            score -= 4 * quoted + 2 * foreign + 3 * (usually_stand_out and not prominence)
        article.score = score


def _has_page_number(body: Body, heading: PrintedHeading) -> bool:
    if rest := body.lines[heading.last].text[heading.split :].strip():
        title, page = split_page_number(rest)
        return bool(page) and not title
    title, page = split_page_number(heading.title)
    return bool(page) and heading.title[-1].isdigit() and not REPEALED.search(title)


def _has_no_text(body: Body, heading: PrintedHeading) -> bool:
    """Another heading follows at once, as in a list."""
    if body.lines[heading.last].text[heading.split :].strip() or REPEALED.search(heading.title):
        return False
    below = heading.last + 1
    return below == len(body.lines) or bool(division_unit(body.lines[below].text) or article_heading(body, below))
