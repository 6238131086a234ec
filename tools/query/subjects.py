"""What a conversation is about, and a follow-up put together with it. The result holds only the asker's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel, ConfigDict

from tools.domain.aspects import ASPECTS, CIRCUMSTANCES, CONTRASTS
from tools.query.intent import MONEY
from tools.query.query import Query, read_query
from tools.text import stop_words
from tools.text.names import letters
from tools.text.quantities import find_quantities
from tools.text.tokens import WordClass

MOST_REMEMBERED = 12  # words of a subject
MOST_CARRIED = 5  # of those, into a follow-up
MOST_OWN_WORDS = 2  # with more, a question's "it" is more likely its own than the last one's
MOST_HEADINGS = 3  # that a word may be in and still stand for one rider
CLEAR_FIT = 0.65  # of a question to a standard cover: about one word that is said of no other
LONGEST_ELLIPSIS = 6  # words
IS_IT_COVERED = {"ko": "보상되나요?", "en": "covered?"}

_CONNECTIVE = re.compile(
    r"^\s*(?:그럼|그러면|그렇다면|그리고|그런데|근데|and|then|so|what about|how about|what if)\b[,\s]*", re.I
)
_PRONOUN = re.compile(
    r"(?<![가-힣])(?:[그이](?:건|거|것|게|걸)[은는이을를도의]?|거기(?:서|에)?는?|그때는?|[그이]\s(?:경우|특약|조항|담보)[가-힣]*)(?![가-힣])"
    r"|\b(?:they|them|it\b(?! (?:possible|true|necessary|ok))"
    r"|(?:that|this|those)\b(?! (?:polic|plan|doc|manual|insur)))\b",
    re.IGNORECASE,
)
_INSTEAD = re.compile(r"^.*(?:말고|아니라)\s")
_ELLIPSIS = re.compile(
    r"(?:[은는면건때]|(?<![한정제용])도|까지|부터|에서?)(?P<ending>요?\W*)$"
)  # no verb: 자기부담금은요?
_ALSO = re.compile(r"\S(?<![한정제용어아여해])도(?:\s|요)")  # 현금도 보상돼요?
_ONLY_A_POINT = re.compile(r"(?:며칠|얼마|몇|언제)")  # opens a question whose subject is left out
_CASE = re.compile(r"(?:면|\s건|\s거는|경우는?|때는?)요?\W*$|^what if\b", re.IGNORECASE)
_CONDITION = re.compile(r"면요?\W*$|^what if\b", re.IGNORECASE)
_ONLY_ASKS = re.compile(r"요약|정리|설명|내용|자세|전체|전부|summar|explain|detail|more|content")
_NOUN_PARTS = (WordClass.NOUN, WordClass.AFFIX, WordClass.LITERAL, WordClass.VARIANT)


@dataclass(frozen=True)
class Headings:
    """The letters of the documents' headings, one on each line: of their riders, and of all their sections."""

    riders: str = ""
    sections: str = ""


class Subject(BaseModel):
    """`words` name the rider or the benefit, and `detail` the thing in it that was asked about last.

    `point` is what was asked of it, such as "한도가 얼마예요?".
    """

    model_config = ConfigDict(frozen=True)

    words: tuple[str, ...] = ()
    detail: tuple[str, ...] = ()
    point: str = ""
    is_cover: bool = False


@dataclass(frozen=True)
class _Word:
    """A word that names something, without its particles. `meanings` are its terms, with the glossary's."""

    text: str
    terms: frozenset[str]
    meanings: frozenset[str]
    is_verb: bool

    def is_in(self, headings: str) -> bool:
        return self.meanings.isdisjoint(CIRCUMSTANCES) and any(each in headings for each in self._spellings)

    def shares_a_heading(self, others: Sequence["_Word"], headings: str) -> bool:
        """Whether a heading has it and one of the others. A word of most headings, as 여행 may be, ties nothing."""
        headed = ([line for line in headings.splitlines() if other.is_in(line)] for other in others)
        return any(self.is_in(line) for lines in headed if len(lines) <= MOST_HEADINGS for line in lines)

    @cached_property
    def _spellings(self) -> list[str]:
        return [spelling for meaning in self.meanings - ASPECTS if len(spelling := letters(meaning)) > 1]

    def replaces(self, other: "_Word") -> bool:
        return any(
            self.meanings & group and other.terms & group and not self.meanings & other.terms for group in CONTRASTS
        )


