"""Markdown for the parts of an answer.

Text from a document, a question or a model always passes through `escape`, so an unescaped `[1]` or `[Source: ...]`
can only have come from here.
"""

import re
from collections.abc import Iterable, Sequence

from tools.answer.citations import Citation
from tools.document.evidence import GraphRelation, SearchResult
from tools.document.tables import cells_of, is_table_row
from tools.domain.products import product_label
from tools.text.numbering.headings import heading_number

_MARKUP = re.compile(r"[\\\[\]<*`|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|~(?=[^~]*~)")
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[-+#>=]))")
_TABLE_RULE = re.compile(r"[|\s:-]+")


def escape(text: str) -> str:
    """One line that renders as the same characters."""
    line = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _BLOCK_START.sub(r"\g<0>\\", line, count=1)


def place_of(item: Citation | SearchResult) -> str:
    """The rider and the article, without the numbered chapters between them. A cover such as 《질병통원담보》 stays."""
    above = item.scope[-1:] or ((item.contract,) if item.contract else item.path[-2:-1])
    covers = [name for name in item.path[len(item.scope) : -1][-1:] if item.scope and not heading_number(name)]
    names = [name for name in dict.fromkeys([*above, *covers, *item.path[-1:]]) if name != item.doc_title]
    return (" " if item.scope or item.contract else " > ").join(names)


def source_label(item: Citation | SearchResult) -> str:
    title = product_label(item.issuer, item.doc_title or item.source or item.doc_id)
    if item.kind == "web":
        return f"[Web: {_listed(title, item.url)}]"
    pages = "-".join(str(page) for page in dict.fromkeys([item.page, item.page_end]) if page)
    named = _listed(title, place_of(item), pages and f"p.{pages}")
    chunk = "" if pages else f"[Chunk: {_listed(item.chunk_id)}]"
    return f"[Source: {named}] {chunk}".strip() if named else chunk


def references(cites: Sequence[Citation]) -> str:
    return f"{''.join(f'[{cite.n}]' for cite in cites)} {labels(cites)}"


def labels(cites: Iterable[Citation]) -> str:
    return " ".join(dict.fromkeys(_graph_label(c.relation) if c.relation else source_label(c) for c in cites))


def relation_line(relation: GraphRelation) -> str:
    source, predicate, target = map(escape, (relation.source, relation.predicate, relation.target))
    return f"{source} --[{predicate}]--> {target} [Confidence: {relation.confidence:.2f}]"


def block_quote(cites: Sequence[Citation], note: str = "") -> str:
    """The quoted words, each with its number, tables as tables; then their source."""
    blocks: list[list[tuple[str, str]]] = []
    for cite in cites:
        lines = _lines(cite.quote) or [""]  # a figure may have no caption
        for index, line in enumerate(lines, 1):
            if not (is_table_row(line) and blocks and is_table_row(blocks[-1][-1][0])):
                blocks.append([])
            blocks[-1].append((line, f" [{cite.n}]" if index == len(lines) else ""))
    paragraphs = [_table(block) if len(block) > 1 else one_line(block[0][0]) + block[0][1] for block in blocks]
    text = "\n\n".join(filter(None, [*paragraphs, note, labels(cites)]))
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def one_line(quote: str) -> str:
    return escape(" ".join(plain_lines(quote)))


def plain_lines(quote: str) -> list[str]:
    """The quote's lines as text and not Markdown, with a dot between the cells of a table's row."""
    return [" · ".join(filter(None, cells_of(line))) if is_table_row(line) else line for line in _lines(quote)]


def table(rows: Sequence[Sequence[str]]) -> str:
    """Cells are Markdown already."""
    width = max(map(len, rows))
    lines = [rows[0], ["---"] * width, *rows[1:]]
    return "\n".join(f"| {' | '.join([*cells, *[''] * (width - len(cells))])} |" for cells in lines)


def _table(block: Sequence[tuple[str, str]]) -> str:
    rows = [[escape(cell) for cell in cells_of(line)] for line, _ in block]
    for cells, (_, number) in zip(rows, block, strict=True):
        cells[-1] += number
    return table(rows)


def _lines(quote: str) -> list[str]:
    return [line.strip() for line in quote.splitlines() if line.strip() and not _TABLE_RULE.fullmatch(line)]


def _graph_label(relation: GraphRelation) -> str:
    link = _listed(f"{relation.source} --{relation.predicate}--> {relation.target}")
    return f"[Graph: {link}, Confidence: {relation.confidence:.2f}]"


def _listed(*parts: str | None) -> str:
    """Inside a label, where brackets would end it."""
    return escape(", ".join(filter(None, parts)).replace("[", "(").replace("]", ")"))
