"""The words whose sense a sentence turns round, so that a clause with the same words is about the opposite case."""

from collections.abc import Sequence

from tools.text.tokens import Token, WordClass

_BEFORE = frozenset({"안", "못", "not", "no", "never", "without", "t"})  # the t of isn't
_AFTER = frozenset({"않다", "못하다", "없다", "없이"})
_BOTH = frozenset({"두", "양", "양쪽"})
_PAIRED = frozenset({"눈", "귀", "팔", "다리", "손", "발"})
# "Is it covered?" is answered as well by a clause that says it is not.
_VERDICTS = frozenset({"보상", "보장", "지급", "적용", "포함", "해당", "나오다", "받다", "cover", "pay", "paid"})
_MEANINGFUL = (WordClass.NOUN, WordClass.WORD, WordClass.LITERAL)
_REACH = 3  # tokens between a negation and its word: 착용 + 하 + 지 + 않, not + been + serviced


def reversed_words(tokens: Sequence[Token]) -> frozenset[str]:
    """The terms that are negated (안 잠근, 잠그지 않은, not locked), or doubled (두 눈, against 한 눈)."""
    found = set()
    for index, token in enumerate(tokens):
        if token.term in _BEFORE:
            following = tokens[index + 1 : index + 1 + _REACH]
            if token.term.isascii():
                found.add(_first_word(following))
            elif following and following[0].term == "하다":  # 착용 안 한
                found.add(_first_word(_before(tokens, index)))
            else:  # a particle follows the 안 of 15일 안에
                found.add(_first_word(following[:1]))
        elif token.term in _AFTER:
            found.add(_first_word(_before(tokens, index)))
        elif token.term in _PAIRED and index and tokens[index - 1].term in _BOTH:
            found.add(token.term)
    return frozenset(found - _VERDICTS - {""})


def _before(tokens: Sequence[Token], index: int) -> Sequence[Token]:
    return tokens[max(0, index - _REACH) : index][::-1]


def _first_word(tokens: Sequence[Token]) -> str:
    return next((token.term for token in tokens if token.word_class in _MEANINGFUL), "")
