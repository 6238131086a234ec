"""Korean or English, told from the letters alone."""

import re
from typing import Literal

Language = Literal["ko", "en"]

KOREAN_WORD = re.compile("[가-힣\u1100-\u11ff]+")
LATIN_WORD = re.compile("[a-z]+")
# An English sentence may quote Korean names, and a Korean one English names. Grammar shows whose sentence it is.
ENGLISH_GRAMMAR = re.compile(
    r"\b(?:the|an?|is|are|was|does|do|can|of|in|for|under|about|my|what|which|how|when|explain|define)\b"
)
KOREAN_GRAMMAR = re.compile(r"(?:[은는을를에요까줘야]|[니한된이있없했]다|에서|으로|[a-z0-9)][이가의와과란])(?![가-힣])")
LATIN_WORDS_PER_KOREAN = 5  # with more than this, the Korean words are only quoted


def language_of(text: str) -> Language:
    """Text with no Hangul counts as English."""
    if not KOREAN_WORD.search(text):
        return "en"
    text = text.lower()
    latin = len(LATIN_WORD.findall(text))
    if not latin:
        return "ko"
    korean = len(KOREAN_WORD.findall(text))
    korean_grammar, english_grammar = len(KOREAN_GRAMMAR.findall(text)), len(ENGLISH_GRAMMAR.findall(text))
    if english_grammar > korean_grammar and 2 * latin >= korean:
        return "en"
    return "ko" if korean_grammar or latin <= korean * LATIN_WORDS_PER_KOREAN else "en"
