"""Questions that ask for an article or a table by its number."""

from collections.abc import Sequence

from tools.answer.quote.candidates import Candidate
from tools.answer.quote.companions import DECISIVE, own_weight
from tools.answer.quote.excerpts import ROOM, Excerpts
from tools.answer.quote.provisions import Provision
from tools.answer.quote.topics import Ask
from tools.document.evidence import SearchResult


def place_asked_for(ask: Ask, ranked: Sequence[Candidate], evidence: Sequence[SearchResult]) -> list[Candidate]:
    """Its clauses, best first. Search has decided whose 제2조 is meant, and put that one first."""
    wanted = {mention.key for mention in ask.query.provisions}
    if ask.naming.is_unknown:
        return []
    return [
        candidate
        for candidate in ranked
        if (candidate.passage.source, candidate.passage.scope) == (evidence[0].source, evidence[0].scope)
        and wanted.intersection(candidate.passage.numbers)
    ]


def whole_place(ask: Ask, place: Sequence[Candidate]) -> tuple[Provision, ...]:
    """The place from its start, as far as there is room; nothing, if the question picks out a part of it."""
    if not ask.query.only_asks_for_text and any(own_weight(ask, candidate) >= DECISIVE for candidate in place):
        return ()
    excerpts = Excerpts()
    for candidate in sorted(place, key=_reading_order):
        if not excerpts.add(candidate, "answer", items_room=ROOM // 2):
            break
    return excerpts.provisions


def _reading_order(candidate: Candidate) -> tuple[object, ...]:
    """A passage may begin with a repeated lead-in, so it is placed by where it ends."""
    passage = candidate.passage
    last = passage.lines[-1].box if passage.lines else None
    return (last.page, round(last.x0), last.y0) if last else (), passage.chunk_id, candidate.clause.spans
