"""Fill a short answer: the deciding clause, what limits it, and what else the question needs."""

import re
import unicodedata
from collections.abc import Sequence

from tools.answer.quote.candidates import NEARBY, Candidate, candidates_in, title_terms
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.provisions import ProvisionRole
from tools.answer.quote.topics import Ask
from tools.retrieval.graph.leads import Lead
from tools.retrieval.weights import Way

# The weight of the question's words that a clause must add to be quoted for them.
TELLING = 0.2
DECISIVE = 0.45

# How far under the best score a further clause may be, and how many there may be: when sure, and when not.
SURE_MARGIN, UNSURE_MARGIN = 0.12, 0.6
SURE_RUNNERS_UP, UNSURE_RUNNERS_UP = 2, 8
SURE, UNSURE = 0.8, 0.5
FIGURE_MARGIN = 0.45
BINDING_MARGIN = 0.4
MOST_CARVE_OUTS = 2
CARVE_OUT_MARGIN = 0.4
SHORT_SECTION = 400  # characters
SAME_SECTION = 0.2  # a clause beside the best one is less likely to be beside the point
CONSIDERED = 60

_CITES_PARAGRAPH = re.compile(r"^.\s*제\s?([1-9①-⑨])\s?항")
_CARVES_OUT = re.compile(
    r"(?:제외합니다|(?:포함되지|포함하지|해당하지|해당되지|보지|보상하지|보장하지|지급하지) 않습니다)\.?$"
)
_EXCLUSIONS: tuple[Way, ...] = ("exclusion", "inherited_exclusion", "cited_exclusion")
_PART_OF_THE_COVER: tuple[Way, ...] = (*_EXCLUSIONS, "benefit", "table", "detail")
_WITH_COVER: tuple[Way, ...] = ("benefit", "exclusion", "inherited_exclusion")
_WITH_A_SUM: tuple[Way, ...] = ("exclusion",)


def own_weight(ask: Ask, candidate: Candidate) -> float:
    """The weight of the most telling word of the question that this clause has and its titles lack."""
    titles = title_terms(candidate.passage)
    owned = zip(ask.known, candidate.own, strict=True)
    return max((t.weight * share for t, share in owned if t.is_telling and not t.share_in(titles)), default=0)


def add_figure(excerpts: Excerpts, ask: Ask, ranked: Sequence[Candidate], leads: Sequence[Lead]) -> None:
    """A benefit says what it pays for; how much may stand in a later sentence, or in the article of its details."""
    best = excerpts.chosen[0]
    if not ask.wanted.is_figure or best.figure == 1:
        return
    near = [each for each in ranked if each.passage is best.passage or _is_beside(each, best)]
    near += [
        each
        for lead in leads
        if lead.way in ("detail", "benefit")
        for each in candidates_in(lead.passage, ask, lead.relevance)
    ]
    stating = [
        each
        for each in near
        if each.figure == 1
        and not each.clause.aside
        and (each.score >= best.score - FIGURE_MARGIN or each.passage.role == "benefit")
    ]
    if stating:
        excerpts.add(max(stating, key=lambda each: each.score), "answer")


def add_limits(excerpts: Excerpts, ask: Ask, leads: Sequence[Lead]) -> None:
    """What the deciding clause's edges lead to. A question about cover always gets the benefit and its exclusions."""
    always = () if not ask.wanted.about_cover else _WITH_A_SUM if ask.wanted.is_figure else _WITH_COVER
    offers: list[tuple[float, Candidate, ProvisionRole]] = []
    for lead in leads:
        candidates = candidates_in(lead.passage, ask, lead.relevance) if _may_quote(ask, lead) else []
        if not candidates:
            continue
        best = max(candidates, key=lambda candidate: (_news_in(candidate, ask, excerpts), candidate.score))
        news = _news_in(best, ask, excerpts)
        if news >= DECISIVE and always and lead.way in _EXCLUSIONS:
            # Under the heading for the answer, the benefit alone would read as a yes.
            offers.append((1 + news, best, "answer"))
        elif news >= (TELLING if lead.way in _PART_OF_THE_COVER else 2 * DECISIVE):
            offers.append((news, best, lead.role))
        elif lead.way in always and (lead.way != "benefit" or lead.passage.role == "benefit"):
            offers.append((-always.index(lead.way), candidates[0], lead.role))
    for news, candidate, role in sorted(offers, key=lambda offer: -offer[0]):
        if news <= 0 or _news_in(candidate, ask, excerpts) >= TELLING:
            excerpts.add(candidate, role)


def add_binding_terms(excerpts: Excerpts, ranked: Sequence[Candidate]) -> None:
    """A guidebook may say it best, but it is the terms that decide."""
    binding = next((each for each in ranked if each.passage.section_kind in ("body", "appendix")), None)
    if binding and binding.score >= ranked[0].score - BINDING_MARGIN:
        excerpts.add(binding, role_beside_answer(binding))