def names_something(text: str) -> bool:
    """Whether the text has a subject of its own. "한도는 얼마예요?" has none."""
    return bool(_nouns(read_query(text)))


def subject_words_in(question: str, text: str) -> set[str]:
    """The words of the question's subject that the text has, as they are or in the glossary's words for them."""
    spelt = letters(text)
    return {word.text for word in _named(read_query(question)) if word.is_in(spelt)}


def has_words(text: str) -> bool:
    """Whether there is anything to search for. "내용 알려줘" has nothing."""
    own = (concept for concept in read_query(text).concepts if concept.own and not concept.is_verb)
    return any(concept.word not in stop_words.ASKING and not _ONLY_ASKS.match(concept.word) for concept in own)


def subject_of(words: str) -> Subject:
    """Of a question that stands alone."""
    query = read_query(words)
    is_cover = query.intent.about_cover or query.intent.units >= MONEY
    nouns = tuple(word.text for word in _nouns(query))
    return Subject(words=nouns[-MOST_REMEMBERED:], point=_point(query), is_cover=is_cover)


def is_follow_up(words: str) -> bool:
    """Whether a question leans on the one before."""
    own = _nouns(read_query(_PRONOUN.sub(" ", words)))
    is_short, pronoun = len(words.split()) <= LONGEST_ELLIPSIS, _PRONOUN.search(words)
    lacks_something = is_short and (_ELLIPSIS.search(words) or _CONNECTIVE.match(words))
    points_back = (
        pronoun or _CONNECTIVE.match(words) or (is_short and (_ALSO.search(words) or _ONLY_A_POINT.match(words)))
    )
    opens_with_it = pronoun and pronoun.start() == 0 and pronoun[0].startswith("그")
    return bool(not own or lacks_something or opens_with_it or (points_back and len(own) <= MOST_OWN_WORDS))


def follow(words: str, last_words: str, subject: Subject, headings: Headings) -> tuple[str, Subject]:
    """A follow-up made to stand alone, and the subject from now on."""
    own_text = " ".join(_PRONOUN.sub(" ", _INSTEAD.sub("", _CONNECTIVE.sub("", words))).split())
    query = read_query(own_text)
    own, point = _named(query), _point(query)
    if again := _with_other_figure(last_words, own_text):
        return again, subject
    if not (own or has_words(own_text) or query.intent.is_figure):
        return last_words, subject
    carried, subject = _carried(words, own, subject, headings, has_point=bool(point))
    if point:
        return " ".join([*carried, own_text]), subject.model_copy(update={"point": point})
    point = IS_IT_COVERED[query.language] if carried and subject.is_cover and _CASE.search(words) else subject.point
    ellipsis = _ELLIPSIS.search(own_text)
    if point and (ellipsis or query.language == "en"):
        own_text = f"{own_text[: ellipsis.start('ending')] if ellipsis else own_text.rstrip('?')} {point}"
    return " ".join([*carried, own_text]), subject


