"""The figures that a quote stands for: those of its own sentences, since one article often has several deadlines."""

import re

from tools.document.evidence import SearchResult
from tools.document.geometry import Span
from tools.text.quantities import ARTICLE, BARE, Quantity, find_quantities

# "매일 7만원" supports "1일 7만원".
_FIGURES_IN_WORDS = {
    r"매일|하루|일당|\b(?:daily|(?:per|each|a) day)\b": "1일",
    r"매월|매달|(?<![가-힣])월 \d|\b(?:monthly|(?:per|each|a) month)\b": "1개월",
    r"매년|연간|(?<![가-힣])연 ?\d|\b(?:annual(?:ly)?|(?:per|each|a) year)\b": "1년",
    r"전액|\bin full\b": "100%",
}
_SENTENCE_BREAK = re.compile(r"\n|(?<=[다요a-z)])\.\s(?![^\n]*\|)(?!\d)")
_UNIT = r"[천만억]?\s?원|%|일|개월|년|세|시간|[$€£]"
_COLUMN_UNIT = re.compile(rf"(?:\(|단위\s?:?\s?)\s*({_UNIT})\s*(?:\)|,|$)|[률율]\s*$")
_TABLE_UNIT = re.compile(rf"단위\s?:?\s?({_UNIT})")


def quantities_of(passage: SearchResult, span: Span) -> list[Quantity]:
    """Its titles count too, and so does any article that the passage names."""
    around = sentences_around(passage.content, span)
    texts = [around, passage.doc_title, *passage.path, *_cells_with_units(passage.content, around)]
    texts += [figure for words, figure in _FIGURES_IN_WORDS.items() if re.search(words, around, re.IGNORECASE)]
    articles = [figure for figure in find_quantities(passage.content) if figure.unit == ARTICLE]
    return [*articles, *(figure for text in texts for figure in find_quantities(text))]


def sentences_around(text: str, span: Span) -> str:
    """A table row counts as one sentence."""
    breaks = [found.end() for found in _SENTENCE_BREAK.finditer(text)]
    start = max((offset for offset in breaks if offset <= span[0]), default=0)
    return text[start : min((offset for offset in breaks if offset >= span[1]), default=len(text))]


def _cells_with_units(passage: str, quoted: str) -> list[str]:
    """A quoted row's headings, and its bare numbers with the unit that their column or the table names."""
    rows = [line.split("|") for line in quoted.splitlines() if line.startswith("|")]
    if not rows:
        return []
    header = next(line for line in passage.splitlines() if "|" in line).split("|")
    cells = list(header)
    for row in rows:
        for heading, cell in zip(header, row, strict=False):
            unit = _COLUMN_UNIT.search(heading.strip()) or _TABLE_UNIT.search(passage)
            if unit and [figure.unit for figure in find_quantities(cell)] == [BARE]:
                sign = unit[1] or "%"
                cells.append(sign + cell.strip() if sign in "$€£" else cell.strip() + sign)
    return cells
