"""Policies speak politely (합니다) and statutes plainly (한다), which tells them apart whatever the typesetting."""

import re
from typing import Literal

Voice = Literal["polite", "plain", "unknown"]

_ENDING = re.compile(r"(?<!아)(니)다|[한된있없는본진준같이니른]다\s?[.<]")


def voice_of(text: str) -> Voice:
    """The voice of the text's first sentence."""
    ending = _ENDING.search(text)
    return "unknown" if not ending else "polite" if ending[1] else "plain"
