"""Greetings, and questions that lean on the one before."""

import re

from tools.text import stop_words
from tools.text.question import read_question

_GREETING = re.compile(
    r"(?:\W*(?:안녕(?:하세요|하십니까)?|하이|반가워요?|반갑습니다|고마워요?|고맙습니다|감사(?:합니다|해요)?|수고하세요|ㅎㅇ"
    r"|hi|hello|hey|there|good (?:morning|afternoon|evening)|thanks?(?: you| a lot)?|bye|goodbye)\b)+\W*",
    re.IGNORECASE,
)
_CONNECTIVE = re.compile(
    r"^\s*(?:그럼|그러면|그렇다면|그리고|그런데|근데|and|then|so|what about|how about)\b[,\s]*", re.I
)
_PRONOUN = re.compile(
    r"(?<![가-힣])(?:[그이](?:건|거|것|게|걸)[은는이을를도의]?|거기(?:서|에)?는?|그때는?|그\s(?:경우|특약|조항)[가-힣]*)(?![가-힣])"
    r"|\b(?:it|that|this|they|them|those)\b",
    re.IGNORECASE,
)
_THROUGH_A_RIDER = re.compile(r".*?(?:특약|특별약관)\S*")
# With more words of its own than this, a question's "it" is more likely its own than the last one's.
MAX_OWN_WORDS = 2


def is_greeting(text: str) -> bool:
    return bool(_GREETING.fullmatch(text))


def is_follow_up(question: str) -> bool:
    return bool(_CONNECTIVE.match(question)) or (
        bool(_PRONOUN.search(question)) and len(_subject_words(_PRONOUN.sub(" ", question))) <= MAX_OWN_WORDS
    )


def resolve(follow_up: str, previous: str) -> str:
    """The follow-up with the previous question's subject put in. It holds only the asker's own words."""
    rest = _PRONOUN.sub(" ", _CONNECTIVE.sub("", follow_up))
    own, earlier = _subject_words(rest), _subject_words(previous)
    if not own or _PRONOUN.search(follow_up):
        subject = earlier
    elif (rider := _THROUGH_A_RIDER.match(previous)) and not _THROUGH_A_RIDER.match(rest):
        subject = [rider[0]]
    else:
        # "그럼 자기부담금은?" stays on the topic, which comes first; a longer question brings its own.
        subject = earlier[:MAX_OWN_WORDS] if len(own) == 1 else []
    return " ".join([*subject, *rest.split()])


def _subject_words(text: str) -> list[str]:
    """The words, as they were typed, that name something."""
    concepts = read_question(text).concepts
    nouns = [
        c.word for c in concepts if c.own and (not c.is_verb or c.word.isascii()) and c.word not in stop_words.ASKING
    ]
    return [word.rstrip("?") for word in text.split() if any(noun in word.casefold() for noun in nouns)]
