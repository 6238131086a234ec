import pytest

from tools.core.errors import InputError
from tools.query.query import read_query
from tools.text.terms import terms_of


def alternatives(question):
    return {wording.text for concept in read_query(question).concepts for wording in concept.alternatives}


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("핸드폰이 고장났어요", "휴대전화"),
        ("지갑을 잃어버렸는데요", "분실"),
        ("보험료를 못 냈어요", "연체"),
        ("면허가 없이 몰았다면, 면허가 없는데", "무면허"),
        ("물에 빠졌어요", "익사"),
        ("He passed away", "death"),
    ],
)
def test_everyday_words_in_any_form_lead_to_a_documents_words(question, word):
    assert word in alternatives(question)


def test_words_that_only_ask_are_left_out_unless_there_is_nothing_else():
    assert [concept.word for concept in read_query("혹시 배당금은 얼마나 되나요?").concepts] == ["배당금"]
    assert [concept.word for concept in read_query("질문").concepts] == ["질문"]


def test_a_concept_is_found_in_a_sentence_by_its_own_word_or_by_an_alternative():
    [concept] = read_query("핸드폰").concepts
    own = [set(wording.terms) for wording in concept.own]
    assert any(terms <= terms_of("핸드폰을 끕니다").distinct for terms in own)
    assert not any(terms <= terms_of("휴대 전화를 끕니다").distinct for terms in own)
    mobile = next(wording for wording in concept.alternatives if wording.text == "휴대전화")
    assert terms_of("휴대 전화를 끕니다").distinct >= set(mobile.terms)
    assert not terms_of("전화를 끕니다").distinct >= set(mobile.terms)


def test_a_users_glossary_adds_to_the_built_in_one(tmp_path, set_env):
    file = tmp_path / "words.txt"
    file.write_bytes("# ours\r\n핸드폰 => 단말\r\n젬, 보석, gems\r\n".encode("cp949"))
    set_env(GAKJU_GLOSSARY=file)
    assert {"단말", "휴대전화"} <= alternatives("핸드폰")
    assert "젬" in alternatives("one gem")
    assert "핸드폰" not in alternatives("단말")


@pytest.mark.parametrize("line", ["핸드폰", "핸드폰 =>", "a => b => c"])
def test_a_bad_glossary_line_is_named(tmp_path, set_env, line):
    file = tmp_path / "words.txt"
    file.write_text(f"a, b\n{line}\n", encoding="utf-8")
    set_env(GAKJU_GLOSSARY=file)
    with pytest.raises(InputError, match=r"words\.txt line 2"):
        read_query("anything")


def test_a_missing_glossary_is_reported(tmp_path, set_env):
    set_env(GAKJU_GLOSSARY=tmp_path / "none.txt")
    with pytest.raises(InputError, match="GAKJU_GLOSSARY"):
        read_query("anything")
