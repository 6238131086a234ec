"""The words by which terms narrow what they have just granted."""

import re

_RESTRICTS = re.compile(
    r"다만|불구하고|제외|한도|한하여|한합니다|지\s?(?:않|아니)"
    r"|\b(?:except|unless|however|provided that|exclud\w+|not|only)\b",
    re.IGNORECASE,
)


def restricts(text: str) -> bool:
    return bool(_RESTRICTS.search(text))
