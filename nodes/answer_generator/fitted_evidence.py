"""The evidence that the writer is shown: all of it, or as much as fits in its context."""

from dataclasses import dataclass, field

from nodes.answer_generator.prompts import writer_request
from nodes.answer_generator.state import Brief, Request
from tools.answer.context import Evidence, context_xml
from tools.answer.render.phrases import phrases_for
from tools.answer.strongest_evidence import belongs_with, ranks_in, strongest_first
from tools.core.notices import Notice
from tools.models import ChatModel


@dataclass(frozen=True, slots=True)
class FittedEvidence:
    """`context` is its XML. `caution` is for the answer, where what was left out may hold a condition."""

    evidence: Evidence
    context: str
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    caution: str = ""


def fit_evidence(model: ChatModel, system: str, request: Request, context: str) -> FittedEvidence:
    """Drop the ontology rules, and then the weakest evidence. If even the least is too long, the call will say so."""
    whole, brief = request.evidence, request.brief or Brief()
    if model.fits(system, writer_request(context, brief)):
        return FittedEvidence(whole, context)
    chunks = list(whole.chunks.values())
    ranks = brief.ranks or ranks_in([each for each in chunks if each.source == source] for source in brief.compared)
    ids, least = strongest_first(whole, ranks, brief.last_reply)

    def with_first(count: int) -> str:
        evidence = whole.without(ids[count:])
        return context_xml(request.query, evidence, [], request.center_term, is_brief=bool(request.brief))

    count = max(least, model.most_that_fit(system, lambda n: writer_request(with_first(n), brief), len(ids)))
    kept = whole.without(ids[count:])
    lost = [chunk for key, chunk in whole.chunks.items() if key not in kept.chunks]
    warning = Notice.EVIDENCE_LEFT_OUT.format(lost=len(ids) - count, count=len(ids))
    may_lack_a_condition = any(belongs_with(chunk, kept.chunks.values()) for chunk in lost)
    caution = phrases_for(request.query).left_out if may_lack_a_condition else ""
    return FittedEvidence(kept, with_first(count), ids[count:], [warning] if ids[count:] else [], caution)
