"""Bytes, as people's editors save them, to text.

The guess is not charset-normalizer's, which takes a short Korean line for Big5 or, held to these encodings, "It’s" and
Japanese for CP949. Here such a file is read rightly or refused.
"""

import codecs
import re
import unicodedata
from pathlib import Path

from tools.core.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
SAMPLE_BYTES = 65_536
MAX_CONTROL_SHARE = 0.02  # above it, the bytes are not text
MIN_PLAUSIBLE_SHARE = 0.9  # of the characters, for a guess of UTF-16 or Windows-1252 to be believed
MIN_COMMON_KOREAN_SHARE = 0.75  # Chinese misread as CP949 reaches about a half
MIN_ENDING_SHARE = 0.05

CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
# What PostgreSQL refuses, marks of a file's start and end, and a terminal's colour codes.
NOT_TEXT = re.compile(r"[\x00\ud800-\udfff\ufeff\x1a]|\x1b(?:\[[\d;]*m)?")
NOT_ASCII = re.compile("[^\x00-\x7f]")
KOREAN_ENDING = re.compile(r"[은는이가을를의에다][\s.]")
# Accented letters and typographic marks stand among ASCII in Western text; a longer run is another script misread.
WESTERN_RUN = re.compile("(?<![^\x00-\x7f])[^\x00-\x7f]{1,3}(?![^\x00-\x7f])")


def read_text(path: Path, remedy: str = "Check the path.") -> str:
    try:
        return decode_text(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. {remedy}") from None


def decode_text(data: bytes, name: str) -> str:
    """Read UTF-8, UTF-16, UTF-32, CP949 or Windows-1252 into clean text. `name` is for the error."""
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            text = _decoded(data, encoding)
            break
    else:
        text = _guess(data)
    if text is None:
        raise InputError(f"{name} is damaged, or not in UTF-8, UTF-16, CP949 or Windows-1252. Save it again as UTF-8.")
    if len(CONTROLS.findall(text, 0, SAMPLE_BYTES)) > max(1, MAX_CONTROL_SHARE * min(len(text), SAMPLE_BYTES)):
        raise InputError(f"{name} holds binary data, not text. Save it as UTF-8 text.")
    return clean_text(text)


def clean_text(text: str) -> str:
    """Composed Hangul, \\n line ends, plain spaces, and none of the characters that PostgreSQL refuses."""
    text = NOT_TEXT.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text)


def _guess(data: bytes) -> str | None:
    if (text := _as_unmarked_utf16(data)) is not None or (text := _decoded(data, "utf-8")) is not None:
        return text
    # Most Western text also decodes as CP949, into syllables that Korean hardly uses.
    korean, western = _decoded(data, "cp949"), _decoded(data, "cp1252")
    if korean and _reads_as_korean(korean):
        return korean
    if western and _western_share(western) >= MIN_PLAUSIBLE_SHARE and not _is_damaged_utf8(data):
        return western
    return None


def _as_unmarked_utf16(data: bytes) -> str | None:
    """Its spaces and line ends have a zero byte, always on the same side; other text has next to none that do."""
    sample = data[:SAMPLE_BYTES]
    if b"\0" not in sample:
        return None
    readings = {encoding: sample.decode(encoding, "ignore") for encoding in ("utf-16-le", "utf-16-be")}
    in_ascii = {encoding: len(re.findall("[\t\n\r -~]", text)) for encoding, text in readings.items()}
    encoding = max(in_ascii, key=in_ascii.__getitem__)
    in_hangul = len(re.findall("[가-힣\u1100-\u11ff]", readings[encoding]))
    if in_ascii[encoding] and in_ascii[encoding] + in_hangul >= MIN_PLAUSIBLE_SHARE * len(readings[encoding]):
        return _decoded(data, encoding)
    return None


def _reads_as_korean(text: str) -> bool:
    """Mostly the symbols and common syllables of KS X 1001; or, where hanja abound, words with Korean endings."""
    pairs = [character.encode("cp949") for character in NOT_ASCII.findall(text, 0, SAMPLE_BYTES)]
    common = sum(0xA1 <= lead < 0xCA and trail >= 0xA1 for lead, trail in pairs)
    endings = len(KOREAN_ENDING.findall(text, 0, SAMPLE_BYTES))
    return common >= MIN_COMMON_KOREAN_SHARE * len(pairs) or endings >= MIN_ENDING_SHARE * len(pairs)


def _western_share(text: str) -> float:
    return sum(map(len, WESTERN_RUN.findall(text))) / len(NOT_ASCII.findall(text))


def _is_damaged_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return text.count("\ufffd") * 2 <= len(NOT_ASCII.findall(text))


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
