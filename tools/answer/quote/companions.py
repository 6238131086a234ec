"""What goes with a key answer: the rest of its paragraph or list, its exclusions, its figure and its table row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import TELLING, Candidate, news_in
from tools.answer.quote.excerpts import WHOLE_ROOM, Excerpts
from tools.answer.quote.features import wanted_figure
from tools.answer.quote.provisions import Provision, ProvisionRole, length_of
from tools.answer.quote.ranking import KEY_ROOM, Ranking, one_provision
from tools.retrieval.graph.leads import Lead
from tools.retrieval.graph.routes import route

ROOM = 1_300  # letters of quotation in one answer
PARAGRAPH_ROOM = 230  # a paragraph this short is read whole
LEAST_ODDS = 0.01  # against the best clause
RIVAL_ODDS = 0.5  # another document that is nearly as likely may disagree, so it is shown too


def add_paragraph(excerpts: Excerpts, ranking: Ranking) -> None:
    """The sentences beside the best one may restrict it."""
    paragraph = ranking.best.clause.paragraph
    beside = [each for each in ranking.chances if each.clause in paragraph and not each.clause.needs_items]
    for each in beside if length_of(paragraph) <= PARAGRAPH_ROOM else ():
        if not excerpts.add(each, "answer", room=KEY_ROOM):
            excerpts.add(each, role_beside_answer(each))


def add_rest_of_article(excerpts: Excerpts, best: Candidate, article: Sequence[Candidate]) -> None:
    """For a question that wants a list. `article` is in reading order, and may go on in other passages."""
    lead_ins = {clause.text for clause in (*best.clause.leads, best.clause) if clause.items_elsewhere}
    for each in article:
        if each.clause.text in lead_ins:
            excerpts.add(each, "answer", room=WHOLE_ROOM)
    for each in article:
        if each.clause.needs_items or each.clause.leads:
            excerpts.add(each, role_beside_answer(each), room=WHOLE_ROOM)


def may_quote(ask: Ask, lead: Lead) -> bool:
    """Another rider's terms bind the named one only where that one cites or follows them."""
    binds = ask.allows(lead.passage) or lead.role in ("inherited", "exclusion", "table", "definition")
    return binds and lead.passage.chunk_id != lead.origin and lead.passage.section_kind != "front_matter"


def add_lead(excerpts: Excerpts, answer: Candidate, lead: Lead, reached: Ranking) -> None:
    """The best clause of a passage that an edge leads to from `answer`, if it adds a word or the figure asked for.

    A question about cover always gets the benefit and its exclusions, and an exclusion gets what sets it aside.
    """
    ask = reached.ask
    excerpts.chances |= reached.by_clause
    with_news = [each for each in reached.chances if news_in(ask, each, excerpts.chosen) >= TELLING]
    best = with_news[0] if with_news else reached.best
    lacks_figure = not any(wanted_figure(ask, each) for each in excerpts.chosen)
    has_the_figure = lead.way in ("detail", "benefit") and lacks_figure and wanted_figure(ask, best)
    is_set_aside = answer.passage.contract in ask.vocabulary.set_aside.get(lead.passage.label, ())
    is_on_the_point = (ask.weights * best.in_reach * answer.own).max(initial=0) >= TELLING
    if is_set_aside:  # it still binds an asker who has not said that they hold the rider
        decides = is_on_the_point and not ask.vocabulary.naming.riders
    else:
        decides = bool(with_news) and lead.role == "exclusion"
    if decides and ask.wanted.about_cover:
        excerpts.add(best, "answer")  # the benefit alone would read as a yes
    elif (has_the_figure or (with_news and lead.way == "table")) and excerpts.add(best, "answer", room=KEY_ROOM):
        return
    elif with_news or has_the_figure or (is_on_the_point and (is_set_aside or lead.way == "exception")):
        excerpts.add(best, role_beside_answer(best) if is_set_aside else lead.role, room=ROOM)
    elif ask.wanted.about_cover and lead.way in ("benefit", "exclusion", "inherited_exclusion"):
        first = min(reached.chances, key=lambda each: each.clause.spans)
        if not _is_for_the_opposite_case(ask, first):
            excerpts.add(first, lead.role, room=ROOM)


def _is_for_the_opposite_case(ask: Ask, opening: Candidate) -> bool:
    """A long article may open with another of its covers: 입원, when 통원 was asked about."""
    terms = opening.clause.terms.union(*(item.terms for item in opening.clause.descendants))
    return any(asked.isdisjoint(terms) and not others.isdisjoint(terms) for asked, others in ask.contrasts)


def add_runners_up(excerpts: Excerpts, ranking: Ranking) -> None:
    """Further likely clauses of the provisions that are shown. One from elsewhere would read as if it applied."""
    shown, rivals = [each.passage for each in excerpts.chosen], ranking.likely(RIVAL_ODDS)
    for each in ranking.likely(LEAST_ODDS):
        is_rival = each in rivals and each.passage.doc_id != ranking.best.passage.doc_id
        if is_rival or any(one_provision(passage, each.passage) for passage in shown):
            excerpts.add(each, role_beside_answer(each), room=ROOM)


def role_beside_answer(candidate: Candidate) -> ProvisionRole:
    role = candidate.passage.role
    if role == "exclusion":
        return role
    return "definition" if role == "definitions" else "table" if candidate.clause.is_row else "detail"


def with_overrides(ask: Ask, provisions: Sequence[Provision]) -> Iterator[Provision]:
    """An exclusion that a rider of the same answer sets aside says so, since it binds only those without the rider."""
    for each in provisions:
        passage = each.evidence
        overriding = ask.vocabulary.set_aside.get(passage.label, ()) if passage.role == "exclusion" else ()
        if riders := [other.evidence.contract for other in provisions if other.evidence.contract in overriding]:
            marks = {"route": route("set_aside", riders[:1], passage.content), "route_for": None}
            yield replace(each, evidence=passage.model_copy(update=marks))
        else:
            yield each
