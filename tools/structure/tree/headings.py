"""The headings of a file that has no layout to show them: those that its markup names, and those only typed.

Typed terms have no mark but their wording, so articles are told from citations by what follows their number, from a
list of contents by having text, and from quoted law by their place in the run of numbers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tools.document.blocks import DIVISION_RANKS, Block, Heading, Paragraph, Rank
from tools.domain.contracts import family_of, names_rules, part_family
from tools.domain.voice import voice_of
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
    split_title,
)

LONGEST_TITLE = 100
LONGEST_BARE_TITLE = 40
PREAMBLE = 3  # paragraphs between a contract's title and its first heading
LOOK_AHEAD = 12  # articles, after which quoted law must have given way to the contract's next

_SENTENCE = re.compile(r"(?:[니한된있없]다|세요|참\s?조)\W{0,3}$|[니한된]다\.")
_PAGE_NUMBER = re.compile(r"[\W_\d]*+")
_LISTED = re.compile(
    r"[\W_\d]*+|[\[(【<]\w{1,4}+(?:\W{1,2}+\w{1,4}+)?[\])】>]\W*+\d++"
)  # after a title in the contents
_HISTORY = re.compile(r"\W*+(?:[전일][부문]\s?)?(?:[제개]\s?정|시\s?행)\W*+\d|\W*+\d{4}\W.{0,20}[제개]\s?정")
_EMPHASIS = re.compile(r"\*\*(.{1,100}?)\*\*")


@dataclass(slots=True)
class _Found:
    """The block at `index` is a heading. `rest` is text that follows it in the same paragraph."""

    index: int
    heading: Heading
    rest: str = ""
    text: str = ""  # the start of what stands under it
    paragraphs: int = 0  # under it, without the dates of its enactment and amendments

    @property
    def number(self) -> ArticleNumber | None:
        return article_number(self.heading.title)


def with_typed_headings(blocks: Sequence[Block]) -> list[Block] | None:
    """The blocks with every heading ranked, or None if no paragraph is an article's heading."""
    found = [each for index, block in enumerate(blocks) if (each := _candidate(index, block))]
    if not any(each.number and each.heading.level is None for each in found):
        return None
    for each, following in pairwise([*found, None]):
        assert each
        under = blocks[each.index + 1 : following.index if following else None]
        texts = [block.text if isinstance(block, Paragraph) else "|" for block in under]
        each.text = " ".join([each.rest, *texts[:PREAMBLE]]).strip()
        each.paragraphs = sum(bool(text) and not _HISTORY.match(text) for text in texts)
    kept = {each.index: each for each in _with_titles(_in_sequence(_without_contents(found)))}
    result: list[Block] = []
    for index, block in enumerate(blocks):
        each = kept.get(index)
        result += [each.heading, *([Paragraph(each.rest)] if each.rest else [])] if each else [block]
    return result


def ranked(heading: Heading) -> Heading:
    """Give a heading the rank and the family that its words show."""
    title = heading.title
    if article_number(title):
        return replace(heading, rank=Rank.ARTICLE)
    family, unit = part_family(title) or family_of(title), division_unit(title)
    if unit and (unit == "관" or family not in ("main", "rider")):
        return replace(heading, rank=DIVISION_RANKS[unit])
    is_topic = family == "other" and (heading.level or 1) > 1
    return replace(heading, rank=Rank.TOPIC if is_topic else Rank.CONTRACT, family=family)


def _candidate(index: int, block: Block) -> _Found | None:
    if isinstance(block, Heading):
        return _Found(index, ranked(block))
    text = _EMPHASIS.sub(r"\1", block.text.strip(), count=1) if isinstance(block, Paragraph) else ""
    if end := _article_title_end(text):
        return _Found(index, ranked(Heading(text[:end].strip())), text[end:].strip())
    if not text or len(text) > LONGEST_TITLE or _SENTENCE.search(text) or article_number(text) or "|" in text:
        return None
    heading = ranked(Heading(text))
    if heading.rank == Rank.CONTRACT and heading.family == "other" and names_rules(text):
        heading = replace(heading, family="statute")
    return _Found(index, heading) if heading.rank > Rank.CONTRACT or heading.family != "other" else None