def _carried(
    words: str, own: Sequence[_Word], subject: Subject, headings: Headings, *, has_point: bool
) -> tuple[list[str], Subject]:
    """The subject's words that a follow-up takes over, and the subject after it.

    A word that heads another rider or article is a new subject, except beside a pronoun or in a condition. What was
    asked of one rider is asked of the next, but not of an article. In "노트북은요?" one thing takes the place of
    another, so only the words that say where they stand are carried.
    """
    nouns, texts = tuple(word.text for word in own if not word.is_verb), tuple(word.text for word in own)
    earlier = _named(read_query(" ".join(subject.words)))
    kept = [word for word in earlier if not any(new.replaces(word) for new in own)]
    best = sorted(kept, key=lambda word: not word.is_in(headings.sections))[:MOST_CARRIED]
    carried = [word for word in kept if word in best]
    if len(kept) < len(earlier):
        rest = [word.text for word in carried]
        return rest, subject.model_copy(update={"words": (*rest, *nouns), "detail": ()})
    if not (_CONDITION.search(words) or _PRONOUN.search(words)) or _INSTEAD.match(words):
        others = [word for word in own if not word.shares_a_heading(kept, headings.riders)]
        if any(word.is_in(headings.riders) for word in others) or (
            not has_point and _is_another_cover(words, kept, headings)
        ):
            return [], subject.model_copy(update={"words": texts, "detail": ()})
        if _INSTEAD.match(words) or (not _ALSO.search(words) and any(word.is_in(headings.sections) for word in others)):
            return [], Subject(words=texts)
        if (
            nouns
            and not (has_point or _ALSO.search(words))
            and all(word.meanings.isdisjoint(CIRCUMSTANCES) for word in own)
        ):
            carried = [word for word in carried if word.is_in(headings.sections) or word.meanings & CIRCUMSTANCES]
            subject = subject.model_copy(update={"words": tuple(word.text for word in carried)})
    details = () if own else subject.detail
    return [*(word.text for word in carried), *details], subject.model_copy(update={"detail": nouns or subject.detail})


def _is_another_cover(words: str, subject: Sequence[_Word], headings: Headings) -> bool:
    """Whether the words are an everyday way to ask about some rider that is not the subject's: 핸드폰 깨진 건요?"""
    fits = {topic: fit for topic, fit in read_query(words).topics.items() if topic.kind == "covers"}
    best = max(fits, key=fits.__getitem__, default=None)
    riders = [line for line in headings.riders.splitlines() if best and fits[best] >= CLEAR_FIT and best.matches(line)]
    return bool(riders) and not any(word.is_in(line) for word in subject for line in riders)


def _with_other_figure(last_words: str, follow_up: str) -> str | None:
    """The last question with the follow-up's figure in place of its own, as "3주면요?" asks."""
    figures = find_quantities(follow_up)
    if len(figures) != 1 or names_something(follow_up[: figures[0].start]) or not _ELLIPSIS.search(follow_up):
        return None
    new = figures[0]
    old = next((each for each in find_quantities(last_words) if each.unit == new.unit), None)
    if old is None or _point(read_query(follow_up[new.end :])):
        return None
    return last_words[: old.start] + follow_up[new.start : new.end] + last_words[old.end :]


def _nouns(query: Query) -> list[_Word]:
    return [word for word in _named(query) if not word.is_verb]


def _named(query: Query) -> list[_Word]:
    """The words that are no aspect, figure or mere asking. A verb counts only if the glossary knows it."""
    others = {each.word: {way.text for way in each.alternatives} for each in query.concepts}
    found = []
    for word in re.finditer(r"\S+", query.text):
        tokens = [token for token in query.tokens if word.start() <= token.start < word.end()]
        parts = [token for token in tokens if token.word_class in _NOUN_PARTS]
        named = [token for token in parts or tokens if token.word_class is not WordClass.AFFIX]
        terms = frozenset(token.term for token in named) - ASPECTS - stop_words.ASKING
        meanings = terms.union(*(others.get(term, ()) for term in terms))
        if terms and not word[0][0].isdigit() and (parts or meanings - terms - ASPECTS):
            text = query.text[parts[0].start : parts[-1].end] if parts else word[0]
            if text not in ASPECTS and text not in stop_words.ASKING:
                found.append(_Word(text, terms | {text}, meanings | {text}, is_verb=not parts))
    return found


def _point(query: Query) -> str:
    """What the question asks of its subject: its words from the first that asks, without those that name something."""
    text, intent = query.focus.text, query.focus.intent
    starts = [token.start for token in query.focus.tokens if token.term in ASPECTS and len(token.term) > 1]
    starts += [text.find(intent.asking)] if intent.asking else []
    if not starts:
        return text.split()[-1] if intent.about_cover else ""
    nouns = tuple(word.text for word in _nouns(query.focus))
    words = text[text.rfind(" ", 0, min(starts) + 1) + 1 :].split()
    return " ".join(word for word in words if not word.startswith(nouns))
