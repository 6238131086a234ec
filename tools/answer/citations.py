"""A citation: a document's own words, and where they stand."""

import re
import unicodedata
from typing import Literal

from pydantic import BaseModel, ConfigDict
from rapidfuzz.fuzz import partial_ratio_alignment

from tools.document.evidence import GraphRelation, SearchResult
from tools.document.geometry import Box, Span, lines_within
from tools.document.model import Category
from tools.domain.products import product_label

MIN_QUOTE_LETTERS = 2
# A model may drop a particle from a long quote. The citation then shows the document's words, not the model's.
NEAR_QUOTE_LETTERS = 20
NEAR_QUOTE_SCORE = 92
_NEGATION = re.compile("않|아니|못|없")
_DECISIVE = re.compile(rf"\d+|not|{_NEGATION.pattern}")
_REST_OF_WORD = re.compile(rf"[^\s|]*(?:(?<!\.)(?: 수[가는도]?)? (?:{_NEGATION.pattern})[^\s|]*)?")
_ELLIPSIS = re.compile(r"…+|\.{3,}")


class Citation(BaseModel):
    model_config = ConfigDict(frozen=True)

    n: int = 0
    kind: Literal["document", "web", "graph"] = "document"
    doc_id: str = ""
    doc_title: str = ""
    issuer: str = ""
    doc_label: str = ""  # the issuer with the title
    version: str = ""  # of its document, whose pages and boxes these are
    chunk_id: str | None = None
    source: str = ""
    path: tuple[str, ...] = ()
    scope: tuple[str, ...] = ()
    contract: str = ""
    page: int | None = None
    page_end: int | None = None
    page_label: str | None = None
    quote: str
    boxes: tuple[Box, ...] = ()
    url: str | None = None
    date: str | None = None
    category: Category = "paragraph"
    route: str = ""
    route_for: str | None = None
    described: bool = False  # the claim rests on a model's description of this picture
    doubt: str = ""  # why its page may have been misread: "ocr", "garbled" and so on
    relation: GraphRelation | None = None

    @property
    def document(self) -> str:
        """What tells one product from another."""
        return self.url or self.source or self.doc_id or self.doc_title


def cite_span(passage: SearchResult, span: Span) -> Citation:
    """A span in a picture's description cites the picture, with its caption as the quote."""
    own = len(passage.own_words)
    described = span[1] > own
    start, end = (0, own) if described else span
    printed = tuple(line.box for line in lines_within(passage.content, passage.printed_lines, start, end))
    pages = [box.page for box in printed]
    page, page_end = (min(pages), max(pages)) if pages else (passage.page, passage.page_end or passage.page)
    shared = {"kind", "doc_id", "doc_title", "chunk_id", "source", "path", "scope", "url", "date", "category", "route"}
    return Citation(
        **passage.model_dump(include=shared),
        issuer=passage.issuer,
        doc_label=product_label(passage.issuer, passage.doc_title),
        version=passage.version,
        contract=passage.contract,
        route_for=passage.route_for,
        page=page,
        page_end=page_end,
        page_label=dict(passage.page_labels).get(page or 0),
        quote=passage.content[start:end],
        boxes=passage.boxes + printed,
        described=described,
        doubt=passage.doubt,
    )


def cite_relation(relation: GraphRelation) -> Citation:
    return Citation(kind="graph", chunk_id=relation.chunk_id, quote=relation.evidence or "", relation=relation)


def find_quote(quote: str, text: str) -> list[Span]:
    """Where `text` has these words, whatever the spacing and punctuation; empty if it has not.

    An ellipsis parts the quote into several spans: what it skips was not quoted.
    """
    letters, offsets = _letters(text)
    pieces = [piece for part in _ELLIPSIS.split(quote) if (piece := _letters(part)[0])]
    if sum(map(len, pieces)) < MIN_QUOTE_LETTERS:
        return []
    spans, end = [], 0
    for piece in pieces:
        if (found := _find_letters(piece, letters, end)) is None:
            return []
        start, end = found
        spans.append(_widen_to_words(text, offsets[start], offsets[end - 1] + 1))
    return spans


def _find_letters(piece: str, letters: str, start: int) -> Span | None:
    if (found := letters.find(piece, start)) >= 0:
        return found, found + len(piece)
    if not NEAR_QUOTE_LETTERS <= len(piece) <= len(letters) - start:
        return None
    near = partial_ratio_alignment(piece, letters[start:], score_cutoff=NEAR_QUOTE_SCORE)
    if near is None:
        return None
    first, last = start + near.dest_start, start + near.dest_end
    # Korean negates at the end, so the letters just after the match count.
    after = "".join(_NEGATION.findall(letters[last : last + 3]))
    return (first, last) if _DECISIVE.findall(piece) == _DECISIVE.findall(letters[first:last] + after) else None


def _widen_to_words(text: str, start: int, end: int) -> Span:
    """So that "5일" is never shown as a quote of "15일", nor "보상하" of "보상하지 않습니다"."""
    while start > 0 and not text[start - 1].isspace() and (text[start - 1].isalnum() or text[start].isdigit()):
        start -= 1
    rest = _REST_OF_WORD.match(text, end)
    return start, rest.end() if rest else end


def _letters(text: str) -> tuple[str, list[int]]:
    """Letters and digits only, with each one's offset in `text`."""
    kept = [
        (letter, offset)
        for offset, char in enumerate(text)
        if char.isalpha() or char.isdecimal()
        for letter in unicodedata.normalize("NFKC", char).lower()
    ]
    return "".join(letter for letter, _ in kept), [offset for _, offset in kept]
