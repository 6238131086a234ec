"""The headings of a document that is written in articles: its contracts, divisions, articles and appendices.

Articles are found first. Where their numbers start again a new contract begins, and its title is looked for above.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tools.document.blocks import Rank
from tools.domain.contracts import part_family, says_main
from tools.readers.pdf.headings.articles import Article, find_articles
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading, is_sentence, without_overlaps
from tools.readers.pdf.headings.contracts import Boundary, own_title, rank_boundaries
from tools.readers.pdf.headings.titles import find_divisions, find_titles
from tools.text.numbering.grammar import ArticleNumber
from tools.text.numbering.headings import division_number

FEWEST_ARTICLES = 2
FEWEST_PAGES = 0.08  # of the document
_CLAUSE = re.compile(r"(\d{1,2})(?:-(\d))?\s?\.\s*(?!\d)(\([^()]*(?:\([^()]*\)[^()]*)*\))?")


@dataclass(frozen=True, slots=True)
class _Gap:
    """The lines between two articles' headings, and the other headings that they may hold."""

    lines: range
    divisions: list[PrintedHeading]
    titles: list[PrintedHeading]


def policy_headings(body: Body, listed: Sequence[PrintedHeading]) -> list[PrintedHeading]:
    """Nothing, if the document is not written in articles."""
    entries = {heading.start: heading for heading in listed}
    titles, divisions = find_titles(body, entries), find_divisions(body, entries)
    articles = find_articles(body, entries, titles, divisions)
    clauses = list(_numbered_clauses(body, titles, articles))
    articles = sorted([*articles, *clauses], key=lambda article: article.heading.start)
    if len(articles) < FEWEST_ARTICLES and not any(title.family in ("main", "rider") for title in titles):
        return []
    if len({body.lines[article.heading.start].page for article in articles}) < FEWEST_PAGES * len(body.pages):
        return []  # a manual that has its terms of use at the back
    inside: list[PrintedHeading] = []
    boundaries: list[Boundary] = []
    for previous, article in pairwise([None, *articles, None] if articles else []):
        lines = range(
            previous.heading.last + 1 if previous else 0, article.heading.start if article else len(body.lines)
        )
        gap = _Gap(lines, _within(divisions, lines), _within(titles, lines))
        if previous and article and _runs_on(previous, article, gap):
            found = _inside_contract(gap, previous, article)
            inside += found
            boundaries[-1].divisions_after.extend(found)
        else:
            candidates = _without_subtitles(body, without_overlaps([*gap.titles, *gap.divisions]))
            in_statute = bool(article and article.in_statute)
            own = own_title(body, lines, candidates, in_statute=in_statute, first=not previous) if article else None
            boundaries.append(Boundary(candidates, own, in_statute, bool(previous and previous.in_statute)))
    headings = without_overlaps(
        [*(article.heading for article in articles), *rank_boundaries(body, boundaries), *inside]
    )
    _mend_misprinted_units(headings)
    _follow_printed_nesting(headings)
    for heading in headings:
        heading.entry = heading.entry_among(entries) or heading.entry
    return headings


def _within(headings: Sequence[PrintedHeading], lines: range) -> list[PrintedHeading]:
    first, stop = (bisect_left(headings, line, key=lambda heading: heading.start) for line in (lines.start, lines.stop))
    return [heading for heading in headings[first:stop] if heading.last < lines.stop]


def _without_subtitles(body: Body, headings: list[PrintedHeading]) -> list[PrintedHeading]:
    """Under its title a divider repeats the product's name, or lists what is to come."""
    pages = {body.lines[heading.start].page for heading in headings if heading.is_divider}
    return [
        heading
        for heading in headings
        if heading.is_divider
        or body.lines[heading.start].page not in pages
        or (heading.family == "rider" and not part_family(heading.title))
    ]


