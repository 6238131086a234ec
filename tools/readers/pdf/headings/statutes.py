"""Tells the law that a policy reprints from the policy's own terms."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from tools.domain.contracts import part_family
from tools.domain.voice import Voice, voice_of
from tools.readers.pdf.headings.body import STANDS_OUT, Body, PrintedHeading
from tools.text.numbering.grammar import ARTICLE
from tools.text.numbering.headings import appendix_label, article_number

FIRST_SENTENCE_LINES = 10
FEWEST_UNTITLED = 4  # articles that make a collection of statutes where no title announces one
FEWEST_BOXED = 10


def voice_under(body: Body, heading: PrintedHeading) -> Voice:
    text = body.lines[heading.last].text[heading.split :]
    for line in body.lines[heading.last + 1 : heading.last + FIRST_SENTENCE_LINES]:
        if voice_of(text) != "unknown":
            break
        if article_number(line.text) and text.endswith("."):
            break
        text += line.text
    return voice_of(text)


def in_statutes(
    body: Body, articles: Sequence[PrintedHeading], voices: Sequence[Voice], titles: Sequence[PrintedHeading]
) -> list[bool]:
    """For each article, whether it is in a collection of statutes. Law quoted in mid-contract is not."""
    position = {id(article): index for index, article in enumerate(articles)}
    polite = [index for index, voice in enumerate(voices) if voice == "polite"]
    flags = [False] * len(articles)
    inside = False
    announcement = None
    parted = False  # an appendix or a law's name has come since the last article
    reached = 0  # the number of the contract's latest article
    for mark in sorted([*titles, *articles], key=lambda heading: heading.start):
        index = position.get(id(mark))
        if index is None:
            parted |= mark.family == "statute" or bool(appendix_label(mark.title))
            if announces_statutes(body, mark):
                announcement = mark
            elif mark.family in ("main", "rider") and (mark.entry or not polite):
                inside, announcement = False, None
            continue
        later = bisect_left(polite, index)
        resumes = polite[later] if later < len(polite) else len(articles)
        # After a mere quotation the contract's own numbering goes on.
        is_quotation = resumes < len(articles) and 0 <= _number(articles[resumes]) - reached <= 2 and reached > 0
        is_quotation = is_quotation and _number(articles[resumes]) > 1
        least = FEWEST_BOXED if body.lines[mark.start].boxed else FEWEST_UNTITLED
        is_long = bool(polite) and voices[index] == "plain" and resumes - index >= least
        # Law whose number happens to run on from the contract's would otherwise be its next article.
        runs_on_by_chance = parted and voices[index] == "plain" and 0 < reached == _number(mark) - 1
        is_law = is_long or (runs_on_by_chance and not body.lines[mark.start].boxed)
        if voices[index] == "polite" and _number(mark) in (1, reached + 1):
            inside = False
        elif announcement and announcement.entry:
            inside = True
        else:
            inside |= bool(announcement or is_law) and not is_quotation
        flags[index], announcement, parted = inside, None, False
        if voices[index] == "polite" and not inside:
            reached = _number(mark)
    # An article too short to have a voice goes with the contract that it opens.
    for index in range(len(articles) - 2, -1, -1):
        flags[index] &= not (voices[index] == "unknown" and _number(articles[index]) == 1 and not flags[index + 1])
    return flags


def reprints_law(body: Body, heading: PrintedHeading) -> bool:
    """Whether the text under the heading opens with an article's number, and speaks as a statute does."""
    opening = body.lines[heading.last + 1 : heading.last + FIRST_SENTENCE_LINES]
    return any(re.search(ARTICLE, line.text) for line in opening) and voice_under(body, heading) == "plain"


def announces_statutes(body: Body, title: PrintedHeading) -> bool:
    if title.family != "statute" or not (part_family(title.title) or "법규" in title.title[:5]):
        return False
    unboxed = body.prominence(title.start) >= STANDS_OUT and not body.lines[title.start].boxed
    at_top = body.opens_page(title.start) and ("인용" in title.title or unboxed or body.is_large(title.start))
    return bool(title.entry) or at_top or (unboxed and "인용" in title.title)


def _number(article: PrintedHeading) -> int:
    number = article_number(article.title)
    return number.number if number else 0
