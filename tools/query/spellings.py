"""What a question may have been meant to say: Korean typed in the English layout, or a word with one wrong letter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from tools.query.query import Query
from tools.text.hangul import one_letter_from, typed_in_korean
from tools.text.terms import pairs_in
from tools.text.tokens import HANGUL, stem

MOSTLY = 0.7  # of a question's letters make syllables, if it was typed in the wrong layout; the rest may be MRI
SHORTEST_ENGLISH = 7  # letters; a shorter word is one letter from too many others


@dataclass(frozen=True, slots=True)
class Respelling:
    """The question with one letter changed. It is worth considering if the documents have `term`."""

    text: str
    term: str


def in_korean_layout(query: Query) -> str | None:
    """The question as its keys read in Korean, if it has no Hangul and they make syllables."""
    read = re.sub("[A-Za-z]+", lambda word: typed_in_korean(word[0]) or word[0], query.asked)
    before, after = (len(re.findall("[A-Za-z]", text)) for text in (query.asked, read))
    return read if before and after <= (1 - MOSTLY) * before and not HANGUL.search(query.asked) else None


def respellings(query: Query, word: str) -> Iterator[Respelling]:
    """Of one of the question's words."""
    text = query.text
    start = text.find(word)
    if start >= 0 and word.isascii() and word.isalpha() and len(word) >= SHORTEST_ENGLISH:
        for other in _one_edit_from(word):
            yield Respelling(text.replace(word, other), stem(other))
    for place in range(start, start + len(word)) if start >= 0 else ():
        for other in one_letter_from(text[place]) if HANGUL.match(text[place]) else ():
            changed = text[:place] + other + text[place + 1 :]
            yield from (Respelling(changed, term) for term in pairs_in(changed[max(0, place - 1) : place + 2]))


def _one_edit_from(word: str) -> Iterator[str]:
    """The first letter is seldom the wrong one."""
    for head, tail in ((word[:cut], word[cut:]) for cut in range(1, len(word))):
        yield head + tail[1:]
        yield head + tail[1:2] + tail[0] + tail[2:]
        yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))
