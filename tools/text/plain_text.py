"""Bytes, as people's editors save them, to text."""

import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from tools.core.errors import InputError

# UTF-16 with no byte order mark is left out: short CP949 is often taken for it. With "ascii" in the list, UTF-8 that
# reads cleanly is accepted before the code pages are tried.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp949", "cp1252"]
SAMPLE_BYTES = 16_384  # in each of five places; the default of 512 misses the one Korean line of an English file

# What PostgreSQL refuses, marks of a file's start and end, and a terminal's colour codes.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff\ufeff\x1a]|\x1b(?:\[[\d;]*m)?")
NUL_RUN = re.compile(rb"\0{16,}")


def read_text(path: Path, remedy: str = "Check the path.") -> str:
    try:
        return decode_text(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. {remedy}") from None


def decode_text(data: bytes, name: str) -> str:
    """Read bytes in one of ENCODINGS into clean text. `name` is for the error."""
    # A broken download can be all NULs. Each run is cut short in steps of four, which keeps UTF-16 and UTF-32 in step.
    data = NUL_RUN.sub(lambda run: bytes(8 + (run.end() - run.start()) % 4), data)
    match = from_bytes(data, cp_isolation=ENCODINGS, chunk_size=SAMPLE_BYTES, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name} is damaged, binary or in an encoding that is not read. Save it again as UTF-8 text.")
    return clean_text(str(match))


def clean_text(text: str) -> str:
    """Compose Hangul, make line ends and spaces plain, and drop the characters that PostgreSQL refuses."""
    text = NOT_TEXT.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)
