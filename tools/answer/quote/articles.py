"""Articles that are quoted whole: one that is asked for by its number, or that holds a list which is asked for."""

from collections.abc import Sequence
from dataclasses import replace

from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import TELLING, Candidate, news_in
from tools.answer.quote.excerpts import WHOLE_ROOM, Excerpts
from tools.answer.quote.provisions import Provision


def in_place_asked_for(ask: Ask, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The clauses of the article or table that the question names. Search has put the right contract's first."""
    if not candidates or ask.vocabulary.naming.is_unknown:
        return []
    wanted, first = {mention.key for mention in ask.query.provisions}, candidates[0].passage
    return [
        each
        for each in candidates
        if (each.passage.source, each.passage.scope) == (first.source, first.scope)
        and wanted.intersection(each.passage.numbers)
    ]


def picks_out_a_part(ask: Ask, place: Sequence[Candidate]) -> bool:
    return not ask.query.only_asks_for_text and any(news_in(ask, each) >= TELLING for each in place)


def whole_place(place: Sequence[Candidate]) -> tuple[Provision, ...]:
    """The clauses from the first on, as far as there is room. The last provision says how many are left."""
    excerpts = Excerpts(whole_lists=True)
    for each in sorted(place, key=_reading_order):
        if not excerpts.add(each, "answer", room=WHOLE_ROOM if excerpts.chosen else None):
            break
    *whole, last = excerpts.provisions
    left = sum(not (excerpts.shows(each.clause) or each.clause.leads) for each in place)
    return (*whole, replace(last, omitted=last.omitted + left))


def _reading_order(candidate: Candidate) -> tuple[object, ...]:
    """A passage may begin with a repeated lead-in, so it is placed by where it ends."""
    passage = candidate.passage
    last = lines[-1].box if (lines := passage.printed_lines) else None
    return (last.page, round(last.x0), last.y0) if last else (), passage.chunk_id, candidate.clause.spans
