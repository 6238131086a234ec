"""A question, read once. Search, the graph and the answer take its fields, and never its text apart again."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from tools.core.settings import get_settings
from tools.query.concepts import Concept, read_concepts
from tools.query.editions import ContractDate, editions_named
from tools.query.intent import Intent, intent_of
from tools.query.lists import WantedList, list_wanted
from tools.query.provisions import ProvisionMention, provisions_in
from tools.query.riders import RiderMention, riders_in
from tools.text.language import Language, language_of
from tools.text.mentions import possible_names
from tools.text.plain_text import clean_text
from tools.text.tokens import Token, normalize, tokens_of_each

MAX_QUESTION_CHARACTERS = 2_000
MOST_PARTS = 3

# People tell what happened, and then ask: "…했는데 보상되나요?", "My phone was stolen. Is it covered?"
_STORY_ENDS = r"[.!]|(?:[는은인한던]데|다가|길래|더니|니까|[아어여해져돼와가나라]서|[았었했됐]고),?|^if [^,?]*,"
_STORY = re.compile(rf"^[^?]*(?:{_STORY_ENDS})\s(?=\S+\s*\S)")
_NEXT_QUESTION = re.compile(r"\?\s|[고며],\s|,? and (?=(?:how|what|when|who|is|are|do|does|can|will|if)\b)")
_MEANS_TEXT = frozenset(
    {"내용", "전문", "원문", "조항", "조문", "설명", "요약", "규정", "뭐", "무엇", "say", "says", "text", "show"}
)


@dataclass(frozen=True, eq=False)
class Query:
    """`text` is `asked`, normalised. What only some callers need is worked out when the first of them asks."""

    asked: str
    text: str
    tokens: tuple[Token, ...]
    concepts: tuple[Concept, ...]
    pairs: tuple[str, ...]  # of letters, which show words side by side

    @cached_property
    def terms(self) -> frozenset[str]:
        wordings = (wording for concept in self.concepts for wording in (*concept.own, *concept.alternatives))
        return frozenset((*self.pairs, *(term for wording in wordings for term in wording.terms)))

    @cached_property
    def language(self) -> Language:
        return language_of(self.asked)

    @cached_property
    def intent(self) -> Intent:
        return intent_of(self.text)

    @cached_property
    def riders(self) -> tuple[RiderMention, ...]:
        return riders_in(self.text, self.tokens)

    @cached_property
    def provisions(self) -> tuple[ProvisionMention, ...]:
        """The articles and appendices that it names by number."""
        return provisions_in(self.text)

    @cached_property
    def wanted_list(self) -> WantedList | None:
        return list_wanted(self.text, self.tokens, self.concepts)

    @property
    def asks_for_changes(self) -> bool:
        return bool(self.wanted_list and self.wanted_list.kind == "changes")

    @property
    def editions(self) -> tuple[ContractDate, ...]:
        """Those that it names by date. It is not kept, since 작년판 depends on the day."""
        return editions_named(self.text, datetime.date.today())

    @cached_property
    def names(self) -> frozenset[str]:
        """The keys of all the terms and titles that it might mention."""
        return frozenset(possible_names(self.asked))

    @cached_property
    def focus(self) -> "Query":
        """The question proper, after any story."""
        text = _STORY.sub("", self.text)
        return self if text == self.text else read_query(text)

    @cached_property
    def parts(self) -> tuple["Query", ...]:
        """Each of the questions, where it is several."""
        texts = [text for text in _NEXT_QUESTION.split(self.focus.text) if text.strip()]
        return tuple(map(read_query, texts[:MOST_PARTS])) if len(texts) > 1 else ()

    @cached_property
    def only_asks_for_text(self) -> bool:
        """Whether only "내용 알려줘" follows an article's number. Passages that cite it are then no answer."""
        rest = read_query(self.text[self.provisions[-1].end :]).concepts if self.provisions else ()
        return bool(self.provisions) and all(c.is_verb or not c.own or c.word in _MEANS_TEXT for c in rest)


def list_in(asked: Query, meant: Query) -> WantedList | None:
    """The list that a question wants. `meant` is the question with what it refers to spelt out, and without names.

    A follow-up's exclusions are those of the rider that is being discussed, but "the riders" are all of them.
    """
    own, in_full = asked.wanted_list, meant.wanted_list
    if own and own.kind in ("riders", "changes"):
        return WantedList(own.kind, tuple(each for each in own.subject if each in meant.concepts))
    return in_full or own


def searched_part(text: str) -> str:
    return clean_text(text[:MAX_QUESTION_CHARACTERS]).strip()


def read_query(text: str) -> Query:
    """Graph state is plain JSON, so steps pass a question on as text. Each gets the same Query for it here."""
    return _read(searched_part(text), get_settings().gakju_glossary)


@lru_cache(maxsize=512)
def _read(asked: str, glossary: Path | None) -> Query:
    """`glossary` is only part of the cache's key."""
    text = normalize(asked)
    tokens = tuple(next(tokens_of_each([text])))
    return Query(asked, text, tokens, *read_concepts(text, tokens))
