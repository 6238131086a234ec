"""Choose the provisions that decide a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tools.answer.quoting.asking import Ask, read_ask
from tools.answer.quoting.doubting import confidence_in, is_answered
from tools.answer.quoting.provisions import Provision
from tools.answer.quoting.scoring import Candidate, candidates_in
from tools.answer.quoting.selection import Selection, is_picked_out, whole_place
from tools.evidence import SearchResult
from tools.filters import SearchFilter
from tools.knowledge.leads import leads_from
from tools.search.hybrid import MAX_QUERY_LETTERS
from tools.text.decoding import clean_text
from tools.text.language import language_of
from tools.text.question import read_question
from tools.text.references import find_references, label_of_heading
from tools.text.tokens import normalize

QUOTING_POOL = 20  # search hits to choose from
UNSCORED = 0.5  # the search score of a passage that an edge or a caller supplied


@dataclass(frozen=True, slots=True)
class Quoting:
    """`provisions` come most decisive first. `missing_terms` are the question's words that the documents lack."""

    provisions: tuple[Provision, ...] = ()
    confidence: float = 0.0
    declined: Literal["nothing_found", "only_shared_words", "other_language"] | None = None
    missing_terms: tuple[str, ...] = ()


def choose_provisions(
    question: str, evidence: Sequence[SearchResult], collection: str | None = None, filter: SearchFilter | None = None
) -> Quoting:
    """With a `collection`, provisions may also come from passages that edges lead to, within `filter`."""
    question = clean_text(question[:MAX_QUERY_LETTERS])
    ask = read_ask(question, evidence, collection, filter)
    ranked = _rank(ask, evidence)
    if asked_for := [c for c in ranked if _is_place_asked_for(ask, c.passage, evidence[0])]:
        if not any(is_picked_out(ask, candidate) for candidate in asked_for):
            return Quoting(whole_place(ask, asked_for), 1.0)
        ranked = asked_for
    elif ask.places and _only_asks_for_text(question):
        return Quoting(declined="nothing_found")

    rankings = [(ask, ranked), *((part, _rank(part, evidence)) for part in ask.parts)]
    answers = [(asked, best) for asked, ranking in rankings for best in ranking[:1] if is_answered(asked, best)]
    missing = tuple(topic.concept.word for topic in ask.missing)
    if not answers:
        if evidence and all(language_of(passage.content) != language_of(question) for passage in evidence):
            return Quoting(declined="other_language")
        return Quoting(declined="only_shared_words" if evidence else "nothing_found", missing_terms=missing)

    selection, confidence = Selection(ask), confidence_in(*answers[0])
    for _, best in answers:
        selection.add(best, "answer")
    if collection:
        selection.add_limits(leads_from([answers[0][1].passage], question, collection=collection, filter=filter))
    selection.add_runners_up(ranked, confidence)
    return Quoting(selection.provisions, confidence, None, missing)


def _rank(ask: Ask, evidence: Sequence[SearchResult]) -> list[Candidate]:
    top = max((passage.score or 0 for passage in evidence), default=0)
    candidates = [
        candidate
        for passage in evidence
        if ask.allows(passage)
        for candidate in candidates_in(passage, ask, passage.score / top if passage.score else UNSCORED)
    ]
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _only_asks_for_text(question: str) -> bool:
    """Whether little follows the article's number but "내용 알려줘". Passages that cite it are then no answer."""
    text = normalize(question)
    return len(read_question(text[find_references(text)[-1].end :]).concepts) <= 1


def _is_place_asked_for(ask: Ask, passage: SearchResult, first_hit: SearchResult) -> bool:
    """Search puts the article that a question names by number first."""
    labels = {label_of_heading(normalize(title)) for title in passage.path}
    return bool(labels & ask.places) and (passage.source, passage.scope) == (first_hit.source, first_hit.scope)
