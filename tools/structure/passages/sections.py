"""Sections to passages. No passage crosses from one section into another."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tools.document.geometry import LineBox, lines_within
from tools.document.model import Category, Passage, Picture, Section
from tools.document.tables import is_table_row, is_table_rule
from tools.structure.passages.pieces import Piece, cut_text, text_of
from tools.text.numbering.list_markers import read_marker

TABLE_CAPTION = re.compile(r"[<\[【〈(]?\s*(?:별표|부표|표|Table)\s*\d.{0,80}|[<\[【〈].{1,80}[>\]】〉]", re.IGNORECASE)
HEADINGS: tuple[Category, ...] = ("heading1", "heading2", "heading3")


def cut_sections(sections: Sequence[Section]) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    parents = {section.parent for section in sections}
    for index, section in enumerate(sections):
        found = [*_text_passages(section), *(_picture_passage(section, picture) for picture in section.pictures)]
        if not section.text.strip() and section.kind != "page" and index not in parents:
            found.insert(0, _heading_passage(section))
        found.sort(key=lambda passage: passage.page or 0)
        passages += [replace(passage, path=section.path, section=index) for passage in found]
    return tuple(passages)


def category_of(text: str) -> Category:
    lines = [line for line in text.split("\n") if line.strip()]
    if any(map(is_table_rule, lines)) or (lines and all(map(is_table_row, lines))):
        return "table"
    # 항 are numbered too, but they are the paragraphs of an article.
    items = sum(marker is not None and marker.style != "①" for marker in (read_marker(line, []) for line in lines))
    return "list" if items > 1 and items * 2 > len(lines) else "paragraph"


def _text_passages(section: Section) -> Iterator[Passage]:
    for piece in cut_text(section.text):
        text, lines = text_of(section.text, piece), _lines_of(section, piece)
        # A repeated lead-in keeps its own boxes, but may be printed many pages before the passage.
        own = _lines_of(section, piece[-1:])
        pages = [line.box.page for line in own] or [section.page_start, section.page_end]
        category = category_of(text)
        caption = _table_caption(text) or section.title if category == "table" else ""
        yield Passage(text, category, min(pages), max(pages), lines=lines, caption=caption, spans=piece)


def _lines_of(section: Section, piece: Piece) -> tuple[LineBox, ...]:
    lines: list[LineBox] = []
    offset = 0
    for start, end in piece:
        first = bisect_right(section.lines, start, key=lambda line: line.end)
        stop = bisect_left(section.lines, end, first, key=lambda line: line.start)
        lines += lines_within(section.text, section.lines[first:stop], start, end, moved_to=offset)
        offset += end - start + 1
    return tuple(lines)


def _table_caption(text: str) -> str:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    above = (line for line, below in pairwise(lines) if is_table_row(below))
    return next(filter(TABLE_CAPTION.fullmatch, above), "")


def _picture_passage(section: Section, picture: Picture) -> Passage:
    """Its image is cut from the stored original when it is needed."""
    start = section.text.find(picture.caption) if picture.caption else -1
    lines = lines_within(section.text, section.lines, start, start + len(picture.caption)) if start >= 0 else ()
    page = picture.box.page
    on_page = tuple(line for line in lines if line.box.page == page)
    return Passage(picture.caption, "figure", page, page, lines=on_page, figure=picture.box, caption=picture.caption)


def _heading_passage(section: Section) -> Passage:
    """With nothing under it, no other passage carries its words: "제9조 (삭제)"."""
    category = HEADINGS[min(len(section.path), len(HEADINGS)) - 1]
    return Passage(section.title, category, section.page_start, section.page_start)