def add_carve_outs(excerpts: Excerpts, ask: Ask, ranked: Sequence[Candidate]) -> None:
    """Terms also exclude outside their exclusions article, as where they define what counts as surgery."""
    best = ranked[0].passage
    if not (ask.wanted.about_cover and not ask.wanted.is_figure):
        return
    quoted = {each.passage.chunk_id for each in excerpts.chosen}
    carving = [
        each
        for each in ranked
        if (each.passage.source, each.passage.scope) == (best.source, best.scope)
        and (best.in_rider or each.passage.chunk_id in quoted)
        and each.passage.role in ("benefit", "definitions", "detail")
        and _CARVES_OUT.search(each.clause.text)
        and each.score >= ranked[0].score - CARVE_OUT_MARGIN
    ]
    for candidate in carving[:MOST_CARVE_OUTS]:
        excerpts.add(candidate, "exclusion")


def add_context(excerpts: Excerpts, ranked: Sequence[Candidate]) -> None:
    """A short section is read whole, and a paragraph that builds on the first is read with it."""
    best = ranked[0]
    same = sorted((each for each in ranked if each.passage is best.passage), key=lambda each: each.clause.spans)
    if len(best.passage.content) <= SHORT_SECTION and not best.clause.is_row and best.passage.role != "exclusion":
        context = [each for each in same if not each.clause.is_row]
    else:
        cited = {chr(ord("①") + unicodedata.digit(number) - 1) for number in _CITES_PARAGRAPH.findall(best.clause.text)}
        context = [each for each in same if each.clause.text[0] in cited][:1]
    for candidate in context:
        excerpts.add(candidate, role_beside_answer(candidate))


def add_runners_up(excerpts: Excerpts, ask: Ask, ranked: Sequence[Candidate], confidence: float) -> None:
    """Clauses nearly as good as the best, or that speak of what it leaves out; more of them the less sure it is."""
    doubt = max(0, 1 - confidence / SURE) ** 0.5
    least = ranked[0].score - (SURE_MARGIN + doubt * (UNSURE_MARGIN - SURE_MARGIN))
    room = round(SURE_RUNNERS_UP + doubt * (UNSURE_RUNNERS_UP - SURE_RUNNERS_UP))
    total = sum(topic.weight for topic in ask.known) or 1
    waiting = [
        each
        for each in ranked[:CONSIDERED]
        if _has_a_say(each, ranked[0], ask) or (confidence < UNSURE and _is_beside(each, ranked[0]))
    ]
    if ranked[0].passage.section_kind != "front_matter" and (confidence >= UNSURE or ask.naming.riders):
        # Once the terms have answered, a guidebook can only repeat them.
        waiting = [each for each in waiting if each.passage.section_kind != "front_matter"]
    while waiting and room:
        news = {each: _news_in(each, ask, excerpts) for each in waiting}
        worths = {
            each: each.score + news[each] / total + SAME_SECTION * _is_beside(each, ranked[0]) for each in waiting
        }
        candidate = max(waiting, key=worths.__getitem__)
        if worths[candidate] < least:
            return
        waiting.remove(candidate)
        # Beside a sure answer, an unrelated provision reads as if it applied. An unsure one is shown as the nearest.
        if confidence < UNSURE or news[candidate] >= DECISIVE or _is_on_the_same_point(candidate, ranked[0], ask):
            room -= not excerpts.holds(candidate) and excerpts.add(candidate, role_beside_answer(candidate))


def role_beside_answer(candidate: Candidate) -> ProvisionRole:
    role = candidate.passage.role
    if role == "exclusion":
        return role
    return "definition" if role == "definitions" else "table" if candidate.clause.is_row else "detail"


def _is_beside(one: Candidate, other: Candidate) -> bool:
    return (one.passage.source, one.passage.path) == (other.passage.source, other.passage.path) and bool(
        one.passage.path
    )


def _has_a_say(candidate: Candidate, best: Candidate, ask: Ask) -> bool:
    """More than its titles speak for it, or else as much as for the best."""
    return bool(candidate.figure or own_weight(ask, candidate)) or candidate.score >= best.score - SURE_MARGIN


def _is_on_the_same_point(candidate: Candidate, best: Candidate, ask: Ask) -> bool:
    """Whether it has the most telling word that the best clause has, and a figure if that one does."""
    key = max(range(len(ask.known)), key=lambda index: ask.known[index].weight * best.shares[index], default=None)
    return key is not None and candidate.shares[key] > NEARBY and (bool(candidate.figure) or best.figure < 1)


def _may_quote(ask: Ask, lead: Lead) -> bool:
    """Another rider's terms bind the named one only where that one cites or follows them."""
    binds = ask.allows(lead.passage) or lead.role in ("inherited", "exclusion", "table", "definition")
    return binds and lead.passage.chunk_id != lead.origin and lead.passage.section_kind != "front_matter"


def _news_in(candidate: Candidate, ask: Ask, excerpts: Excerpts) -> float:
    """The weight of the question's words that this clause has and nothing chosen has."""
    return sum(
        topic.weight * max(0, candidate.own[index] - max(chosen.shares[index] for chosen in excerpts.chosen))
        for index, topic in enumerate(ask.known)
        if topic.is_telling
    )
