"""Checks a written sentence against what it cites, in code."""

import re
from collections.abc import Sequence

from tools.answer.calculation import CalculationError, redo
from tools.answer.citations import Citation, Span, cite_relation, cite_span, find_quote
from tools.answer.claims import Statement
from tools.answer.context import Evidence
from tools.answer.drafts import DraftSentence
from tools.answer.reversal import reverses_an_exclusion
from tools.evidence import GraphRelation, SearchResult
from tools.text.figures import ARTICLE, BARE, Figure, find_figures
from tools.text.language import language_of

# A relation under this is a hint: it may accompany a claim's support, but cannot be it.
TRUSTED_RELATION = 0.8
# Under this share of letter pairs in common, a sentence is about something else than what it cites.
MIN_SHARED_WORDING = 0.2
MAX_TOPIC_CHARACTERS = 80

# "매일 7만원" supports "1일 7만원".
_RATES = {
    r"매일|하루|일당|\b(?:daily|(?:per|each|a) day)\b": "1일",
    r"매월|매달|\b(?:monthly|(?:per|each|a) month)\b": "1개월",
    r"매년|연간|\b(?:annual(?:ly)?|(?:per|each|a) year)\b": "1년",
}
_COLUMN_UNIT = re.compile(
    r"(?:\(|단위\s?:?\s?)\s*([천만억]?\s?원|%|일|개월|년|세|시간|[$€£])\s*(?:\)|,|$)|([률율])\s*$"
)


def check_sentence(sentence: DraftSentence, evidence: Evidence, question: str) -> Statement:
    """Citations of unknown ids, and quotes that are not in their passage, are dropped first."""
    quoted = [
        (passage, span)
        for key, words in sentence.quotes
        if (passage := evidence.chunks.get(key)) and (span := find_quote(words, passage.content))
    ]
    relations = [evidence.relations[key] for key, _ in sentence.quotes if key in evidence.relations]
    cites = [*(cite_span(*place) for place in quoted), *(_cite_relation(relation, evidence) for relation in relations)]
    problem = (
        _lack_of_support(sentence, evidence, quoted, relations)
        or _other_subject(sentence.text, quoted, relations)
        or _reversal(sentence.text, quoted)
        or _unfounded_figure(sentence, _stated_figures(quoted, relations), question)
    )
    return Statement(
        text=sentence.text,
        part=sentence.part,
        disputed=sentence.disputed,
        problem=problem,
        cites=tuple(dict.fromkeys(cites)),
    )


def topics_without_new_figures(topics: Sequence[str], question: str) -> list[str]:
    """What the writer could not find is shown with no citation, so it may be no more than a topic."""
    asked = find_figures(question)

    def is_topic(text: str) -> bool:
        figures_asked = all(any(figure.is_stated_by(other) for other in asked) for figure in find_figures(text))
        return figures_asked and 0 < len(text) <= MAX_TOPIC_CHARACTERS

    return list(dict.fromkeys(topic if is_topic(topic) else "…" for topic in topics))


def _cite_relation(relation: GraphRelation, evidence: Evidence) -> Citation:
    """With its page, when the passage that states it is at hand."""
    for passage in evidence.chunks.values():
        if passage.chunk_id == relation.chunk_id and (span := find_quote(relation.evidence or "", passage.content)):
            return cite_span(passage, span).model_copy(update={"kind": "graph", "relation": relation})
    return cite_relation(relation)


def _lack_of_support(
    sentence: DraftSentence,
    evidence: Evidence,
    quoted: Sequence[tuple[SearchResult, Span]],
    relations: Sequence[GraphRelation],
) -> str | None:
    if quoted:
        return None
    if any(key in evidence.chunks for key, _ in sentence.quotes):
        return "its quote is not in the passage that it cites"
    if not relations:
        return "it cites none of the evidence"
    if any(relation.confidence < TRUSTED_RELATION for relation in relations):
        return f"it rests on a relation with confidence under {TRUSTED_RELATION}"
    return None if _are_chained(relations) else "the relations that it cites do not form a chain"


