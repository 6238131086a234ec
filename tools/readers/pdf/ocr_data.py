"""Finding and fetching OCR's language data. MuPDF has Tesseract built in, so the data is all that it needs."""

import os
import re
import tempfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from tools.core.conda_forge import install_packages
from tools.core.errors import DownloadError
from tools.core.folders import make_shared_folder
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import get_settings
from tools.readers.pdf.page.ocr import Tesseract

FETCH_COMMAND = "gakju fetch-ocr"
PACKAGE = "tesseract 5.*"
LANGUAGES = ("kor", "eng")
USUAL_FOLDERS = (
    "/usr/share/tesseract-ocr/5/tessdata",
    "/usr/share/tesseract-ocr/4.00/tessdata",
    "/usr/share/tesseract/tessdata",
    "/usr/share/tessdata",
    "/usr/local/share/tessdata",
    "/opt/homebrew/share/tessdata",
    "C:/Program Files/Tesseract-OCR/tessdata",
)
SAMPLE_LINES = 300
ENOUGH_LETTERS = 500
MOSTLY = 0.7
_HANGUL, _LATIN = re.compile("[가-힣]"), re.compile("[A-Za-z]")


def find_tesseract(typed_lines: Iterable[str]) -> Tesseract | None:
    """Look in `TESSDATA_PREFIX` if that is set, or else where `fetch_ocr_data` and package managers put the data.

    One language is faster and more exact than two, so the text of the other pages chooses it when it can.
    """
    sample = "".join(islice(typed_lines, SAMPLE_LINES))
    korean, english = len(_HANGUL.findall(sample)), len(_LATIN.findall(sample))
    least = max(ENOUGH_LETTERS, MOSTLY * (korean + english))
    wanted = ["kor"] if korean > least else ["eng"] if english > least else list(LANGUAGES)
    for folder in [_own_folder()] if os.environ.get("TESSDATA_PREFIX") else [_own_folder(), *map(Path, USUAL_FOLDERS)]:
        if present := [name for name in wanted if _file(folder, name).is_file()]:
            return Tesseract(str(folder), "+".join(present), "kor" in wanted and "kor" not in present)
    return None


def fetch_ocr_data(progress: OnProgress = ignore_progress) -> Path:
    """Download the Korean and English data unless it is there, and return its folder."""
    folder = _own_folder()
    missing = [name for name in LANGUAGES if not _file(folder, name).is_file()]
    if not missing:
        return folder
    progress(Progress("Downloading the OCR data"))
    try:
        make_shared_folder(folder)
        with tempfile.TemporaryDirectory(dir=folder, prefix="download-") as scratch:
            prefix = Path(scratch, "tesseract")
            install_packages(prefix, [PACKAGE], what="the OCR data", dependencies=False)
            for name in missing:
                next(prefix.rglob(_file(folder, name).name)).replace(_file(folder, name))
    except DownloadError as error:
        raise DownloadError(f"{error} Go online, or put kor.traineddata and eng.traineddata in {folder}.") from None
    except OSError as error:
        remedy = "Set TESSDATA_PREFIX to a folder that you may write in"
        raise DownloadError(f"Cannot write the OCR data to {folder}: {error.strerror}. {remedy}.") from None
    return folder


def _own_folder() -> Path:
    return Path(os.environ.get("TESSDATA_PREFIX") or get_settings().gakju_cache / "tessdata")


def _file(folder: Path, language: str) -> Path:
    return folder / f"{language}.traineddata"
