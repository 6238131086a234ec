"""Greetings, and questions that lean on the one before."""

import re

from tools.query.query import read_query
from tools.text import stop_words

_GREETING = re.compile(
    r"(?:\W*(?:안녕(?:하세요|하십니까|히 계세요)?|하이|반가워요?|반갑습니다|고마워요?|고맙습니다"
    r"|감사(?:합니다|드립니다|해요)?"
    r"|수고(?:하세요|하셨습니다)|알겠(?:습니다|어요)|네|예|정말|ㅎㅇ|좋은 (?:아침|하루)(?:입니다| 되세요| 보내세요)?"
    r"|hi|hello|hey|there|ok(?:ay)?|good (?:morning|afternoon|evening)|thanks?(?: you)?(?: a lot| (?:so|very) much)?"
    r"|bye|goodbye)\b)+\W*",
    re.IGNORECASE,
)
_CONNECTIVE = re.compile(
    r"^\s*(?:그럼|그러면|그렇다면|그리고|그런데|근데|and|then|so|what about|how about)\b[,\s]*", re.I
)
_PRONOUN = re.compile(
    r"(?<![가-힣])(?:[그이](?:건|거|것|게|걸)[은는이을를도의]?|거기(?:서|에)?는?|그때는?|그\s(?:경우|특약|조항)[가-힣]*)(?![가-힣])"
    r"|\b(?:they|them|it\b(?! (?:possible|true|necessary|ok))"
    r"|(?:that|this|those)\b(?! (?:polic|plan|doc|manual|insur)))\b",
    re.IGNORECASE,
)
_ELLIPSIS = re.compile(r"\s*\S+[은는]요?\W*")  # 자기부담금은?
_INSTEAD = re.compile(r"(?m)^.*말고\s")
_ONLY_ASKS = re.compile(r"요약|정리|설명|내용|자세|전체|전부|summar|explain|detail|more|content", re.IGNORECASE)
_THROUGH_A_RIDER = re.compile(r".*?(?:특약|특별약관)\S*")
# With more words of its own than this, a question's "it" is more likely its own than the last one's.
MAX_OWN_WORDS = 2


def is_greeting(text: str) -> bool:
    return bool(_GREETING.fullmatch(text))


def is_follow_up(question: str) -> bool:
    if _CONNECTIVE.match(question) or _ELLIPSIS.fullmatch(question):
        return True
    own = subject_words(_PRONOUN.sub(" ", question))
    return not own or (bool(_PRONOUN.search(question)) and len(own) <= MAX_OWN_WORDS)


def own_part(follow_up: str) -> str:
    return " ".join(_PRONOUN.sub(" ", _CONNECTIVE.sub("", follow_up)).split())


def resolve(follow_up: str, previous: str) -> str:
    """The follow-up with the previous question's subject put in. It holds only the asker's own words."""
    if _INSTEAD.match(follow_up):
        return _INSTEAD.sub("", follow_up)
    rest = own_part(follow_up)
    own, earlier = subject_words(rest), subject_words(previous)
    if not own or _PRONOUN.search(follow_up):
        subject = earlier
    elif (rider := _THROUGH_A_RIDER.match(previous)) and not _THROUGH_A_RIDER.match(rest):
        subject = [rider[0]]
    else:
        # "그럼 자기부담금은?" stays on the topic, which comes first; a longer question brings its own.
        subject = earlier[:MAX_OWN_WORDS] if len(own) == 1 else []
    return " ".join([*subject, *rest.split()])


def subject_words(text: str) -> list[str]:
    """The words, as they were typed, that name something."""
    nouns = [
        concept.word
        for concept in read_query(text).concepts
        if concept.own and (not concept.is_verb or concept.word.isascii()) and concept.word not in stop_words.ASKING
    ]
    words = (word.rstrip("?") for word in text.split() if not _ONLY_ASKS.match(word))
    return [word for word in words if any(noun in word.casefold() for noun in nouns)]
