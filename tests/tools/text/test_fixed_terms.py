import os

from tools.core import folders
from tools.text import fixed_terms
from tools.text.fixed_terms import terms_of_fixed
from tools.text.terms import terms_of_each

TEXTS = ["가방을 잃어버렸어요", "Lost baggage"]


def test_the_terms_are_read_once_and_other_texts_get_their_own(set_env, tmp_path, monkeypatch):
    set_env(GAKJU_CACHE=tmp_path)
    assert terms_of_fixed(TEXTS) == list(terms_of_each(TEXTS))
    assert terms_of_fixed(TEXTS[1:]) == list(terms_of_each(TEXTS[1:]))
    monkeypatch.setattr(fixed_terms, "terms_of_each", None)
    assert terms_of_fixed(TEXTS) == list(terms_of_each(TEXTS))


def test_a_damaged_file_is_made_again_and_a_folder_that_cannot_be_written_does_no_harm(set_env, tmp_path):
    set_env(GAKJU_CACHE=tmp_path)
    expected = terms_of_fixed(TEXTS)
    (file,) = (tmp_path / "terms").iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[:10])
    assert terms_of_fixed(TEXTS) == expected and file.read_bytes() == whole
    set_env(GAKJU_CACHE=file)
    assert terms_of_fixed(TEXTS) == expected


def test_a_strict_umask_does_not_close_the_cache_to_postgresqls_user(set_env, tmp_path, monkeypatch):
    set_env(GAKJU_CACHE=tmp_path / "cache")
    monkeypatch.setattr(folders, "running_as_root", lambda: True)
    umask = os.umask(0o077)
    try:
        terms_of_fixed(TEXTS)
    finally:
        os.umask(umask)
    assert (tmp_path / "cache").stat().st_mode & 0o001
