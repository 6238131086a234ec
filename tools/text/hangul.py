"""Hangul syllables, the keys that type them on the standard two-set keyboard, and their Latin spelling."""

import re
from collections.abc import Iterator

FIRST = ord("가")
# In Unicode's order.
INITIALS = "r R s e E f a q Q t T d w W c z x v g".split()  # noqa: SIM905
VOWELS = "k o i O j p u P h hk ho hl y n nj np nl b m ml l".split()  # noqa: SIM905
FINALS = ["", *"r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g".split()]  # noqa: SIM905
SHIFTED = "QWERTOP"  # on other keys, Shift changes nothing
LATIN_INITIALS = "g,kk,n,d,tt,r,m,b,pp,s,ss,,j,jj,ch,k,t,p,h".split(",")  # noqa: SIM905
LATIN_VOWELS = "a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i".split()  # noqa: SIM905
LATIN_FINALS = ",k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,t,t,ng,t,t,k,t,p,t".split(",")  # noqa: SIM905


def _any_of(keys: list[str]) -> str:
    return "|".join(sorted(keys, key=len, reverse=True))


# A consonant before a vowel begins the next syllable.
_KEYS = re.compile(f"({_any_of(INITIALS)})({_any_of(VOWELS)})({_any_of(FINALS)})(?!{_any_of(VOWELS)})")


def typed_in_korean(keys: str) -> str | None:
    """What these letters type in the Korean layout: 보험 for qhgja. None unless all of them make whole syllables."""
    keys = keys.lower() if keys.isupper() else keys  # Caps Lock
    keys = "".join(key if key in SHIFTED else key.lower() for key in keys)
    typed = _KEYS.sub(lambda m: _syllable(INITIALS.index(m[1]), VOWELS.index(m[2]), FINALS.index(m[3])), keys)
    return None if re.search("[A-Za-z]", typed) else typed


def one_letter_from(syllable: str) -> Iterator[str]:
    """The syllables that have another initial, another vowel or another final."""
    initial, vowel, final = _letters(syllable)
    yield from (_syllable(other, vowel, final) for other in range(len(INITIALS)) if other != initial)
    yield from (_syllable(initial, other, final) for other in range(len(VOWELS)) if other != vowel)
    yield from (_syllable(initial, vowel, other) for other in range(len(FINALS)) if other != final)


def romanized(text: str) -> str:
    """Each syllable as the Revised Romanization spells it alone: boheom for 보험."""

    def spelt(syllable: re.Match[str]) -> str:
        initial, vowel, final = _letters(syllable[0])
        return LATIN_INITIALS[initial] + LATIN_VOWELS[vowel] + LATIN_FINALS[final]

    return re.sub("[가-힣]", spelt, text)


def _letters(syllable: str) -> tuple[int, int, int]:
    rest, final = divmod(ord(syllable) - FIRST, len(FINALS))
    return *divmod(rest, len(VOWELS)), final


def _syllable(initial: int, vowel: int, final: int) -> str:
    return chr(FIRST + (initial * len(VOWELS) + vowel) * len(FINALS) + final)
