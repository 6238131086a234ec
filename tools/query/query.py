"""A question, read once. Search, the graph and the answer take its fields, and never its text apart again."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

from tools.core.settings import get_settings
from tools.domain.topics import Topic
from tools.query.concepts import Concept, read_concepts
from tools.query.editions import ContractDate, editions_named
from tools.query.intent import Intent, intent_of
from tools.query.lists import WantedList, list_wanted
from tools.query.provisions import ProvisionMention, provisions_in
from tools.query.riders import RiderMention, Variant, riders_in, variants_in
from tools.query.topics import topics_asked
from tools.text.language import Language, language_of
from tools.text.mentions import possible_names
from tools.text.negation import reversed_words
from tools.text.plain_text import clean_text
from tools.text.tokens import Token, normalize, tokens_of_each

MAX_QUESTION_CHARACTERS = 2_000
MOST_PARTS = 3
SHORTEST_PART = 4  # characters; "되나요?" after a question only repeats it

# People tell what happened, and then ask: "…했는데 보상되나요?", "My phone was stolen. Is it covered?"
_TOLD = r"[았었했됐졌쳤났왔갔냈샀셨렸꼈혔](?:어요|습니다|대요|거든요|네요)"
_STORY_ENDS = (
    rf"[.!]|(?:[는은인한던린]데|다가|길래|더니|니까|[아어여해져돼와가나라]서|[았었했됐]고|{_TOLD}),?|^if [^,?]*,"
)
_STORY = re.compile(rf"^[^?]*(?:{_STORY_ENDS})\s(?=\S+\s*\S)")
_ASKS = r"얼마|며칠|몇|언제|어디|어느|누[구가]|뭐|무엇|어떻게"
# One question ends at its question mark, or at an "and" that follows a word that asks.
_QUESTION_ENDS = re.compile(
    rf"\?|(?:{_ASKS})[^?,]{{0,15}}?[고며](?=,?\s[^?]{{6}})|(?= and (?:how|what|when|who|is|are|do|does|can|will)\b)"
)
_IS_A_QUESTION = re.compile(rf"{_ASKS}|\?|[나가까]요|[돼줘]요?$|^(?:how|what|when|who|is|are|do|does|can|will)\b")
_JOINING = re.compile(r"^[\s,]*(?:(?:and|그리고|또)\s)?")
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
    def variants(self) -> frozenset[Variant]:
        """What may be the name and the mark of a numbered rider, such as 처리지원금(Ⅲ)."""
        return variants_in(self.text)

    @cached_property
    def topics(self) -> Mapping[Topic, float]:
        """The standard articles, covers and clauses that people ask about in such words, and how well each fits."""
        return topics_asked(self.concepts, self.pairs) if self.pairs or self.language == "ko" else {}

    @cached_property
    def reversed_terms(self) -> frozenset[str]:
        """The words that it negates or doubles."""
        return reversed_words(self.tokens)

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
        """Each of the questions, where it is several, after the story that they share."""
        proper = self.focus.text
        cuts = [0, *(end.end() for end in _QUESTION_ENDS.finditer(proper)), len(proper)]
        pieces = (_JOINING.sub("", proper[start:end]) for start, end in pairwise(cuts))
        texts = [text for text in pieces if _IS_A_QUESTION.search(text) and len(text) > SHORTEST_PART]
        story = self.text.removesuffix(proper)
        return tuple(read_query(story + text) for text in texts[:MOST_PARTS]) if len(texts) > 1 else ()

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
