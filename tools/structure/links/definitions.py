"""Find the terms that a line defines."""

import re

from tools.text.names import name_key

LONGEST_TERM = 40

_OPEN, _CLOSE = "“\"‘'「｢『", "”\"’'」｣』"
_QUOTED = rf"[{_OPEN}]\s*+([^{_OPEN}{_CLOSE}]{{2,{LONGEST_TERM}}}?)\s*+[{_CLOSE}]"
_MARKER = r"^\s*+(?:[①-⑳※*\-]|\(?[\d.]+[.)]?|\(?[가-하a-z][.)]|\(\*\d*\))?\s*+"
_MEANS = r"\s*+(?:이?\s*+라\s*+함\s*+은|이?\s*+란(?=[\s,]))"
_ANYWHERE = (
    re.compile(_QUOTED + _MEANS),
    re.compile(rf"이하\s*+,?\s*+{_QUOTED}\s*+이?\s*+라\s*+고?\s*+[합한하함]"),
    re.compile(
        rf"{_MARKER}(?:이\s*+\S*(?:약관|특약|계약)에서\s*+|제\s*+\d+\s*+항(?:의|에서)\s*+)?"
        rf"([가-힣A-Za-z ]{{2,20}}?){_MEANS}"
    ),
    re.compile(rf"{_QUOTED}\s++(?:shall\s++)?(?:means?|refers\s++to)\b"),
    re.compile(
        rf"{_MARKER}((?:[A-Z][\w/\-’']*\s++(?:(?:of|and|or|for)\s++)?){{1,6}})(?:\([^()]*\)\s*+)?"
        r"[:\-–]?\s*+(?:shall\s++)?(?:means?|refers\s++to)\b"
    ),
)
_IN_A_GLOSSARY = (
    re.compile(rf"{_MARKER}([^\s:|][^:|.]{{1,{LONGEST_TERM}}}?)\s*+[:：]\s*+\S"),
    re.compile(rf"^\|\s*+([^|]{{2,{LONGEST_TERM}}}?)\s*+\|[^|]{{10,}}\|\s*+$"),
)
_NOT_TERMS = {"용어", "구분", "term", "it", "this", "which", "note"}


def defined_terms(line: str, *, in_glossary: bool) -> list[tuple[str, int, int]]:
    """Each term, and where it stands. Under a title such as 용어의 정의, "term: meaning" and table rows count too."""
    found: dict[str, tuple[str, int, int]] = {}
    for pattern in _ANYWHERE + _IN_A_GLOSSARY if in_glossary else _ANYWHERE:
        for match in pattern.finditer(line):
            term = match[1].strip().strip(_OPEN + _CLOSE)
            if len(key := name_key(term)) > 1 and key not in _NOT_TERMS:
                found.setdefault(key, (term, *match.span(1)))
    return list(found.values())
