"""What the start of a line says about its place in a provision."""

import re
from dataclasses import dataclass

KOREAN_ORDER = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
ENCLOSED_SERIES = ("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚", "❶❷❸❹❺❻❼❽❾❿", "➀➁➂➃➄➅➆➇➈➉", "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂",
                   "㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻", "㉠㉡㉢㉣㉤㉥㉦㉧㉨㉩㉪㉫㉬㉭", "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛ")  # fmt: skip
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi")
BULLETS = "-*+•·∙ㆍ‧▪■□●○◦◆◇▶▷►–"

COUNTED = re.compile(rf"(?P<open>\(?)(?P<count>\d{{1,2}}|[{KOREAN_ORDER}]|[ivx]{{1,4}}|[A-Za-z])(?P<close>\)|\.(?!\d))")
PROVISO = re.compile(
    r"[\s(※*-]*(?:다만|단\s*[,，]|단\s|그러나|그럼에도|However\b|Provided\b|provided\b|Except\b|Unless\b|But\b)"
)
BOX_TITLE = re.compile(r"\s*(?:[【<\[〈《＜※]|#+ )")


@dataclass(frozen=True, slots=True)
class Marker:
    """Items of one list share a `style`. A bullet has no `number`."""

    style: str
    number: int | None = None


def read_marker(line: str, open_lists: list[Marker]) -> Marker | None:
    """`open_lists` tells the letter (i), which follows (h), from the numeral."""
    text = line.lstrip()
    if not text:
        return None
    if text[0] in BULLETS and (text[0] not in "-*+" or text[1:2] == " "):
        return Marker(line[: len(line) - len(text) + 1])
    for series in ENCLOSED_SERIES:
        if text[0] in series:
            return Marker(series[0], series.index(text[0]) + 1)
    if not (match := COUNTED.match(text)):
        return None
    count, style = match["count"], f"{match['open']}%s{match['close']}"
    if count.isdecimal():
        return Marker(style % "1", int(count))
    if count in KOREAN_ORDER:
        return Marker(style % "가", KOREAN_ORDER.index(count) + 1)
    if not text[match.end() :].startswith(" "):
        return None  # "e.g." and "U.S."
    return _latin_marker(count, style, open_lists)


def _latin_marker(count: str, style: str, open_lists: list[Marker]) -> Marker | None:
    first, position = "a" if count.islower() else "A", ord(count[0].lower()) - ord("a")
    follows_letter = len(count) == 1 and Marker(style % first, position) in open_lists
    if count in ROMAN and not follows_letter:
        return Marker(style % "i", ROMAN.index(count) + 1)
    return Marker(style % first, position + 1) if len(count) == 1 else None
