"""The warnings and progress that users often see, each with a code for a client that has words of its own.

They travel as plain sentences, since the graphs' outputs and stored threads hold text. A sentence is made from its
template here and read back by the same template, so rewording one cannot part it from its code.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from string import Formatter

from typing_extensions import TypedDict  # pydantic refuses typing's before Python 3.12

LONGEST_NOTICE = 2_000  # characters; reading back a longer one could take long


class Notice(StrEnum):
    """`Notice.READING.format(name=...)` gives the sentence. The code is the member's name in lower case."""

    # Progress
    READING = "Reading {name}"
    READING_BY_OCR = "OCR of {name}"
    FINDING_CONTENTS = "Finding the contents of {name}"
    READING_CONTENTS = "Reading the contents of {name}"
    CUTTING = "Cutting {name} into sections"
    INDEXING = "Indexing {name}"
    EMBEDDING = "Searchable by keyword now. Embedding"

    # Of a file's text
    PAGES_BY_OCR = (
        "Read by OCR, which can misread figures: {unit} {pages} of {name}. Check amounts and dates against the page."
    )
    PAGES_WITHOUT_KOREAN = PAGES_BY_OCR + " Korean was not read: run `{command}` for that."
    PAGES_SCANNED = (
        "Scanned, with text from the scanner's OCR: {unit} {pages} of {name}. Check amounts and dates against the page."
    )
    PAGES_UNREAD = (
        "No readable text, as a scan or with broken fonts: {unit} {pages} of {name}. Run `{command}` to read it by OCR."
    )
    PAGES_GARBLED = (
        "Words in a broken font were left out: {unit} {pages} of {name}. "
        "Export the file again, or read the page itself."
    )
    PAGES_VERTICAL = (
        "Vertical text among level text may be out of order: {unit} {pages} of {name}. Read the page itself."
    )
    PAGES_WITH_SIGNS = (
        "A table has drawn signs that could not be read, shown as [?]: {unit} {pages} of {name}. Read the page itself."
    )
    PAGES_DAMAGED = "Damaged and left out: {unit} {pages} of {name}. Download or export the file again."
    PAGES_STRUCK = (
        "Struck-out words were left out, as not in force: {unit} {pages} of {name}. "
        "If this is a draft, use the final text."
    )
    PAGES_WITHOUT_TEXT = "{name} holds no text. {cause}"
    WORDS_STRUCK = (
        'Struck-out words of {name}, such as "{example}", were left out, as not in force. '
        "If this is a draft, use the final text."
    )
    WORDS_HIDDEN = (
        "{name} has {count} characters of hidden text, which were left out. "
        "If they belong to the document, show them and save it again."
    )
    PICTURES_UNREAD = (
        "{name} has {count} large {unit}, whose words are not read. "
        "Ingest any that shows a table or text as an image file."
    )
    FORMULAS_UNREAD = (
        "{name} has formulas with no stored result, such as {cell}, which were left out. Open it in Excel and save it."
    )

    # Of a document's name and edition
    IDENTITY_UNKNOWN = "{name} does not clearly state its {fields}. Set that with `{command}`."
    EDITION_LOST = (
        "{name} was {edition}, and another edition has taken its place. "
        "Contracts made under the earlier one can no longer be asked about, and the footnotes of earlier answers "
        "no longer open. To keep both, ingest the earlier file again under another name."
    )
    DATE_KEPT = (
        "{name} still has the effective date that was set for the earlier edition, {date}. Change it with `{command}`."
    )
    STORED_AS_EDITION = (
        "Another document has the name of {name}, so this one is stored as {stored}. "
        "They are editions of one product, and both are kept; --replace would lose {edition}."
    )
    STORED_RENAMED = (
        "Another document has the name of {name}, so this one is stored as {stored}. "
        "To put a file in the place of one of the same name, use --replace."
    )
    OLD_IS_NEWER = "{old} is later than {new}. Give the older first to see what was added."

    # Of an answer
    MODEL_FAILED = "The model failed while {doing}, so the documents are quoted instead. {cause}"
    KEYWORDS_ONLY = "Searched by keyword only. {cause}"
    VECTORS_LACKING = (
        "Passages of {name} have no vectors, so only keywords find them. "
        "Unless an ingest is adding them, run `gakju db reembed`."
    )
    EVIDENCE_LEFT_OUT = (
        "The weakest evidence was left out to fit GAKJU_CONTEXT_TOKENS ({lost} of {count} pieces). "
        "A model with a longer context would read it all."
    )
    PAGE_MISREAD = "Page {page} of {name} may have been misread ({doubt}). Check the quote against the page."
    NO_SUCH_RIDER = "No rider is named {name}. {remedy}"
    SOME_COMPARED = "Only {shown} of {count} documents are compared. Name the ones you want."

    # Why a sentence was left out
    QUOTE_MISSING = "its quote is not in the passage that it cites"
    UNCITED = "it cites none of the evidence"
    OFF_SUBJECT = "it is not about the passage that it cites"
    REVERSED = "it says the opposite of the words that it quotes"
    BLENDED = "it blends the {what} of two documents"
    FIGURE_MISSING = "{figure} is not in the words that it quotes"
    MISCALCULATED = "the calculation {calculation} does not stand: {cause}"


class Coded(TypedDict):
    code: str
    values: dict[str, str]


def codes_of(sentences: Iterable[str | None]) -> dict[str, Coded]:
    """The code and values of each sentence that was made from a `Notice`, by that sentence."""
    return {sentence: coded for sentence in sentences if sentence and (coded := _read_back(sentence))}


def _read_back(sentence: str) -> Coded | None:
    for notice, pattern in _patterns() if len(sentence) <= LONGEST_NOTICE else ():
        if found := pattern.fullmatch(sentence):
            return Coded(code=notice.name.lower(), values=found.groupdict())
    return None


@cache
def _patterns() -> list[tuple[Notice, re.Pattern[str]]]:
    """The longest first, since "Reading {name}" also fits "Reading the contents of {name}"."""

    def pattern_of(notice: Notice) -> re.Pattern[str]:
        parts = (
            re.escape(words) + (f"(?P<{name}>.*?)" if name else "") for words, name, *_ in Formatter().parse(notice)
        )
        return re.compile("".join(parts), re.DOTALL)

    return [(notice, pattern_of(notice)) for notice in sorted(Notice, key=len, reverse=True)]
