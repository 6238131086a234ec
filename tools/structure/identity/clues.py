"""The places in a file that may say whose it is."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import PurePath

from tools.document.blocks import Block, Content, Heading, Paragraph, Rank
from tools.document.identity import CoverLine, Imprint
from tools.document.tables import Table
from tools.text.language import language_of
from tools.text.numbering.headings import article_number

COVER_PAGES = 3
MOST_LINES_ON_A_COVER = 15
LONGEST_COVER_LINE = 200  # characters; a longer one is a paragraph
RECORDS_READ = 2_000
LANGUAGE_SAMPLE = 20_000  # characters
POLICY_WORDS = 3  # of these, in a text that is an insurance policy

_POLICY_WORD = re.compile(
    r"피보험자|보험금|보험료|보험계약|보험기간|보험수익자"
    r"|\b(?:insured|policy ?holder|premium|insurer|deductible|claim)\b",
    re.IGNORECASE,
)
_POLICY_SPEAKS = re.compile(r"약\s?관|특약|\b(?:this|the|your) policy\b", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:[니한된있없]다|[세어아해]요|십시오)\s?[.。!]?\)?$|니다\s?\.|(?:\b[a-z]+ ){4}[a-z]+[.!?]$")


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text))


def _lines_of(block: Block) -> list[str]:
    if isinstance(block, Table):
        return [" | ".join(cell.text for cell in row) for row in block.rows]
    return [block.title] if isinstance(block, Heading) else [block.text] if isinstance(block, Paragraph) else []


@dataclass(frozen=True)
class Clues:
    """Each is worked out when it is first needed."""

    content: Content

    @property
    def imprint(self) -> Imprint:
        return self.content.imprint

    @cached_property
    def file_stem(self) -> str:
        return PurePath(self.content.name).stem

    @cached_property
    def text(self) -> str:
        """The headings, paragraphs and table rows, or else the first records, one a line."""
        records = (record.page_content for record in self.content.records[:RECORDS_READ])
        return "\n".join([*(line for block in self.content.blocks for line in _lines_of(block)), *records])

    @cached_property
    def first_contract(self) -> str:
        """The heading of the first terms, if there is one before the first article."""
        for block in self.content.blocks:
            if isinstance(block, Heading) and block.rank > Rank.CONTRACT:
                break
            if isinstance(block, Heading) and block.family in ("main", "rider"):
                return block.title
        return ""

    @cached_property
    def is_korean(self) -> bool:
        return language_of(self.text[:LANGUAGE_SAMPLE]) == "ko"

    @cached_property
    def is_policy(self) -> bool:
        seen = set()
        for word in _POLICY_WORD.finditer(self.text):
            seen.add(word[0].casefold())
            if len(seen) == POLICY_WORDS:
                return bool(_POLICY_SPEAKS.search(self.text))
        return False

    @cached_property
    def first_page(self) -> tuple[CoverLine, ...]:
        """Or the first lines, in a format that has no pages. Records come in any order, and have none."""
        if self.imprint.opening_pages or self.content.records:
            return next(iter(self.imprint.opening_pages), ())
        lines = filter(None, map(str.strip, self.text.split("\n")))
        return tuple(map(CoverLine, islice(lines, MOST_LINES_ON_A_COVER)))

    @cached_property
    def cover(self) -> tuple[str, ...]:
        """What the first page and any title page after it print before the first article, sentences aside."""
        inner = [page for page in self.imprint.opening_pages[1:COVER_PAGES] if len(page) <= MOST_LINES_ON_A_COVER]
        return tuple(
            line.text
            for page in (self.first_page, *inner)
            for line in takewhile(lambda line: not article_number(line.text), page)
            if len(line.text) <= LONGEST_COVER_LINE and not is_sentence(line.text)
        )
