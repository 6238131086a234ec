"""Markdown and plain text, in sections by their headings."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tools.core.errors import InputError
from tools.document.model import Document, SourceFile
from tools.document.tables import is_table_row
from tools.readers.content import NotADocumentError, Reading
from tools.readers.headings import Heading, legal_headings, section_under
from tools.structure.passages.sections import cut_sections
from tools.text.list_markers import BOX_TITLE, read_marker
from tools.text.plain_text import decode_text

FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?:[\w-]+:.*\n|[ \t-].*\n|\n)*?)---[ \t]*(?:\n|\Z)")
FRONT_MATTER_FIELD = re.compile(r"""^(title|effective_date):\s*["']?(.*?)["']?\s*$""", re.MULTILINE)
JOINED = "\0"  # stands for a line that was joined to the one above; decoded text has no NUL


def read_plain_text(file: SourceFile) -> Reading:
    lines = decode_text(file.content, file.name).split("\n")
    return _reading(file.name, "", lines, legal_headings(lines))


def read_markdown(file: SourceFile) -> Reading:
    text = decode_text(file.content, file.name)
    front = FRONT_MATTER.match(text)
    fields = dict(FRONT_MATTER_FIELD.findall(front[1])) if front else {}
    text = text[front.end() :] if front else text
    tokens = MarkdownIt().enable("table").parse(text)
    headings = list(_marked_headings(tokens))
    lines = text.split("\n")
    top = [heading.title for heading in headings if heading.level == 1]
    title = fields.get("title") or (top[0] if len(top) == 1 else "")
    if headings:
        lines = _tidied(lines, tokens)
    reading = _reading(file.name, title, lines, headings or legal_headings(lines))
    return Reading(replace(reading.document, effective_date=_date(fields.get("effective_date"), file.name)))


def _date(text: str | None, name: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(f"{name} has the effective_date {text!r}. Write it as 2026-04-01.") from None


def _marked_headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            words = (" " if part.type.endswith("break") else part.content for part in inline.children or ())
            if title := " ".join("".join(words).split()):
                yield Heading(int(opening.tag[1]), title, opening.map[0], opening.map[1])


def _tidied(lines: Sequence[str], tokens: Sequence[Token]) -> list[str]:
    """Wrapped paragraphs on one line, and table rows between bars. Line numbers stay as they were."""
    tidy = list(lines)
    for token in tokens:
        start, end = token.map or (0, 0)
        if token.type == "table_open":
            tidy[start:end] = [row if is_table_row(row) else f"| {row.strip()} |" for row in lines[start:end]]
        elif token.type == "paragraph_open":
            for number in range(end - 1, start, -1):
                if _is_wrapped(lines[number - 1], lines[number]):
                    tidy[number - 1], tidy[number] = f"{tidy[number - 1].rstrip()} {tidy[number].strip()}", JOINED
    return tidy


def _is_wrapped(above: str, line: str) -> bool:
    stands_alone = read_marker(line, []) or BOX_TITLE.match(line) or line.lstrip().startswith(("|", ">"))
    return not (stands_alone or above.endswith(("  ", "\\")))


def _reading(name: str, title: str, lines: Sequence[str], headings: Sequence[Heading]) -> Reading:
    sections = []
    if opening := _body(lines[: headings[0].start if headings else None]):
        sections.append(section_under((title or PurePosixPath(name).stem,), opening))
    above: list[Heading] = []
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        above = [*(outer for outer in above if outer.level < heading.level), heading]
        text = _body([heading.rest, *lines[heading.end : following.start if following else None]])
        sections.append(section_under(tuple(outer.title for outer in above), text))
    if not sections:
        raise NotADocumentError(f"{name} holds no text.")
    passages = tuple(replace(passage, page=None, page_end=None) for passage in cut_sections(sections))
    return Reading(Document(title, passages, tuple(sections)))


def _body(lines: Sequence[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines if line != JOINED)).strip("\n")
