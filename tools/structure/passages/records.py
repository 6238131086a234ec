"""Records to passages."""

from collections.abc import Iterator
from dataclasses import replace

from tools.document.model import Passage
from tools.structure.passages.pieces import cut_text, text_of


def cut_record(passage: Passage) -> Iterator[Passage]:
    """Each piece of a long record keeps its fields, and gets the matching share of its translation."""
    pieces = cut_text(passage.page_content)
    if len(pieces) <= 1:
        yield passage
        return
    words = passage.translation_text.split(" ")
    ends = [round(len(words) * piece[-1][1] / len(passage.page_content)) for piece in pieces]
    for piece, start, end in zip(pieces, [0, *ends], ends, strict=False):
        text = text_of(passage.page_content, piece)
        yield replace(passage, page_content=text, translation_text=" ".join(words[start:end]))
