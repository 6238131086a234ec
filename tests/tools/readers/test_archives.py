import pytest

from graphs import calls
from tests.support.office import zipped
from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.readers import archives
from tools.readers.archives import files_in


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_names_that_do_not_state_their_encoding_are_read(encoding):
    name = "약관/우산보험 약관.txt".encode(encoding)
    content = zipped({"x" * len(name): "글", "__MACOSX/._a.txt": "", "empty/": ""}).replace(b"x" * len(name), name)
    [packed] = files_in(SourceFile("a.zip", content, "/in/a.zip"))
    assert packed.read() == SourceFile("우산보험 약관.txt", "글".encode(), "/in/a.zip/약관/우산보험 약관.txt")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({f"{n}.txt": "x" for n in range(4)}), "unpacks to over 3 files"),
        (zipped({"a.txt": "x" * 600, "b.zip": zipped({"b.txt": "x" * 600})}), "unpacks to over .* GB"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"c.txt": "x"})})}), "c.zip is an archive 3 deep"),
        (zipped({"a.txt": "x"})[:-9], "damaged"),
        (zipped({}), "holds no files"),
    ],
    ids=["count", "size", "depth", "cut short", "empty"],
)
def test_an_archive_past_a_limit_is_refused_whole(content, reason, monkeypatch):
    monkeypatch.setattr(archives, "MOST_FILES", 3)
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 1_000)
    with pytest.raises(InputError, match=reason):
        files_in(SourceFile("a.zip", content))


def test_a_locked_file_says_so():
    content = bytearray(zipped({"a.txt": "x"}))
    content[content.index(b"PK\x01\x02") + 8] |= archives.ENCRYPTED
    with pytest.raises(InputError, match=r"a\.zip/a\.txt is locked"):
        files_in(SourceFile("a.zip", bytes(content)))[0].read()


async def test_an_archive_is_ingested_as_a_folder_is(collection, tmp_path):
    inner = zipped({"../a.txt": "Boots are covered."})
    members = {"a.txt": "Umbrellas are covered.", "b.hwp": "broken", "c.exe": "MZ", "more.zip": inner}
    (tmp_path / "all.zip").write_bytes(zipped(members))
    for status in "added", "unchanged":
        report = await calls.ingest(tmp_path / "all.zip", collection=collection)
        assert [file.status for file in report.files] == [status, "failed", "skipped", status]
        assert report.sources == ["a.txt", "a-2.txt"]
