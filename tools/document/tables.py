"""The Markdown rows that a table is in a section's text."""

import re

_RULE = re.compile(r"\s*\|?\s*:?-{3,}:?\s*(?:\|\s*:?-{3,}:?\s*)*\|?\s*")


def is_table_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def is_table_rule(line: str) -> bool:
    """The line under a table's header."""
    return "|" in line and bool(_RULE.fullmatch(line))
