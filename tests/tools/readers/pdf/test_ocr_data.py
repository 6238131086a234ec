import pytest

from tools.core.errors import DownloadError
from tools.readers.pdf import ocr_data


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    return tmp_path


def test_only_the_two_languages_are_kept_and_are_then_found(folder, monkeypatch):
    def install(prefix, *_, **__):
        (prefix / "share").mkdir(parents=True)
        for language in ("kor", "eng", "fra"):
            (prefix / "share" / f"{language}.traineddata").touch()

    monkeypatch.setattr(ocr_data, "install_packages", install)
    assert ocr_data.find_tesseract([]) is None
    ocr_data.fetch_ocr_data()
    assert sorted(file.name for file in folder.iterdir()) == ["eng.traineddata", "kor.traineddata"]
    assert ocr_data.find_tesseract([]).languages == "kor+eng"


def test_a_failed_download_leaves_nothing_and_says_where_the_files_go(folder, monkeypatch):
    def install(*_, **__):
        raise DownloadError("Cannot download it.")

    monkeypatch.setattr(ocr_data, "install_packages", install)
    with pytest.raises(DownloadError, match=f"Go online, or put kor.traineddata .* in {folder}"):
        ocr_data.fetch_ocr_data()
    assert list(folder.iterdir()) == []
