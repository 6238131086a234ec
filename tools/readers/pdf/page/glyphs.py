"""Characters that a font draws but does not name: private-use codes, ligatures and controls."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tools.readers.pdf.pages import Line

SHARED_PRIVATE_CODE = "\uf000"
NO_LETTER = "\u200b"  # holds the place of a letter that is left out
SOFT_HYPHEN = "\xad"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
HANCOM_BOXED_ONE = 0xF02B1
SPARE_PLANE = 0x100000
SPARE_CODES = 0xFFFD

KNOWN_GLYPHS = {
    **{HANCOM_BOXED_ONE + index: number for index, number in enumerate(CIRCLED)},
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    0xF0854: "『",
    0xF0855: "』",
    ord(SOFT_HYPHEN): "-",
}
EQUATION_FONT = "HyhwpEQ"
EQUATION_GLYPHS = dict(zip(range(0xE034, 0xE03E), "1234567890", strict=True)) | {
    0xE044: "(", 0xE045: ")", 0xE046: "-", 0xE047: "=", 0xE048: "+", 0xE04F: ":", 0xE052: ",", 0xE053: ".",
}  # fmt: skip
_UNNAMED = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\ud800-\uf8ff\ufeff\ufffd-\uffff\U000f0000-\U0010ffff]")
_ZERO_WIDTH = re.compile("(?<![^ ])[\u200b-\u200d\u2060\ufeff]+(?: |$)|[\u200b-\u200d\u2060\ufeff]+")
_UNNAMED_RUN = re.compile(f" ?{_UNNAMED.pattern}+ ?")
_ODD = re.compile(f"{_UNNAMED.pattern}|[\xad\u2060\u1100-\u11ff\u0300-\u036f\ufb00-\ufb06]")


def private_code(font: str, glyph: int) -> str:
    return chr(SPARE_PLANE + (zlib.crc32(font.encode(errors="replace")) + glyph) % SPARE_CODES)


def name_glyphs(lines: Sequence[Line]) -> None:
    """Rewrite a document's lines, given in reading order, so that only real characters are left."""
    odd = [line for line in _with_cells(lines) if _ODD.search(line.text)]
    starts = [line.text[0] for line in odd if not line.cells and ord(line.text[0]) >= SPARE_PLANE]
    names = KNOWN_GLYPHS | _circled_numbers(starts)
    for line in odd:
        line.soft_hyphen = line.text.endswith(SOFT_HYPHEN) and line.text[-2:-1].isalpha()
        line.lead = len(_readable(line.text[: line.lead], names))
        line.text = _readable(line.text, names)


def _with_cells(lines: Iterable[Line]) -> Iterable[Line]:
    for line in lines:
        yield line
        for cell in line.cells:
            yield from cell


def _circled_numbers(starts: list[str]) -> dict[int, str]:
    """Paragraph marks count upwards, so the glyph that usually follows ① is ②, and ① is the commonest of them."""
    before: dict[str, Counter[str]] = defaultdict(Counter)
    for earlier, later in pairwise(["", *starts]):
        before[later][earlier] += 1
    usual = {glyph: counts.most_common(1)[0][0] for glyph, counts in before.items()}
    first_seen = list(dict.fromkeys(starts))
    names: dict[int, str] = {}
    for position, first in enumerate(first_seen):
        if ord(first) in names:
            continue
        chain = [first]
        for glyph in first_seen[position + 1 :]:
            if usual[glyph] == chain[-1] and ord(glyph) not in names:
                chain.append(glyph)
        if len(chain) > 1:
            names |= {ord(glyph): number for glyph, number in zip(chain, CIRCLED, strict=False)}
    return names


def _readable(text: str, names: dict[int, str]) -> str:
    named = unicodedata.normalize("NFC", _ZERO_WIDTH.sub("", text).translate(names))
    if named[:1] in CIRCLED and named[:1] not in text and named[1:2] != " ":
        named = f"{named[0]} {named[1:]}"
    bullet = "• " if "\ue000" <= named[:1] != "\ufffd" and _UNNAMED.match(named) else ""
    rest = _UNNAMED_RUN.sub(" ", named).strip()
    return bullet + rest if rest else ""
