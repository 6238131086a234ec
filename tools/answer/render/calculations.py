"""A calculation as a person would write it in a sentence."""

import re

from tools.text.language import Language

_SIDES = re.compile(r"([^<>=≥≤]+)([<>]=?|[=≥≤])([^<>=≥≤]+)")
_CHOICE = re.compile(r"(min|max)\s?\(((?:[^()]|\([^()]*\))*)\)")
_BETWEEN = re.compile(r",(?!\d{3}(?!\d))")  # not the comma of 10,000
_SIGNS = str.maketrans({"*": "×"})
_ORDERS = {
    ">": ("{} 초과", "more than {}"),
    "≥": ("{} 이상", "at least {}"),
    "<": ("{} 미만", "less than {}"),
    "≤": ("{} 이하", "at most {}"),
}
_CHOICES = {"min": ("{} 중 적은 쪽", "the lesser of {}"), "max": ("{} 중 큰 쪽", "the greater of {}")}


def calculation_in_words(calculation: str, language: Language) -> str:
    """The result, then its reason in brackets: 28만원(30만원 - 2만원), 80%(50% 초과)."""
    sides = _SIDES.fullmatch(calculation)
    if not sides:
        return calculation
    is_english = language == "en"

    def choice(match: re.Match[str]) -> str:
        options = (" and " if is_english else ", ").join(map(str.strip, _BETWEEN.split(match[2])))
        words = _CHOICES[match[1]][is_english].format(options)
        return words if match[0] == match.string else f"({words})"

    left, right = (_CHOICE.sub(choice, side.strip().translate(_SIGNS)) for side in (sides[1], sides[3]))
    order = _ORDERS.get(sides[2].replace(">=", "≥").replace("<=", "≤"))
    result, reason = (left, order[is_english].format(right)) if order else (right, left)
    return f"{result} ({reason})" if is_english else f"{result}({reason})"
