"""A quoted provision as a statement of an answer."""

from tools.answer.citations import cite_span
from tools.answer.claims import Statement
from tools.answer.quote import Provision
from tools.document.evidence import SearchResult
from tools.document.geometry import Span, lines_within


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
    """Spans with only spaces or a table's rule between them are one quote, unless they were printed pages apart."""
    spans: list[Span] = []
    for start, end in provision.spans:
        if spans and _runs_on(provision.evidence, spans[-1], (start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _runs_on(passage: SearchResult, before: Span, after: Span) -> bool:
    """A passage of a long list or table repeats its lead-in or header, which may be from a far earlier page."""
    if passage.content[before[1] : after[0]].strip("|-: \n"):
        return False
    lines = lines_within(passage.content, passage.printed_lines, before[0], after[1])
    pages = {line.box.page for line in lines}
    return not pages or max(pages) - min(pages) < len(pages)
