"""Choose the provisions that decide a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tools.answer.placed_clauses import PlacedClause
from tools.answer.quote import companions
from tools.answer.quote.articles import in_place_asked_for, picks_out_a_part, whole_place
from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import Candidate, candidates_for, candidates_in
from tools.answer.quote.confidence import chance, figure_lacking, signals_of
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.pool import Pool
from tools.answer.quote.provisions import Provision
from tools.answer.quote.ranking import KEY_ROOM, LEAST_ODDS, Ranking, any_provision, key_answer, one_provision, rank
from tools.answer.quote.vocabulary import vocabulary_of_pool, vocabulary_of_store
from tools.answer.quote.weights import fitted_weights
from tools.core.defaults import SURE
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.query import read_query
from tools.retrieval.graph.leads import leads_from
from tools.retrieval.sections import section_around

QUOTING_POOL = 20  # search hits to choose from
LOOSE = 0.45  # the most confidence in a worked example, or in an answer without the figure that is asked for
SILENT_FROM = 0.4  # the chance that the documents do not say from which nothing is quoted


@dataclass(frozen=True, slots=True)
class Quoting:
    """`provisions` come most decisive first, and `confidence` is the chance that the first of them is right.

    Unless it `is_sure`, those with the role "answer" are up to three candidates. `missing_terms` are the question's
    words that the documents lack, and `unanswered` those of its several questions on which they are silent.
    """

    provisions: tuple[Provision, ...] = ()
    confidence: float = 0.0
    declined: Literal["nothing_found", "only_shared_words", "other_language"] | None = None
    missing_terms: tuple[str, ...] = ()
    is_sure: bool = False
    unanswered: tuple[str, ...] = ()
    likely: tuple[tuple[PlacedClause, float], ...] = ()  # the clauses that may decide, with their chances, best first

    @property
    def answering(self) -> list[Provision]:
        """Those of the key answer, without what only goes with them."""
        return [each for each in self.provisions if each.role == "answer"]


@dataclass(frozen=True, slots=True)
class _Finding:
    ranking: Ranking
    confidence: float


def choose_provisions(
    question: str,
    evidence: Sequence[SearchResult],
    collection: str | None = None,
    filter: SearchFilter | None = None,
    *,
    sure: float = SURE,
) -> Quoting:
    """With a `collection`, provisions may also come from passages that edges lead to, within `filter`."""
    query, pool = read_query(question), Pool(evidence, collection)
    vocabulary = vocabulary_of_store(query, pool, collection, filter) if collection else vocabulary_of_pool(query, pool)
    ask = Ask(query, vocabulary)
    candidates = candidates_for(ask, pool)
    place = in_place_asked_for(ask, candidates)
    if place and not picks_out_a_part(ask, place):
        whole = candidates_for(ask, _with_sections(pool, place, collection, filter))
        return Quoting(whole_place(whole), 1.0, is_sure=True)
    if query.only_asks_for_text:
        return Quoting(declined="nothing_found")

    asks = [Ask(part, vocabulary) for part in query.parts]
    found = [_find(each, candidates_for(each, pool)) for each in asks] or [_find(ask, place or candidates)]
    if not (findings := [each for each in found if each]):
        if vocabulary.languages and query.language not in vocabulary.languages:
            return Quoting(declined="other_language")
        return Quoting(declined="only_shared_words" if evidence else "nothing_found", missing_terms=tuple(ask.missing))

    confidence, first = min(each.confidence for each in findings), findings[0].ranking
    together, room = one_provision if confidence >= sure else any_provision, KEY_ROOM // len(findings)
    excerpts, *others = (key_answer(each.ranking, together, room) for each in findings)
    for candidate in (candidate for other in others for candidate in other.chosen):
        excerpts.add(candidate, "answer")
    for each in findings:
        _add_companions(excerpts, each.ranking, pool, collection, filter)
    return Quoting(
        tuple(companions.with_overrides(ask, excerpts.provisions)),
        confidence,
        missing_terms=tuple(word for word in ask.missing if word in ask.proper),
        is_sure=confidence >= sure,
        unanswered=tuple(part.focus.text for part, each in zip(query.parts, found, strict=False) if not each),
        likely=tuple(
            (PlacedClause(each.passage, each.clause), first.chances[each]) for each in first.likely(LEAST_ODDS)
        ),
    )


def is_declined(silent: float, right: float) -> bool:
    """The two chances are fitted apart, so both can be high. Then the likelier decides."""
    return silent >= max(SILENT_FROM, right)


def _find(ask: Ask, candidates: Sequence[Candidate]) -> _Finding | None:
    """None if the documents probably do not say."""
    if ask.vocabulary.naming.is_unknown or not any(each.in_reach.any() or each.clause.topics for each in candidates):
        return None
    weights = fitted_weights()
    ranking = rank(ask, candidates, weights)
    key = key_answer(ranking, one_provision)
    signals = signals_of(ranking, key)
    confidence = chance(signals, weights.right)
    if is_declined(chance(signals, weights.silent), confidence):
        return None
    is_made_up = ranking.best.clause.aside == "example" and not ask.wanted.about_an_example
    return _Finding(ranking, min(confidence, LOOSE) if is_made_up or figure_lacking(ranking, key) else confidence)


def _add_companions(
    excerpts: Excerpts, ranking: Ranking, pool: Pool, collection: str | None, filter: SearchFilter | None
) -> None:
    ask, best = ranking.ask, ranking.best
    companions.add_paragraph(excerpts, ranking)
    if ask.wanted.wants_a_list:
        article = candidates_for(ask, _with_sections(pool, [best], collection, filter))
        companions.add_rest_of_article(excerpts, best, article)
    elif collection:
        leads = leads_from([best.passage], ask.query, collection=collection, filter=filter)
        leads = [lead for lead in leads if companions.may_quote(ask, lead)]
        reached = Pool([lead.passage for lead in leads], collection, pool)
        for lead in leads:
            if candidates := list(candidates_in(ask, lead.passage, reached)):
                companions.add_lead(excerpts, best, lead, rank(ask, candidates, fitted_weights()))
    companions.add_runners_up(excerpts, ranking)


def _with_sections(pool: Pool, place: Sequence[Candidate], collection: str | None, filter: SearchFilter | None) -> Pool:
    """The whole of these candidates' sections, in reading order."""
    passages = list({each.passage.chunk_id: each.passage for each in place}.values())
    return Pool(section_around(passages, collection, filter) if collection else passages, collection, pool)