def _runs_on(previous: Article, article: Article, gap: _Gap) -> bool:
    """Both articles are of one contract."""
    if previous.in_statute != article.in_statute:
        return False
    if article.in_statute:
        return not any(title.family in ("statute", "addendum") for title in gap.titles)
    named = [title for title in gap.titles if title.family in ("main", "rider", "addendum")]
    if article.follows(previous):  # a few policies number straight through their riders
        return not any(
            title.last + 1 == gap.lines.stop and (title.entry or title.family == "addendum") for title in named
        )
    if any(title.entry and title.family != "other" for title in gap.titles):
        return False
    return not article.is_first and not any(title.last + 1 == gap.lines.stop for title in named)


def _inside_contract(gap: _Gap, previous: Article, article: Article) -> list[PrintedHeading]:
    """Divisions and listed topics. A table in mid-contract is part of its article."""
    topics = [
        replace(title, rank=Rank.TOPIC, family="other")
        for title in gap.titles
        if (title.entry and (title.last + 1 == gap.lines.stop or title.family == "other"))
        or (title.last + 1 == gap.lines.stop and not article.follows(previous) and not article.in_statute)
    ]
    return [*(replace(division, family="other") for division in gap.divisions), *topics]


def _mend_misprinted_units(headings: Sequence[PrintedHeading]) -> None:
    """제3장 between 제2관 and 제4관 is one of the 관."""
    divisions = [h for h in headings if h.rank > Rank.CONTRACT and division_number(h.title)]
    for before, middle, after in zip(divisions, divisions[1:], divisions[2:], strict=False):
        first, second, third = (division_number(heading.title) for heading in (before, middle, after))
        if before.rank == after.rank and (second, third) == (first + 1, first + 2):
            middle.rank = before.rank


def _follow_printed_nesting(headings: Sequence[PrintedHeading]) -> None:
    """Some contracts put 절 inside 관, the other way round from statutes. 제1절 right under a 관 shows it."""
    ranks: dict[float, float] = {}
    for above, heading in pairwise(headings):
        if heading.rank <= Rank.CONTRACT:
            ranks = {}
        elif division_number(heading.title):
            opens = (
                division_number(above.title) and above.last + 1 == heading.start and division_number(heading.title) == 1
            )
            if opens and above.rank > heading.rank:
                ranks[heading.rank] = above.rank + 0.5
            heading.rank = ranks.get(heading.rank, heading.rank)


def _numbered_clauses(body: Body, titles: Sequence[PrintedHeading], articles: Sequence[Article]) -> Iterator[Article]:
    """Some contracts number their articles 1., 2., 3. and not 제1조."""
    starts = [article.heading.start for article in articles]
    bounds = [t for t in titles if t.entry or (t.family != "other" and body.prominence(t.start) >= STANDS_OUT)]
    bounds = [title for title in bounds if title.family != "other" or not _CLAUSE.match(title.title)]
    for contract, following in pairwise([*bounds, None]):
        assert contract
        stop = following.start if following else len(body.lines)
        if contract.family not in ("main", "rider") or bisect_left(starts, contract.start) != bisect_left(starts, stop):
            continue
        clauses = _clauses(body, range(contract.last + 1, stop))
        if len(clauses) < FEWEST_ARTICLES or not body.opens_with(contract, clauses[0].heading):
            continue
        # A summary under the book's own title is numbered in the same way.
        if contract.family == "rider" or says_main(contract.title) or clauses[0].heading.title.endswith(")"):
            yield from clauses


def _clauses(body: Body, lines: range) -> list[Article]:
    clauses: list[Article] = []
    for index in lines:
        line = body.lines[index]
        match = _CLAUSE.match(line.text)
        if not match or line.cells or line.tabular or not (match[3] or body.prominence(index) >= STANDS_OUT):
            continue
        heading = replace(body.heading(index, index, match.end() if match[3] else line.lead), rank=Rank.ARTICLE)
        clause = Article(heading, ArticleNumber(int(match[1]), int(match[2] or 0)))
        fits = (
            clause.follows(clauses[-1]) and line.style[1:3] == body.lines[clauses[0].heading.start].style[1:3]
            if clauses
            else clause.is_first
        )
        if fits and not is_sentence(heading.title):
            clauses.append(clause)
    return clauses
