"""Keeps resident registration and phone numbers in a user's words away from the store, models and the web."""

import re

_GAP = r"\s?[-‐‑–—−ㅡ._/~·]?\s?"
_BIRTH_DATE = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_RESIDENT_NUMBER = re.compile(rf"(?<!\d)(?:19|20)?{_BIRTH_DATE}{_GAP}[1-8][\d*]{{6}}(?!\d)")
# A company's 1588-xxxx is left alone: it is not personal, and a question may be about it.
_PHONE_NUMBER = re.compile(
    rf"""(?<!\d)(?:
        (?:\+82{_GAP}0?|\(?0)(?:1[016789]|2|[3-6][1-5]|70|50\d)\)?{_GAP}\d{{3,4}}{_GAP}\d{{4}}
      | \+\d{{1,3}}(?:{_GAP}\(?\d\)?){{8,12}}
      | \(?\d{{3}}\)?[-. ]\d{{3}}[-.]\d{{4}}
    )(?!\d)""",
    re.VERBOSE,
)
# Wide digits, and the invisible characters that come with a number pasted from a phone's contacts.
_AS_TYPED = str.maketrans(
    "０１２３４５６７８９－＋", "0123456789-+", "\u00ad\u200b\u200e\u200f\u202a\u202c\u202d\u2060\ufeff"
)


def has_personal_number(text: str) -> bool:
    return mask_personal_numbers(text) != text.translate(_AS_TYPED)


def mask_personal_numbers(text: str) -> str:
    text = _RESIDENT_NUMBER.sub("******-*******", text.translate(_AS_TYPED))
    return _PHONE_NUMBER.sub("***-****-****", text)
