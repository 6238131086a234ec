"""Numbered provisions, as a question or a heading names them."""

import re
from dataclasses import dataclass

# In 3조원 and 1조 2천억, 조 is a number.
REFERENCE = re.compile(
    r"(?:제 ?|(?<![\d,.]))(?P<article>\d+(?:-\d+)?) ?조(?! ?원| ?[\d,]+[십백천]?억|[각건치])"
    r"(?:의 ?(?P<branch>\d+)(?![\d항호]))?"
    r"|(?P<appendix>별표|부표|붙임) ?제? ?(?P<appendix_number>\d+(?:-\d+)?)"
    r"|\b(?:article|section|clause|endorsement|art\.) ?(?:no\.? ?)?(?P<english>\d+[a-z]?(?:\.\d+)*)(?![a-z\d])"
    r"|\b(?:annexure|annex|appendix|schedule)[ -]*(?P<english_appendix>\d+|[ivx]+|[a-h])\b"
)
BARE_NUMBER = re.compile(r"(\d+[a-z]?(?:\.\d+)*)(?=[.)]?\s+[a-z])")  # 4.2 Exclusions


@dataclass(frozen=True, slots=True)
class Reference:
    """`label` is the same for every way of writing it."""

    label: str
    start: int
    end: int
    is_appendix: bool


def find_references(text: str) -> list[Reference]:
    """`text` is normalised."""
    return [
        Reference(_label(match), *match.span(), is_appendix=bool(match["appendix"] or match["english_appendix"]))
        for match in REFERENCE.finditer(text)
    ]


def label_of_heading(heading: str) -> str | None:
    """`heading` is normalised."""
    heading = re.sub(r"^\W+", "", heading)
    if match := REFERENCE.match(heading):
        return _label(match)
    return match[1] if (match := BARE_NUMBER.match(heading)) else None


def _label(match: re.Match[str]) -> str:
    if match["appendix"]:
        return match["appendix"] + match["appendix_number"]
    if match["english_appendix"]:
        return f"appendix {match['english_appendix']}"
    return match["english"] or "의".join(filter(None, (match["article"], match["branch"])))
