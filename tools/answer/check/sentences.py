"""Checks a written sentence against what it cites, in code."""

import re
from collections.abc import Sequence

from tools.answer.check.calculation import CalculationError, redo
from tools.answer.check.drafts import DraftSentence
from tools.answer.check.quoted_quantities import quantities_of, sentences_around
from tools.answer.check.reversal import Quoted, reverses_the_terms
from tools.answer.citations import Citation, cite_relation, cite_span, find_quote
from tools.answer.claims import Statement
from tools.answer.context import Evidence
from tools.core.notices import Notice
from tools.document.evidence import TRUSTED_RELATION, GraphRelation, SearchResult
from tools.document.geometry import Span
from tools.text.language import language_of
from tools.text.quantities import AGE, ARTICLE, BARE, COUNT, Quantity, find_quantities

# Under this share of letter pairs in common, a sentence is about something else than what it cites.
MIN_SHARED_WORDING = 0.2
MAX_TOPIC_CHARACTERS = 80

_LIST_ITEM = re.compile(r"\s*(?:\d+[.)]|[가-하][.)]|\(\w{1,3}\)|[a-z][.)]|[-•·])\s")
# 1회당 and 1인당 mean "each".
_EACH = re.compile(r"1\s?[가-힣]{1,2}\s?당")
# Beside one of these, the reader's own figure would read as a limit of the terms.
_BOUNDS = re.compile(r"\s?(?:까지|부터|이[상하내]|미만|초과|[~∼]|(?:and|or) (?:over|under|older|above|below))")
_BOUNDED = re.compile(r"(?:[~∼]|\b(?:up to|until|under|over|from)(?: the)?(?: age)?(?: of)?)\s?$", re.IGNORECASE)
_WORTH = re.compile(r"\s?(?:짜리|상당)")

Quotation = tuple[SearchResult, Span]


def check_sentence(sentence: DraftSentence, evidence: Evidence, question: str, *, compares: bool = False) -> Statement:
    """Citations of unknown ids, and quotes that are not in their passage, are dropped first.

    Where the answer `compares` documents, a sentence about several is checked by tools/answer/compare/verdicts.py.
    """
    quoted = [
        (passage, span)
        for key, words in sentence.quotes
        if (passage := evidence.chunks.get(key))
        for span in find_quote(words, passage.content)
    ]
    relations = [evidence.relations[key] for key, _ in sentence.quotes if key in evidence.relations]
    cites = [*(cite_span(*place) for place in quoted), *(_cite_relation(relation, evidence) for relation in relations)]
    problem = (
        _lack_of_support(sentence, evidence, quoted, relations)
        or _other_subject(sentence.text, quoted, relations)
        or _reversal(sentence.text, quoted)
        or _unfounded_figure(sentence, quoted, relations, question)
        or (None if compares else _blend(sentence, quoted, relations, question))
    )
    return Statement(
        text=sentence.text,
        part=sentence.part,
        instead=sentence.instead,
        disputed=sentence.disputed,
        problem=problem,
        cites=tuple(dict.fromkeys(cites)),
    )


def topics_without_new_figures(topics: Sequence[str], question: str) -> list[str]:
    """What the writer could not find is shown with no citation, so it may be no more than a topic."""
    asked = find_quantities(question)

    def is_topic(text: str) -> bool:
        figures_asked = all(figure.unit == ARTICLE or figure.is_among(asked) for figure in find_quantities(text))
        return figures_asked and 0 < len(text) <= MAX_TOPIC_CHARACTERS

    return list(dict.fromkeys(topic if is_topic(topic) else "…" for topic in topics))


def _cite_relation(relation: GraphRelation, evidence: Evidence) -> Citation:
    """With its page, when the passage that states it is at hand."""
    for passage in evidence.chunks.values():
        if passage.chunk_id == relation.chunk_id and (spans := find_quote(relation.evidence or "", passage.content)):
            return cite_span(passage, spans[0]).model_copy(update={"kind": "graph", "relation": relation})
    return cite_relation(relation)


def _lack_of_support(
    sentence: DraftSentence,
    evidence: Evidence,
    quoted: Sequence[Quotation],
    relations: Sequence[GraphRelation],
) -> str | None:
    if quoted:
        return None
    if any(key in evidence.chunks for key, _ in sentence.quotes):
        return Notice.QUOTE_MISSING.value
    if not relations:
        return Notice.UNCITED.value
    if any(relation.confidence < TRUSTED_RELATION for relation in relations):
        return f"it rests on a relation with confidence under {TRUSTED_RELATION}"
    return None if _are_chained(relations) else "the relations that it cites do not form a chain"


