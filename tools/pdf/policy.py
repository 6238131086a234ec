"""The headings of a document that is written in articles: its contracts, divisions, articles and appendices.

Articles are found first. Where their numbers start again a new contract begins, and its title is looked for above.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tools.pdf.articles import Article, find_articles
from tools.pdf.headings import STANDS_OUT, Body, Heading, Rank, is_sentence, without_overlaps
from tools.pdf.numbering import DIVISIONS, division_unit, family_of, letters, part_family
from tools.pdf.titles import find_divisions, find_titles, statute_stretches, title_above

FEWEST_ARTICLES = 2
_CLAUSE = re.compile(r"(\d{1,2})\s?\.\s*(?!\d)(\([^()]*(?:\([^()]*\)[^()]*)*\))?")


def policy_headings(body: Body, listed: Sequence[Heading]) -> list[Heading]:
    """Nothing, if the document is not written in articles."""
    entries = {heading.start: heading for heading in listed}
    titles = find_titles(body, entries)
    divisions = find_divisions(body, entries)
    starts = sorted(heading.start for heading in (*titles, *divisions))
    statutes = statute_stretches(body, titles)
    articles = find_articles(body, entries, starts, statutes)
    if len(articles) < FEWEST_ARTICLES and not any(title.family in ("main", "rider") for title in titles):
        return []
    headings = [article.heading for article in articles]
    for previous, article in pairwise([None, *articles, None]):
        gap = range(previous.heading.last + 1 if previous else 0, article.heading.start if article else len(body.lines))
        in_statute = any(gap.stop in stretch for stretch in statutes)
        inside = _within(divisions, gap), _within(titles, gap)
        if previous and article and _runs_on(previous, article, in_statute, inside[1]):
            headings += _inside_contract(body, gap, *inside)
        else:
            headings += _between_contracts(body, gap, *inside, opens=article is not None, in_statute=in_statute)
    headings = without_overlaps(headings)
    headings = without_overlaps([*headings, *_numbered_clauses(body, headings)])
    for heading in headings:
        heading.entry = next((entries[i].entry for i in range(heading.start, heading.last + 1) if i in entries), None)
    _name_families(headings)
    return headings if sum(heading.rank == Rank.ARTICLE for heading in headings) >= FEWEST_ARTICLES or articles else []


def _within(headings: Sequence[Heading], lines: range) -> list[Heading]:
    first, stop = (bisect_left(headings, line, key=lambda heading: heading.start) for line in (lines.start, lines.stop))
    return [heading for heading in headings[first:stop] if heading.last < lines.stop]


def _runs_on(previous: Article, article: Article, in_statute: bool, titles: list[Heading]) -> bool:
    """Both articles are of one contract."""
    if in_statute:
        rises = (article.number.number, article.number.branch) > (previous.number.number, previous.number.branch)
        return rises and not any(title.family == "statute" for title in titles)
    if any(title.family in ("rider", "addendum") and title.last + 1 == article.heading.start for title in titles):
        return article.follows(previous) and not any(title.entry or title.family == "addendum" for title in titles)
    if article.follows(previous):
        return True
    return not article.is_first and not any(title.entry and title.family != "other" for title in titles)


def _inside_contract(body: Body, gap: range, divisions: list[Heading], titles: list[Heading]) -> list[Heading]:
    """Divisions, and topics that stand right above an article. A table in mid-contract is part of its article."""
    topics = [
        replace(title, rank=Rank.TOPIC, family="other")
        for title in titles
        if title.entry and (title.last + 1 == gap.stop or title.family == "other")
    ]
    return [*divisions, *topics]


def _between_contracts(
    body: Body, gap: range, divisions: list[Heading], titles: list[Heading], *, opens: bool, in_statute: bool
) -> list[Heading]:
    own = title_above(body, gap, divisions, titles, in_statute=in_statute) if opens else None
    headings = without_overlaps([*filter(None, [own]), *divisions, *titles])
    if own:
        own.opens_scope = True
    for heading, following in pairwise([*headings, None]):
        unit = division_unit(heading.title)
        if own and heading.start > own.start:
            if not unit:
                heading.rank = Rank.TOPIC
        elif heading is own:
            if heading.family in ("main", "rider"):
                heading.rank = Rank.CONTRACT
        elif unit and heading.family == "rider" and not _heads_others(heading, following):
            heading.rank = Rank.CONTRACT
        elif unit and (heading.family != "other" or (own and own.rank == Rank.CONTRACT)):
            heading.rank = Rank.GROUP + min(DIVISIONS.index(unit), 2)
        elif not unit:
            _rank_title(heading, following)
    return [heading for heading in headings if heading.rank != Rank.TOPIC or heading.entry]


def _heads_others(heading: Heading, following: Heading | None) -> bool:
    return following is not None and following.start <= heading.last + 1


def _rank_title(heading: Heading, following: Heading | None) -> None:
    """For a title with no articles of its own."""
    if family := part_family(heading.title):
        bare = family != "rider" or letters(heading.title).startswith(("특별약관", "특약"))
        heading.rank, heading.family = Rank.PART if bare else Rank.GROUP, family
    elif following and _heads_others(heading, following) and following.family == "rider" and heading.family != "main":
        if heading.family in ("rider", "other"):
            heading.rank, heading.family = Rank.GROUP, "rider"


def _numbered_clauses(body: Body, headings: list[Heading]) -> Iterator[Heading]:
    """Some contracts number their articles 1., 2., 3. and not 제1조."""
    for position, contract in enumerate(headings):
        if contract.family not in ("main", "rider") or contract.rank > Rank.CONTRACT:
            continue
        end = next((h for h in headings[position + 1 :] if not Rank.CONTRACT < h.rank < Rank.ARTICLE), None)
        if end and end.rank == Rank.ARTICLE:
            continue
        clauses: list[Heading] = []
        for index in range(contract.last + 1, end.start if end else len(body.lines)):
            line = body.lines[index]
            match = _CLAUSE.match(line.text)
            if not match or int(match[1]) != len(clauses) + 1 or line.cells or line.tabular:
                continue
            split = match.end() if match[2] else line.lead
            alike = not clauses or line.style == body.lines[clauses[0].start].style
            if alike and (match[2] or body.prominence(index) >= STANDS_OUT) and not is_sentence(line.text[:split]):
                clauses.append(replace(body.heading(index, index, split), rank=Rank.ARTICLE))
        if len(clauses) >= FEWEST_ARTICLES:
            contract.rank, contract.opens_scope = Rank.CONTRACT, True
            yield from clauses


def _name_families(headings: list[Heading]) -> None:
    """The first contract is the main one unless its name says otherwise; later ones are riders."""
    first = True
    for heading in headings:
        if heading.rank == Rank.CONTRACT and heading.opens_scope:
            if heading.family == "other" or (heading.family == "main" and not first and "보통" not in heading.title):
                named = family_of(heading.title) == "main" and part_family(heading.title) == "main"
                heading.family = "main" if first or named else "rider"
            first &= heading.family not in ("main", "rider")
        elif heading.rank == Rank.CONTRACT and heading.family == "rider":
            heading.opens_scope = True
