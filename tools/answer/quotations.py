"""A quoted provision as a statement of an answer."""

from tools.answer.citations import cite_span
from tools.answer.claims import Statement
from tools.answer.quote import Provision
from tools.document.geometry import Span


def statement_of(provision: Provision) -> Statement:
    cites = tuple(cite_span(provision.evidence, span) for span in _joined(provision))
    return Statement(
        text="\n".join(cite.quote for cite in cites),
        part="summary" if provision.role == "answer" else "details",
        role=provision.role,
        omitted=provision.omitted,
        cites=cites,
    )


def _joined(provision: Provision) -> list[Span]:
    """Spans with only spaces or a table's rule between them are one quote."""
    spans: list[Span] = []
    for start, end in provision.spans:
        if spans and not provision.evidence.content[spans[-1][1] : start].strip("|-: \n"):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
