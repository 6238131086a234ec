"""Web pages, without the site around them. Nothing is fetched, and no script or style sheet is run."""

import re
from collections.abc import Iterator
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tools.core.errors import InputError
from tools.document.blocks import Block, Content
from tools.document.model import SourceFile
from tools.readers.office.containers import LARGEST_MARKUP, reporting_damage, too_large
from tools.readers.office.counters import BULLET, numeral
from tools.readers.office.grids import MarkupCell, grid_blocks
from tools.readers.office.outline import content_of
from tools.readers.office.paragraphs import paragraph_blocks
from tools.readers.omissions import Look, Omissions
from tools.text.numbering.headings import article_number
from tools.text.numbering.list_markers import read_marker
from tools.text.plain_text import decode_text

NOT_THE_DOCUMENT = (
    "head, script, style, noscript, template, iframe, svg, select, rt, nav, body > footer, "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], #footer, #gnb, .gnb, #lnb, .lnb"
)
INLINE = {
    "a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img", "input", "ins", "kbd",
    "label", "mark", "nobr", "o:p", "q", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time",
    "tt", "u", "var", "wbr",
}  # fmt: skip
LOOKS: dict[str, Look] = {"del": "struck", "s": "struck", "strike": "struck", "sup": "raised"}
MOST_COLUMNS = 200
DEEPEST = 2_000  # boxes inside boxes; the parser takes time by the square of the depth
_BOX = re.compile(r"<(/?)(?:div|section|article|blockquote|center|[uod]l)\b", re.IGNORECASE)
_HEADING = re.compile(r"h([1-6])")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BREADCRUMBS = re.compile(
    r"^(?:홈|home)(?: ?[>›»][^>›»\n]{1,40})* ?[>›»]", re.IGNORECASE
)  # all but the page's own name
_SPACES = re.compile(r"\s+")


def read_html(file: SourceFile) -> Content:
    if len(file.content) > LARGEST_MARKUP:
        raise too_large(file.name)
    markup = decode_text(file.content, file.name)
    if max(accumulate(-1 if box[1] else 1 for box in _BOX.finditer(markup)), default=0) > DEEPEST:
        raise InputError(f"{file.name} nests its elements too deeply. Print it to PDF.")
    page = LexborHTMLParser(markup)
    for node in reversed(page.css(NOT_THE_DOCUMENT)):
        node.decompose()
    mains = page.css("main, [role=main]")
    root = mains[0] if len(mains) == 1 else page.body
    omissions = Omissions()
    with reporting_damage(file.name, "a web page"):
        blocks = _Flow(omissions).blocks(root) if root else []
    return content_of(file.name, blocks, omissions)


class _Flow:
    """Gathers inline text into paragraphs, as a browser does."""

    def __init__(self, omissions: Omissions) -> None:
        self.omissions = omissions
        self._blocks: list[Block] = []
        self._texts: list[str] = []
        self._label = ""  # of the list item whose first paragraph is being gathered
        self._is_more_than_links = False

    def blocks(self, root: LexborNode, look: Look = "plain") -> list[Block]:
        self._read_children(root, look, in_link=False)
        self._end_paragraph()
        return self._blocks

    def _read_children(self, parent: LexborNode, look: Look, in_link: bool) -> None:
        labels = _labels(parent)
        for node in parent.iter(include_text=True):
            if node.is_text_node:
                text = node.text_content or ""
                self._texts.append(self.omissions.shown(text if parent.tag == "pre" else _SPACES.sub(" ", text), look))
                self._is_more_than_links |= not in_link and any(map(str.isalnum, text))
            elif node.is_element_node and _is_hidden(node):
                self.omissions.shown(node.text(), "hidden")
            elif node.is_element_node:
                self._read(node, _look_of(node, look), in_link, next(labels) if node.tag == "li" else "")

    def _read(self, node: LexborNode, look: Look, in_link: bool, label: str) -> None:
        tag, attributes = node.tag or "", node.attributes
        if tag == "br":
            self._texts.append("\n")
        elif tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            self._texts.append("☑ " if "checked" in attributes else "☐ ")
        elif tag in INLINE:
            self._read_children(node, look, in_link or (tag == "a" and _leaves_page(attributes.get("href"))))
        elif tag == "table":
            self._end_paragraph()
            self._blocks += self._table(node, look)
        else:
            self._end_paragraph()
            self._label = label or self._label
            self._read_children(node, look, in_link)
            self._end_paragraph(int(heading[1]) if (heading := _HEADING.fullmatch(tag)) else None)
            self._label = "" if label else self._label

    def _end_paragraph(self, level: int | None = None) -> None:
        """A list item that is only a link to another page is part of a menu. One that types its number keeps that."""
        text = _BREADCRUMBS.sub("", "".join(self._texts).strip())
        if text and (self._is_more_than_links or not self._label):
            is_numbered = read_marker(text, []) or article_number(text)
            self._blocks += paragraph_blocks(text, label="" if is_numbered or level else self._label, level=level)
        self._texts, self._is_more_than_links, self._label = [], False, "" if text else self._label

    def _table(self, table: LexborNode, look: Look) -> list[Block]:
        parts = [part for part in table.iter() if not _is_hidden(part)]
        captions = [block for part in parts if part.tag == "caption" for block in _Flow(self.omissions).blocks(part)]
        rows = [row for part in parts for row in part.iter() if row.tag == "tr" and not _is_hidden(row)]
        cells: list[MarkupCell] = []
        free_from: dict[int, int] = {}  # for each column, the first row that no cell above reaches
        for number, row in enumerate(rows):
            column = 0
            for cell in (each for each in row.iter() if each.tag in ("td", "th") and not _is_hidden(each)):
                while free_from.get(column, 0) > number:
                    column += 1
                if column > MOST_COLUMNS:
                    raise ValueError("a table is too wide")
                height, width = _count(cell, "rowspan"), min(_count(cell, "colspan"), MOST_COLUMNS // 2)
                blocks = _Flow(self.omissions).blocks(cell, _look_of(cell, _look_of(row, look)))
                cells.append(MarkupCell(number, column, blocks, height, width))
                free_from |= dict.fromkeys(range(column, column + width), number + height)
        return [*captions, *grid_blocks(cells)]


def _is_hidden(node: LexborNode) -> bool:
    return "hidden" in node.attributes or bool(_HIDDEN.search(node.attributes.get("style") or ""))


def _look_of(node: LexborNode, inherited: Look) -> Look:
    if inherited == "struck" or "line-through" in (node.attributes.get("style") or ""):
        return "struck"
    return LOOKS.get(node.tag or "", inherited)


def _leaves_page(address: str | None) -> bool:
    return bool(address and not address.startswith(("#", "javascript:")))


def _count(node: LexborNode, attribute: str) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return max(1, int(value[:6])) if value.isdecimal() else 1


def _labels(parent: LexborNode) -> Iterator[str]:
    """What a browser puts before each item of a list."""
    number = _count(parent, "start") if parent.tag == "ol" else 0
    while True:
        yield f"{numeral(number, parent.attributes.get('type') or '1')}." if parent.tag == "ol" else BULLET
        number += 1