def _article_title_end(text: str) -> int:
    """Where the heading ends that the text starts with, or 0 if it only cites an article."""
    end = article_number_end(text)
    if end and text[end : end + 1] in BRACKETS:
        end = bracket_end(text[: end + LONGEST_TITLE], end) or 0
    elif end and not CITES_ON.match(text, end) and len(text) - end <= LONGEST_BARE_TITLE and not _SENTENCE.search(text):
        return len(text)
    is_listed = _PAGE_NUMBER.fullmatch(text, end) and not text.endswith(",")
    return end if end and (is_listed or not CITES_ON.match(text, end)) else 0


def _without_contents(found: list[_Found]) -> list[_Found]:
    """Drop the headings that only list a later one: nothing stands under them but more of the list."""
    kept: list[_Found] = []
    later: set[str] = set()
    later_numbers: set[ArticleNumber] = set()
    in_list = False
    for each in reversed(found):
        name = letters(each.heading.title).rstrip("0123456789")
        needs_text = bool(each.number) or each.heading.family == "appendix"
        is_empty = _LISTED.fullmatch(each.text) and not REPEALED.search(each.heading.title)
        # Contents that were typed by hand often keep an article's old title.
        is_retitled = each.number in later_numbers and each.rest[-1:].isdigit()
        is_listed = is_retitled and _LISTED.fullmatch(each.rest)
        in_list = bool(
            (is_listed or (is_empty and name in later)) and (needs_text or in_list) and each.heading.level is None
        )
        kept += [] if in_list else [each]
        later.add(name)
        later_numbers.update([each.number] if each.number else [])
    return kept[::-1]


def _in_sequence(found: list[_Found]) -> list[_Found]:
    """Drop the articles of law that a contract quotes between its own, or after its last with no law's name."""
    articles = [(position, each, number) for position, each in enumerate(found) if (number := each.number)]
    quoted: set[int] = set()
    last, is_polite = None, False
    for order, (position, each, number) in enumerate(articles):
        above = found[position - 1].heading if position else None
        is_titled = bool(above and above.rank <= Rank.CONTRACT)
        voice = voice_of(each.text)
        if last and each.heading.level is None and not number.follows(last):
            ahead = takewhile(lambda later: not later[2].is_first, articles[order + 1 : order + LOOK_AHEAD])
            resumes = any(later.follows(last) for _, _, later in ahead)
            is_foreign = is_polite and voice == "plain"
            if (resumes and (is_foreign or not number.is_first)) or (is_foreign and not is_titled):
                quoted.add(position)
                continue
        last, is_polite = number, voice == "polite" or (is_polite and voice == "unknown" and not is_titled)
    return [each for position, each in enumerate(found) if position not in quoted]


def _with_titles(found: list[_Found]) -> list[_Found]:
    """Keep the names that head something. A list item can name a rider too, but no first article follows it."""
    kept: list[_Found] = []  # from the last
    next_article: _Found | None = None
    articles = [each for each in found if each.number]  # those above
    for each, following in reversed(list(pairwise([*found, None]))):
        assert each
        heading, below = each.heading, kept[-1] if kept else None
        if each.number:
            next_article = articles.pop()
        goes_on = bool(next_article and articles and _goes_on(articles[-1], next_article))
        leads = below and following and below.index == following.index and each.paragraphs <= PREAMBLE
        if heading.rank > Rank.CONTRACT or heading.family in ("other", "addendum"):
            kept.append(each)
        elif below and leads and below.heading.rank <= Rank.CONTRACT and _groups(each, below):
            each.heading = replace(heading, rank=Rank.GROUP if division_unit(heading.title) else Rank.PART)
            kept.append(each)
        elif heading.family == "appendix":
            kept += [each] if heading.level or (articles and not goes_on) else []
        elif heading.level or (below and leads and below.heading.rank > Rank.CONTRACT and not goes_on):
            kept.append(each)
    return kept[::-1]


def _goes_on(article: _Found, after: _Found) -> bool:
    """Whether the two are of one contract. A statute's number may follow a policy's by chance, but not in its voice."""
    follows = article.number and after.number and after.number.follows(article.number)
    return bool(follows) and (voice_of(article.text), voice_of(after.text)) != ("polite", "plain")


def _groups(each: _Found, below: _Found) -> bool:
    """Whether a title such as 특별약관 or 관련 법령 stands over the contracts of its family."""
    is_bare_rider = each.heading.family == "rider" and not each.text and not split_title(each.heading.title)[0]
    return each.heading.family == below.heading.family and bool(part_family(each.heading.title) or is_bare_rider)
