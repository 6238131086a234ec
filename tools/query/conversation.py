"""A question, read in its conversation. What one turn leaves is all that the next needs."""

import datetime
import re
from collections.abc import Callable, Sequence

from pydantic import BaseModel, ConfigDict

from tools.document.filters import SearchFilter
from tools.document.scope import Choice, Clarification
from tools.query.choices import choices_meant, says_only_which
from tools.query.editions import ContractDate, read_contract_date
from tools.query.focus import AllowedShelf, Focus, next_focus
from tools.query.held_riders import HeldRiders, read_held_riders
from tools.query.pages_and_kinds import read_places
from tools.query.products import Named, read_products
from tools.query.query import read_query
from tools.query.subjects import Headings, Subject, follow, has_words, is_follow_up, names_something, subject_of

_GREETING = re.compile(
    r"(?:\W*(?:안녕(?:하세요|하십니까|히 계세요)?|하이|반가워요?|반갑습니다|고마워요?|고맙습니다"
    r"|감사(?:합니다|드립니다|해요)?"
    r"|수고(?:하세요|하셨습니다)|알겠(?:습니다|어요)|네|예|정말|ㅎㅇ|좋은 (?:아침|하루)(?:입니다| 되세요| 보내세요)?"
    r"|hi|hello|hey|there|ok(?:ay)?|good (?:morning|afternoon|evening)|thanks?(?: you)?(?: a lot| (?:so|very) much)?"
    r"|bye|goodbye)\b)+\W*",
    re.IGNORECASE,
)

HeadingsOf = Callable[[Sequence[str]], Headings]


class Conversation(BaseModel):
    """Where a conversation stands after a question. It holds only the asker's own words, and names of documents.

    `question` heads the answer: after a reply such as "2", it is the question that was waiting. `words` are what to
    search for, within the pages and kinds of `places`. `chosen` are the sources in the caller's filter.
    """

    model_config = ConfigDict(frozen=True)

    question: str = ""
    words: str = ""
    places: SearchFilter = SearchFilter()
    subject: Subject = Subject()
    focus: Focus = Focus()
    date: ContractDate | None = None
    held: HeldRiders = HeldRiders()
    waiting: Clarification | None = None
    collection: str = ""
    chosen: tuple[str, ...] = ()


def is_greeting(text: str) -> bool:
    return bool(_GREETING.fullmatch(text))


def read_turn(question: str, last: Conversation, allowed: AllowedShelf, headings_of: HeadingsOf) -> Conversation:
    """The conversation after `question`. `headings_of` gives the headings of some sources, and only follow-ups ask."""
    chosen = tuple(sorted(allowed.sources))
    if last.waiting and (choices := _picked(question, last, chosen)) is not None:
        return _after_choice(choices, last).model_copy(update={"chosen": chosen})
    named = read_products(question, allowed.shelf, allowed.has, is_reply=bool(last.waiting))
    date, words = read_contract_date(named.words, datetime.date.today())
    if date and date.names_edition and read_query(question).asks_for_changes:
        date = None  # that edition is only one side of the comparison, and is not the asker's
    held, words = read_held_riders(words)
    places, words = read_places("" if words != question and says_only_which(words) else words)
    follows = bool(last.question) and is_follow_up(words) and not _turns_to_another_kind(named, words, last, allowed)
    focus = next_focus(named, _focus_so_far(last, chosen, is_reply=not words), allowed, follows=follows)
    is_same_contract = last.focus.is_open or focus.is_open or not set(focus.sources).isdisjoint(last.focus.sources)
    keeps_date = is_same_contract or (follows and last.date and not last.date.names_edition)
    read = Conversation(
        question=question,
        words=words,
        places=places,
        focus=focus,
        date=date or (last.date if keeps_date else None),
        held=held or (last.held if is_same_contract else HeldRiders()),
        collection=last.collection,
        chosen=chosen,
    )
    return _following(read, last, headings_of) if follows else _standing_alone(read, held)


def _standing_alone(read: Conversation, held: HeldRiders) -> Conversation:
    """With no other subject, it is about the riders that it says are held: "휴대품 특약은 안 들었는데 보상돼요?"."""
    words = read.words
    if words and not names_something(words):
        words = " ".join([*(held.lacks or held.only), words])
    if not words and read.places == SearchFilter():
        words = read.question
    return read.model_copy(update={"words": words, "subject": subject_of(words)})


def _following(read: Conversation, last: Conversation, headings_of: HeadingsOf) -> Conversation:
    """A follow-up, with what it takes over from the last question."""
    if not last.words and not read.words:  # a listing again, of other pages or another document
        return read.model_copy(update={"places": read.places.over(last.places)})
    if not last.words or (not read.words and read.places != SearchFilter()):
        return _standing_alone(read, HeldRiders())
    words, subject = follow(read.words, last.words, last.subject, headings_of(read.focus.sources or read.chosen))
    question = read.question
    if not read.words and last.waiting:
        question = last.question
    elif not read.words and question.isascii() and not words.isascii():  # "DB?" does not turn to English
        question = f"{question} {words}"
    return read.model_copy(update={"question": question, "words": words, "subject": subject})


def _focus_so_far(last: Conversation, chosen: tuple[str, ...], *, is_reply: bool) -> Focus:
    """A caller who turns to other documents starts afresh. A reply picks among the choices that were offered."""
    if chosen and chosen != last.chosen:
        return Focus()
    if last.waiting and is_reply:
        return last.focus.model_copy(update={"sources": tuple(choice.sources[-1] for choice in last.waiting.choices)})
    return last.focus


def _picked(question: str, last: Conversation, chosen: tuple[str, ...]) -> Sequence[Choice] | None:
    """The choices that answer the waiting question. A client may also ask it again, with a choice's sources."""
    assert last.waiting
    if question == last.question and (
        same := [each for each in last.waiting.choices if set(each.sources) == set(chosen)]
    ):
        return same
    return choices_meant(question, last.waiting)


def _after_choice(choices: Sequence[Choice], last: Conversation) -> Conversation:
    """With no choice, the same question is asked back again."""
    if not choices:
        return last.model_copy(update={"waiting": None})
    sources = tuple(choice.sources[-1] for choice in choices)
    focus = Focus(sources=sources, is_comparison=len(choices) > 1, gave=True, reason="named")
    return last.model_copy(update={"focus": focus, "waiting": None})


def _turns_to_another_kind(named: Named, words: str, last: Conversation, allowed: AllowedShelf) -> bool:
    """After a travel policy's baggage, "펫보험 청구 서류는?" is not about baggage."""
    before = {kind for product in allowed.products_of(last.focus.sources) for kind in product.kinds}
    now = {kind for product in named.products for kind in product.kinds}
    return bool(before and now) and before.isdisjoint(now) and has_words(words)
