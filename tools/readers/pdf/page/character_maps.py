"""Fonts whose character map is wrong: the page shows words, and the file names other characters for them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter

from tools.readers.pdf.page.words import Word

FEWEST_LETTERS = 12
LEADER_LENGTH = 15
RARE_SHARE = 0.3
ONE_SCRIPT = 0.8
SOUP_SHARE, SOUP_KINDS = 0.15, 7
FEWEST_WORDS = 15
UNSPEAKABLE_SHARE = 0.45
FEWEST_SYLLABLES = 120
FREQUENT_SHARE = 0.06  # Korean has over a fifth; a shuffled alphabet has a fiftieth
PLAIN_KOREAN_SHARE = 0.25
SAMPLE = 100  # words

_FREQUENT_SYLLABLES = re.compile("[이다는의에을를은하가고지기사한로서자보리수인대정시상부제일성적장전금및관계]")
_SYLLABLES = re.compile("[가-힣]")
_LATIN_WORDS = re.compile("[A-Za-z]{4,}")
_UNSPEAKABLE = re.compile("^[^aeiouy]+$|[^aeiouy]{5}|q[^u]", re.IGNORECASE)
_SOUP = re.compile(r"[!\"#$&*+;<=>?@\\^`{|}]")
_SCRIPTS_WITH_COMMON_LETTERS = ("HANGUL", "CJK", "LATIN", "")


def garbled_words(words: Sequence[Word]) -> list[Word]:
    """The words that are set in a font whose text on this page is no language."""
    fonts: dict[str, list[Word]] = defaultdict(list)
    for style, run in groupby(words, key=attrgetter("style")):
        fonts[style.font] += run
    garbled = []
    for own in fonts.values():
        sample = own[:: 1 + len(own) // SAMPLE]
        if _is_plain_korean("".join([word.text for word in sample])):
            continue
        # Bullets and paragraph marks stand alone, and leaders repeat one sign.
        texts = [word.text for word in sample if word.text.strip(word.text[:1])]
        if _is_unnamed(sample) or _is_garbled(" ".join(texts)):
            garbled += own
    return garbled


def _is_plain_korean(letters: str) -> bool:
    """Most pages are, and need no closer look."""
    return len(_FREQUENT_SYLLABLES.findall(letters)) > PLAIN_KOREAN_SHARE * len(letters)


def _is_unnamed(words: Sequence[Word]) -> bool:
    """Whether the font has no map at all, so that its words are replacement characters. A leader is far longer."""
    unnamed = [word for word in words if "\ufffd\ufffd" in word.text and len(word.text) < LEADER_LENGTH]
    return len(unnamed) > max(2, RARE_SHARE * len(words))


def _is_garbled(text: str) -> bool:
    letters = text.replace(" ", "")
    if len(letters) < FEWEST_LETTERS:
        return False
    return _has_rare_characters(letters) or _is_shuffled_korean(letters) or _is_shuffled_ascii(text, letters)


def _has_rare_characters(letters: str) -> bool:
    """Much of it is outside the national character sets, and is not simply another alphabet."""
    used = set(letters)
    rare = list(filter(_is_rare, used))
    if len(rare) < max(FEWEST_LETTERS / 2, RARE_SHARE * len(used)):
        return False
    if sum(map(letters.count, rare)) < RARE_SHARE * len(letters):
        return False
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] if _is_script(letter) else "" for letter in rare)
    script, kinds = scripts.most_common(1)[0]
    return script in _SCRIPTS_WITH_COMMON_LETTERS or kinds < ONE_SCRIPT * len(rare)


def _is_script(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LM"


@cache
def _is_rare(letter: str) -> bool:
    if letter.isascii():
        return not letter.isprintable()
    if unicodedata.category(letter) in ("Cf", "No") or "\u1100" <= letter <= "\u11ff":  # Hangul may be decomposed
        return False
    if "\xa0" <= letter <= "\xff":
        return True  # a few in a Western language, and most of any text that was read in the wrong code page
    # EUC-KR spells an unusual syllable in eight bytes.
    return not any(len(letter.encode(codec, "ignore")) == 2 for codec in ("euc_kr", "gb2312", "shift_jis"))


def _is_shuffled_korean(letters: str) -> bool:
    frequent = len(_FREQUENT_SYLLABLES.findall(letters))
    syllables = _SYLLABLES.findall(letters) if frequent < FREQUENT_SHARE * len(letters) else []
    return (
        len(syllables) >= FEWEST_SYLLABLES
        and frequent < FREQUENT_SHARE * len(syllables)
        and len(set(syllables)) > FEWEST_SYLLABLES / 2
    )


def _is_shuffled_ascii(text: str, letters: str) -> bool:
    signs = _SOUP.findall(letters)
    if len(signs) > SOUP_SHARE * len(letters) and len(set(signs)) >= SOUP_KINDS:
        return True
    words = set(_LATIN_WORDS.findall(text))
    return len(words) >= FEWEST_WORDS and sum(map(bool, map(_UNSPEAKABLE.search, words))) > UNSPEAKABLE_SHARE * len(
        words
    )
