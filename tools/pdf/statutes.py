"""Telling the law that a policy reprints from the policy's own terms.

Policies speak politely (합니다) and statutes plainly (한다), which holds whatever the typesetting.
"""

import re
from collections.abc import Sequence
from typing import Literal

from tools.pdf.headings import STANDS_OUT, Body, Heading
from tools.pdf.numbering import article_number, part_family

Voice = Literal["polite", "plain", "unknown"]

FIRST_SENTENCE_LINES = 10
FEWEST_UNTITLED = 4  # articles that make a collection of statutes where no title announces one
_ENDING = re.compile(r"(?<!아)(니)다|[한된있없는본진준같이니른]다\s?[.<]")


def voice_of(body: Body, heading: Heading) -> Voice:
    text = body.lines[heading.last].text[heading.split :]
    for line in body.lines[heading.last + 1 : heading.last + FIRST_SENTENCE_LINES]:
        if _ENDING.search(text):
            break
        if article_number(line.text) and text.endswith("."):
            break
        text += line.text
    ending = _ENDING.search(text)
    return "unknown" if not ending else "polite" if ending[1] else "plain"


def in_statutes(
    body: Body, articles: Sequence[Heading], voices: Sequence[Voice], titles: Sequence[Heading]
) -> list[bool]:
    """For each article, whether it is in a collection of statutes. One quoted in mid-contract is not."""
    marks = sorted([*titles, *articles], key=lambda heading: heading.start)
    position = {id(article): index for index, article in enumerate(articles)}
    polite = voices.count("polite") > 0
    flags = [False] * len(articles)
    inside = False
    for mark in marks:
        index = position.get(id(mark))
        if index is not None:
            inside = (inside and voices[index] != "polite") or (polite and _starts_collection(articles, voices, index))
            flags[index] = inside
        elif announces_statutes(body, mark):
            inside = True
        elif not polite and mark.family in ("main", "rider"):
            inside = False
    # An article too short to have a voice goes with the contract that it opens.
    for index in range(len(articles) - 2, -1, -1):
        flags[index] &= not (voices[index] == "unknown" and _number(articles[index]) == 1 and not flags[index + 1])
    return flags


def announces_statutes(body: Body, title: Heading) -> bool:
    if title.family != "statute" or not (part_family(title.title) or "법규" in title.title[:5]):
        return False
    unboxed = body.prominence(title.start) >= STANDS_OUT and not body.lines[title.start].boxed
    return bool(title.entry) or body.opens_page(title.start) or (unboxed and "인용" in title.title)


def _number(article: Heading) -> int:
    number = article_number(article.title)
    return number.number if number else 0


def _starts_collection(articles: Sequence[Heading], voices: Sequence[Voice], index: int) -> bool:
    """A long run of plain articles after which no contract's numbering goes on."""
    if voices[index] != "plain" or (index and voices[index - 1] == "plain"):
        return False
    resumes = next((later for later in range(index, len(voices)) if voices[later] == "polite"), len(voices))
    return resumes - index >= FEWEST_UNTITLED and (resumes == len(voices) or _number(articles[resumes]) == 1)