def _are_chained(relations: Sequence[GraphRelation]) -> bool:
    links = [{relation.source, relation.target} for relation in relations]
    reached = set(links[0])
    for _ in links:
        reached.update(*[link for link in links if link & reached])
    return all(link <= reached for link in links)


def _other_subject(
    text: str, quoted: Sequence[tuple[SearchResult, Span]], relations: Sequence[GraphRelation]
) -> str | None:
    cited = " ".join([*(f"{' '.join(p.path)} {p.content}" for p, _ in quoted), *map(_relation_text, relations)])
    if language_of(text) != language_of(cited):
        return None
    mine = _word_pieces(text)
    shared = len(mine & _word_pieces(cited))
    return "it is not about the passage that it cites" if shared < MIN_SHARED_WORDING * len(mine) else None


def _word_pieces(text: str) -> set[str]:
    """Pairs of Korean letters and the starts of English words, which survive most inflection."""
    return {*re.findall(r"(?=([가-힣]{2}))", text), *re.findall(r"\b[a-z]{4}", text.lower())}


def _reversal(text: str, quoted: Sequence[tuple[SearchResult, Span]]) -> str | None:
    places = [("".join(passage.path[-1:]), _sentences_around(passage.content, span)) for passage, span in quoted]
    return "it promises what the words that it quotes exclude" if reverses_an_exclusion(text, places) else None


def _unfounded_figure(sentence: DraftSentence, stated: list[Figure], question: str) -> str | None:
    known = list(stated)
    for calculation in sentence.calculations:
        try:
            known += redo(calculation, known, find_figures(question))
        except CalculationError as error:
            return f"the calculation {calculation} does not stand: {error}"
    for figure in find_figures(sentence.text):
        if not any(figure.is_stated_by(other) for other in known):
            return f"{sentence.text[figure.start : figure.end]} is not in the words that it quotes"
    return None


def _stated_figures(quoted: Sequence[tuple[SearchResult, Span]], relations: Sequence[GraphRelation]) -> list[Figure]:
    """Those of the quoted sentences, not of the whole passage: one article often has several deadlines."""
    texts = [_relation_text(relation) for relation in relations if relation.confidence >= TRUSTED_RELATION]
    articles: list[Figure] = []
    for passage, span in quoted:
        around = _sentences_around(passage.content, span)
        texts += [around, passage.doc_title, *passage.path, *_cells_with_units(passage.content, around)]
        texts += [rate for words, rate in _RATES.items() if re.search(words, around, re.IGNORECASE)]
        articles += [figure for figure in find_figures(passage.content) if figure.unit == ARTICLE]
    return [*articles, *(figure for text in texts for figure in find_figures(text))]


def _sentences_around(text: str, span: Span) -> str:
    """A table row counts as one sentence."""
    breaks = [found.end() for found in re.finditer(r"\n|(?<=[다요a-z)])\.\s(?![^\n]*\|)(?!\d)", text)]
    start = max((offset for offset in breaks if offset <= span[0]), default=0)
    return text[start : min((offset for offset in breaks if offset >= span[1]), default=len(text))]


def _cells_with_units(passage: str, quoted: str) -> list[str]:
    """A quoted row's headings, and its bare numbers with the unit that their column or the table names."""
    rows = [line.split("|") for line in quoted.splitlines() if line.startswith("|")]
    if not rows:
        return []
    header = next(line for line in passage.splitlines() if "|" in line).split("|")
    table_unit = re.search(r"단위\s?:?\s?([천만억]?\s?원|%)", passage)
    cells = list(header)
    for row in rows:
        for heading, cell in zip(header, row, strict=False):
            unit = _COLUMN_UNIT.search(heading.strip()) or table_unit
            if unit and [figure.unit for figure in find_figures(cell)] == [BARE]:
                sign = unit[1] or "%"
                cells.append(sign + cell.strip() if sign in "$€£" else cell.strip() + sign)
    return cells


def _relation_text(relation: GraphRelation) -> str:
    return f"{relation.source}; {relation.predicate}; {relation.target}; {relation.evidence or ''}"
