"""Codes of the Korean Standard Classification of Diseases, which policies list as ranges."""

import re

CODE = re.compile(r"[a-z]\d\d(?:\.\d+)?")  # as a term
WIDEST_RANGE = 300  # codes; a wider one is a chapter heading, and says nothing of any disease

_RANGE = re.compile(r"(?<![A-Za-z])([A-Z])\s?(\d\d)(?:\.\d)?\s?[~∼～〜\-–－]\s?([A-Z])\s?(\d\d)(?!\d)")


def codes_within(text: str) -> list[str]:
    """The terms of all the codes that the text's ranges hold: F30~F39 holds f32."""
    ranges = (range(_number(*found[:2]), _number(*found[2:]) + 1) for found in _RANGE.findall(text))
    return [f"{chr(n // 100)}{n % 100:02}" for codes in ranges if len(codes) <= WIDEST_RANGE for n in codes]


def _number(letter: str, digits: str) -> int:
    return ord(letter.lower()) * 100 + int(digits)
