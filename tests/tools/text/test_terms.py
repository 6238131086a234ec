import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from tools.text.language import language_of
from tools.text.terms import terms_of, terms_of_each


def words(text):
    return terms_of(text).words


def test_korean_loses_its_particles_and_verbs_take_their_dictionary_form():
    assert words("가방을 잃어버렸어요") == ["가방", "잃어버리다"]


@pytest.mark.parametrize("text", ["자기부담금은요?", "자기신체사고는 자기차량손해와 다릅니다"])
def test_a_word_that_kiwi_may_call_a_pronoun_stays_in_its_compound(text):
    assert "자기" in words(text)


def test_english_is_stemmed_and_loses_stop_words_and_accents():
    assert words("The Cafés were closing") == ["cafe", "close"]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("난소암(C56)으로", "c56"),
        ("T61.1에 해당", "t61.1"),
        ("T61.1에 해당", "t61"),
        ("제 5 조의2에 따라", "제5조의2"),
        ("[별표 3] 참조", "별표3"),
        ("연 2.5%를", "2.5"),
        ("Wi-Fi를 켭니다", "wifi"),
        ("ＵＳＢ 단자", "usb"),
        ("a limit of 25,000", "25000"),
    ],
)
def test_codes_and_numbers_stay_whole_in_mixed_text(text, term):
    assert term in words(text)


@pytest.mark.parametrize("amount", ["1천만원", "1,000만 원", "10,000,000원", "천만원"])
def test_an_amount_is_one_term_under_any_spelling(amount):
    assert words(f"{amount}을 한도로") == ["10000000원", "한도"]


def test_an_item_number_is_not_read_as_a_figure():
    assert words("①회사는") == ["회사"]


def test_compounds_have_the_same_pairs_however_they_are_spaced():
    assert terms_of("해지환급금").pairs == terms_of("해지 환급금을").pairs == ["~해지", "~지환", "~환급", "~급금"]


def test_both_ways_of_saying_not_are_one_term():
    assert words("지급하지 않습니다") == words("지급하지 아니합니다") == ["지급", "않다"]


def test_decomposed_hangul_reads_like_composed():
    assert terms_of(unicodedata.normalize("NFD", "보험료 납입")) == terms_of("보험료 납입")


def test_threads_get_the_terms_of_their_own_texts():
    texts = [f"보험료 {n}회 납입 running" if n % 2 else f"paying {n} premiums" for n in range(150)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(terms_of, texts)) == list(terms_of_each(texts))


def test_english_work_does_not_load_kiwi():
    code = (
        "import sys; from tools.query.query import read_query;"
        "assert read_query('Is a flat tire covered?').concepts; assert 'kiwipiepy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("청약 철회 기간", "ko"),
        ("Wi-Fi Direct 설정", "ko"),
        ("Out of Pocket Maximum이 뭐예요?", "ko"),
        ("What is 자기부담금?", "en"),
        ("What does 보통약관 제5조 say?", "en"),
        ("grace period", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_that_of_the_grammar(text, language):
    assert language_of(text) == language
