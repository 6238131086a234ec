import pytest

from tests.support.search import store
from tools.document.filters import SearchFilter
from tools.document.model import Passage
from tools.retrieval.hybrid import search
from tools.store.writes import remove_document
from tools.text.mentions import Names

QUESTION = "Where was the director of Salt Harbour born?"
FILM = Passage(
    "Salt Harbour is a film by Ines Varga, about the will. Sailors like it.", path=("Salt Harbour",), record_id="film"
)
DIRECTOR = Passage("She grew up in Szeged.", path=("Ines Varga (filmmaker)",), record_id="director")
OTHERS = (
    Passage("A play of one act.", path=("The Will",), record_id="play"),
    Passage("A song.", path=("Sailors",), record_id="song"),
    Passage("A stray word.", path=("is",), record_id="stray"),
    Passage("He was born a sailor.", path=("Tom Reed",), record_id="sailor"),
)


async def found(collection, filter=None):
    return [hit.record_id for hit in (await search([QUESTION], collection=collection, filter=filter)).hits]


async def test_a_record_that_a_hit_mentions_follows_it_though_it_shares_no_word_with_the_question(collection):
    store(collection, *OTHERS, DIRECTOR, FILM, name="all.json")
    assert await found(collection) == ["film", "director", "sailor"]


async def test_mentions_cross_documents_as_they_come_and_go_but_never_leave_the_filter(collection):
    store(collection, FILM, *OTHERS, name="films.json")
    assert "director" not in await found(collection)
    store(collection, DIRECTOR, name="people.json")
    assert "director" in await found(collection)
    assert "director" not in await found(collection, SearchFilter(sources=("films.json",)))
    remove_document("people.json", collection=collection)
    assert "director" not in await found(collection)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("폭탄으로 바위를 깹니다", ["폭탄", "바위"]),
        ("폭탄주와 바위섬", []),
        ("무지개폭탄은 세다", ["무지개폭탄"]),
        ("St.  Mary's Bay, not Mary", ["St.  Mary's Bay"]),
    ],
)
def test_a_name_is_matched_whole_and_longest_first_whatever_its_spacing_or_particle(text, said):
    names = Names((name, name) for name in ("폭탄", "바위", "무지개 폭탄", "St Mary", "St Mary's Bay"))
    assert [text[mention.start : mention.end] for mention in names.mentioned_in(text)] == said
