"""Headings in a policy that open no contract and have no label: guides, notices, tables and reprinted law."""

from tools.document.blocks import Family, Rank
from tools.domain.back_matter import names_notice, names_table
from tools.readers.pdf.headings.body import Body, PrintedHeading
from tools.readers.pdf.headings.statutes import reprints_law
from tools.text.numbering.headings import appendix_label

SAME_SIZE = 0.95


def ends_terms(heading: PrintedHeading, last: PrintedHeading | None) -> bool:
    """A notice is never part of an article. A table is not part of the last one, but may be part of an appendix."""
    if names_notice(heading.title):
        return not (last and names_notice(last.title))
    return names_table(heading.title) and not (
        last and (last.family in ("statute", "other") or appendix_label(last.title))
    )


def completes_label(label: PrintedHeading, heading: PrintedHeading) -> bool:
    return label.family == "appendix" and label.rank == Rank.CONTRACT and label.last + 1 == heading.start


def back_family(body: Body, heading: PrintedHeading) -> Family:
    """What a heading with no label opens, once the terms have begun. Only a guide or a notice does not bind."""
    if names_table(heading.title):
        return "appendix"
    return "statute" if heading.family == "statute" or reprints_law(body, heading) else "other"


def opens_other_matter(body: Body, heading: PrintedHeading, last: PrintedHeading | None) -> bool:
    """A large title at the top of a page, unless it is a mere subheading of the appendix that it is in."""
    if (
        not body.opens_page(heading.start)
        or not body.is_large(heading.start)
        or heading.start == 0
        or heading.title[0] in "<〈-"
        or body.runs_on(heading.last)
    ):
        return False
    if body.pages[body.lines[heading.start].page - 1].by_ocr and body.lines[heading.start].page == 1:
        return False
    if last and last.family != "other":
        return SAME_SIZE * body.lines[heading.start].size > body.lines[last.start].size
    return True
