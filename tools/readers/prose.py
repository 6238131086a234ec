"""Markdown and plain text, as blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from tools.document.blocks import Block, Content, Heading, Paragraph
from tools.document.model import SourceFile
from tools.document.tables import is_table_row
from tools.readers.omissions import Omissions
from tools.text.dates import read_date
from tools.text.numbering.headings import article_number
from tools.text.numbering.list_markers import BOX_TITLE, read_marker
from tools.text.plain_text import decode_text

if TYPE_CHECKING:
    from markdown_it.token import Token

MARKDOWN_ENDINGS = (".md", ".markdown")
FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n)(?>[\w-]+:.*\n|[ \t-].*\n|\n)*?)---[ \t]*(?:\n|\Z)")
FRONT_MATTER_FIELD = re.compile(r"""^(title|issuer|effective_date):[ \t]*+["']?(.*[^\s"'])""", re.MULTILINE)
FRONT_MATTER_ALIASES = re.compile(r"^aliases:(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)
# Code is matched so that what stands in it is left alone. So is an unclosed comment, which would take the whole file.
UNSEEN = re.compile(
    r"^ {0,3}(?P<fence>```|~~~)(?s:.*?)(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]++`"
    r"|(?P<comment>^\[(?://|comment)\]: (?:#|<>) .*|<!--(?s:.*?)(?:-->|\Z))"
    r"|(?<!\\)~~(?P<struck>[^\s~](?:[^~\n]|~(?!~)|\n(?!\n))*+)(?<!\s)~~"
    r"|<(?P<tag>del|s|strike)>(?P<tagged>[^<]*+)</(?P=tag)>",
    re.MULTILINE,
)
JOINED = "\0"  # stands for a line that was joined to the one above; decoded text has no NUL


def read_plain_text(file: SourceFile) -> Content:
    return Content(file.name, tuple(_paragraphs(decode_text(file.content, file.name).split("\n"))))


def read_markdown(file: SourceFile) -> Content:
    from markdown_it import MarkdownIt  # slow to import

    text = decode_text(file.content, file.name)
    front = FRONT_MATTER.match(text)
    fields = dict(FRONT_MATTER_FIELD.findall(front[1])) if front else {}
    omissions = Omissions()
    text = _as_seen(text[front.end() :] if front else text, omissions)
    tokens = MarkdownIt().enable("table").parse(text)
    headings = list(_marked_headings(tokens))
    # With no headings it is plain text under another ending, whose line breaks are meant.
    lines = _tidied(text.split("\n"), tokens) if headings else text.split("\n")
    blocks: list[Block] = []
    read_to = 0
    for heading, start, end in headings:
        blocks += [*_paragraphs(lines[read_to:start]), heading]
        read_to = end
    blocks += _paragraphs(lines[read_to:])
    top = [heading.title for heading, _, _ in headings if heading.level == 1]
    title = fields.get("title") or (top[0] if len(top) == 1 else "")
    date = fields.get("effective_date")
    return Content(
        file.name,
        tuple(blocks),
        title=title,
        issuer=fields.get("issuer", ""),
        effective_date=read_date(date, f"The effective_date of {file.name}") if date else None,
        aliases=_aliases(front[1]) if front else (),
        warnings=omissions.warnings(file.name),
    )


def _as_seen(text: str, omissions: Omissions) -> str:
    """Markdown without its comments and its struck-out words."""

    def shown(found: re.Match[str]) -> str:
        if struck := found["struck"] or found["tagged"]:
            return omissions.shown(struck, "struck")
        is_unclosed = found[0].startswith("<!--") and "-->" not in found[0]
        return "" if found["comment"] and not is_unclosed else found[0]

    return UNSEEN.sub(shown, text)


def _paragraphs(lines: Sequence[str]) -> list[Paragraph]:
    return [Paragraph(line.rstrip()) for line in lines if line != JOINED]


def _aliases(front_matter: str) -> tuple[str, ...]:
    """Written as `[a, b]`, or with each on a line of its own after a dash."""
    listed = FRONT_MATTER_ALIASES.search(front_matter)
    names = re.split(r",|\n[ \t]*- ", listed[1]) if listed else []
    return tuple(filter(None, (name.strip(" \t[]\"'") for name in names)))


def _marked_headings(tokens: Sequence[Token]) -> Iterator[tuple[Heading, int, int]]:
    """Each heading, with the lines that it takes up."""
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            words = (" " if part.type.endswith("break") else part.content for part in inline.children or ())
            if title := " ".join("".join(words).split()):
                yield Heading(title, level=int(opening.tag[1])), opening.map[0], opening.map[1]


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
    starts_anew = read_marker(line, []) or BOX_TITLE.match(line) or article_number(line)
    stands_alone = starts_anew or line.lstrip().startswith(("|", ">"))
    return not (stands_alone or is_table_row(above) or above.endswith(("  ", "\\")))
