"""Finding Tesseract's language data. MuPDF has the engine built in, so the data is all that OCR needs."""

import os
from dataclasses import dataclass
from pathlib import Path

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


@dataclass(frozen=True, slots=True)
class Tesseract:
    folder: str
    languages: str  # as Tesseract writes them: "kor+eng"


def find_tesseract() -> Tesseract | None:
    """In `TESSDATA_PREFIX` if that is set, or else where package managers put it."""
    chosen = os.environ.get("TESSDATA_PREFIX")
    for folder in [chosen] if chosen else USUAL_FOLDERS:
        if present := [name for name in LANGUAGES if Path(folder, f"{name}.traineddata").is_file()]:
            return Tesseract(folder, "+".join(present))
    return None