def _are_chained(relations: Sequence[GraphRelation]) -> bool:
    links = [{relation.source, relation.target} for relation in relations]
    reached = set(links[0])
    for _ in links:
        reached.update(*[link for link in links if link & reached])
    return all(link <= reached for link in links)


def _other_subject(text: str, quoted: Sequence[Quotation], relations: Sequence[GraphRelation]) -> str | None:
    cited = " ".join(
        [
            *(f"{p.issuer} {p.doc_title} {' '.join(p.path)} {p.content}" for p, _ in quoted),
            *map(_relation_text, relations),
        ]
    )
    if language_of(text) != language_of(cited):
        return None
    mine = _word_pieces(text)
    shared = len(mine & _word_pieces(cited))
    return Notice.OFF_SUBJECT.value if shared < MIN_SHARED_WORDING * len(mine) else None


def _word_pieces(text: str) -> set[str]:
    """Pairs of Korean letters and the starts of English words, which survive most inflection."""
    return {*re.findall(r"(?=([가-힣]{2}))", text), *re.findall(r"\b[a-z]{4}", text.lower())}


def _reversal(text: str, quoted: Sequence[Quotation]) -> str | None:
    places = [
        Quoted(passage.role, _lead_in(passage.content, span), sentences_around(passage.content, span))
        for passage, span in quoted
    ]
    return Notice.REVERSED.value if reverses_the_terms(text, places) else None


def _lead_in(text: str, span: Span) -> str:
    """The last sentence before the list that the span is in."""
    *above, own = text[: span[1]].split("\n")
    line = next((line for line in reversed(above) if not _LIST_ITEM.match(line)), "") if _LIST_ITEM.match(own) else ""
    return sentences_around(line, (len(line) - 1, len(line)))


def _unfounded_figure(
    sentence: DraftSentence, quoted: Sequence[Quotation], relations: Sequence[GraphRelation], question: str
) -> str | None:
    trusted = [_relation_text(relation) for relation in relations if relation.confidence >= TRUSTED_RELATION]
    known = [*find_quantities("\n".join(trusted)), *(figure for place in quoted for figure in quantities_of(*place))]
    for calculation in sentence.calculations:
        try:
            known += redo(calculation, known, find_quantities(question))
        except CalculationError as error:
            return Notice.MISCALCULATED.format(calculation=calculation, cause=error)
    for figure in find_quantities(sentence.text):
        if not (figure.is_among(known) or _claims_nothing(figure, sentence.text, question)):
            return Notice.FIGURE_MISSING.format(figure=sentence.text[figure.start : figure.end])
    return None


def _claims_nothing(figure: Quantity, text: str, question: str) -> bool:
    """It only names the reader's own thing, as the question did: 아이폰 15, 100만원짜리 노트북, F32, 만 67세."""
    if (figure.unit == AGE or figure.unit.startswith("code")) and figure.is_among(find_quantities(question)):
        return not (_BOUNDS.match(text, figure.end) or _BOUNDED.search(text, max(0, figure.start - 20), figure.start))
    if figure.unit in (BARE, COUNT) and _EACH.match(text, figure.start):
        return True
    if figure.unit == BARE or figure.unit.startswith("code"):
        name = re.search(r"(?<![^\W\d])[^\W\d]++[ -]?$", text[: figure.start])
        return bool(name and name[0] + text[figure.start : figure.end] in question)
    return bool(_WORTH.match(text, figure.end)) and figure.is_among(find_quantities(question))


def _blend(
    sentence: DraftSentence, quoted: Sequence[Quotation], relations: Sequence[GraphRelation], question: str
) -> str | None:
    """One product's limit beside another's deductible would read as one contract."""
    by_document: dict[str, list[Quotation]] = {}
    for place in quoted:
        by_document.setdefault(cite_span(*place).document, []).append(place)
    alone = (_unfounded_figure(sentence, places, relations, question) for places in by_document.values())
    return Notice.BLENDED.format(what="figures") if len(by_document) > 1 and all(alone) else None


def _relation_text(relation: GraphRelation) -> str:
    return f"{relation.source}; {relation.predicate}; {relation.target}; {relation.evidence or ''}"
