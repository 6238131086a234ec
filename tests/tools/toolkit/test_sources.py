import unicodedata

import pytest

from tools.core.errors import InputError
from tools.toolkit.sources import find_in_docs_dir, read_file

FROM_A_MAC = unicodedata.normalize("NFD", "약관.pdf")


@pytest.fixture
def docs(tmp_path, set_env):
    docs = tmp_path / "docs"
    (docs / "2026").mkdir(parents=True)
    for name in ("a.pdf", "v1.2.PDF", "2026/b.pdf", FROM_A_MAC, "notes.txt", "../outside.pdf"):
        (docs / name).write_text("%PDF-")
    (docs / "link.pdf").symlink_to(tmp_path / "outside.pdf")
    (docs / "up").symlink_to(tmp_path)
    (docs / "loop.pdf").symlink_to(docs / "loop.pdf")
    set_env(GAKJU_DOCS_DIR=docs)
    return docs.resolve()


@pytest.mark.parametrize(
    ("name", "file"),
    [("a", "a.pdf"), ("a.pdf", "a.pdf"), ("v1.2", "v1.2.PDF"), ("2026/b", "2026/b.pdf"), ("약관", FROM_A_MAC)],
)
def test_a_pdf_in_the_folder_is_found_with_or_without_its_ending(docs, name, file):
    assert find_in_docs_dir(name).samefile(docs / file)


@pytest.mark.parametrize("name", ["../outside", "link", "up/outside", "loop", "notes.txt", "2026", "a\0", "긴" * 500])
def test_nothing_outside_the_folder_and_nothing_but_a_pdf_is_found(docs, name):
    assert find_in_docs_dir(name) is None


def test_an_absolute_path_is_never_a_name(docs):
    assert find_in_docs_dir(str(docs / "a.pdf")) is None


def test_a_file_over_the_limit_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(10**11)

    with pytest.raises(InputError, match="over the limit"):
        read_file(tmp_path / "huge.pdf")
