import pytest

from tools.core.errors import InputError
from tools.domain.insurers import find_insurers, insurer_at, insurers_called


def names(insurers):
    return [insurer.name for insurer in insurers]


@pytest.mark.parametrize("said", ["DB손해보험", "db 손보", "디비손보", "동부화재", "DB Insurance", "ＤＢ손보"])
def test_an_insurer_is_known_however_it_is_said(said):
    [mention] = find_insurers(f"그럼 {said}에서는요?")
    assert (mention.start, mention.end, mention.is_short) == (3, 3 + len(said), False)
    assert names(mention.insurers) == names(insurers_called(said)) == ["DB손해보험"]


def test_a_short_name_stands_for_each_company_of_its_group():
    short, full = find_insurers("삼성이랑 삼성생명")
    assert short.is_short and {"삼성화재", "삼성생명"} <= set(names(short.insurers))
    assert names(full.insurers) == ["삼성생명"]


def test_a_name_that_is_an_ordinary_word_is_marked():
    assert [mention.is_everyday for mention in find_insurers("하나랑 캐롯과 하나손보")] == [True, False, False]


@pytest.mark.parametrize("text", ["DBMS", "25 dB", "a card if lost", "500KB", "linear", "불하나", ""])
def test_a_part_of_another_word_is_no_name(text):
    assert list(find_insurers(text)) == []


def test_a_name_does_not_run_over_a_comma():
    assert [mention.is_short for mention in find_insurers("삼성, 화재")] == [True]


def test_a_site_is_known_with_its_subdomains():
    assert insurer_at("direct.SamsungFire.com").name == "삼성화재"
    assert insurer_at("notsamsungfire.com") is None


def test_a_users_file_adds_companies_and_names(set_env, tmp_path):
    own = tmp_path / "own.toml"
    own.write_text('["구름손해보험"]\neveryday = ["구름"]\n["삼성화재"]\nnames = ["삼화"]\n', encoding="cp949")
    set_env(GAKJU_INSURERS=own)
    assert names(insurers_called("구름")) == ["구름손해보험"]
    assert names(insurers_called("삼화")) == names(insurers_called("Samsung Fire")) == ["삼성화재"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[구름]", "not TOML"), ('short = ["a"]', "outside any entry"), ('["a"]\nshort = "b"', "a, short")],
)
def test_a_mistake_in_a_users_file_is_named(set_env, tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    set_env(GAKJU_INSURERS=tmp_path / "own.toml")
    with pytest.raises(InputError, match=cause):
        insurers_called("구름")
