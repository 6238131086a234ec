"""Whether a printed line goes on into the next, or ends its paragraph. Distances are in ems."""

import re

from tools.readers.pdf.pages import Line

FULL_SLACK = 1.6
RAGGED_SLACK = 3.0  # for a line that visibly stops in mid-sentence
PARAGRAPH_GAP = 1.45
LONG_LINE = 30  # characters
SIZE_CHANGE = 0.15

_ITEM = re.compile(
    r"""[①-⑳❶-❿➀-➓㉠-㉻⑴-⒇ⓐ-ⓩ](?!항|호|[의을를과와에] )
    | [•☐☑☒✔✗✘●○◦▪■□◆◇▶▷►☞※∙◎◈✓√★☆▣❍❑➢‣⦁] | [-–－*·ㆍ․‧ㅇ]\s | [*·ㆍ](?=[가-힣])
    | \d{1,2}(?:[.-]\d{1,2})*\.(?!\d|\s\d{1,2}\.) | \d{1,2}(?:\.\d{1,2}){2,}\s | \d{1,2}\.\d{1,2}\s[A-Z]
    | (?:주\s?)?\d{1,2}\)(?![을를의에과와은는이가]\s) | 주\) | [⁰¹²³⁴-⁹]+(?:\[\(|[A-Z])
    | \(\d{1,2}[A-Z]?\)(?![을를의에과와은는이가]\s|\s(?:of|and|or|to)\b|[,;.])
    | [가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허](?:\.\s?\S|\)\s)
    | \([가나다라마바사아자차카타파하]\)
    | \(?(?:[a-z]|[ivx]{2,4})\)\s(?!of\b) | (?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\.\s | [Ⅰ-Ⅻⅰ-ⅻ][.)]
    | (?:【[^】]*】|<[^>]*>|\[[^\]]*\]|〈[^〉]*〉)$""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?:[.!?:][\"'”’)\]]?|[니한된있없][다까])$")
_VERB_STEM = re.compile("[니한된있없았었였본는이하]$")
_AWAITS_NUMBER = re.compile(r"\b(?:section|clause|article|paragraph|of|in|under)s?$|(?:^|\s)제$", re.I)
_OPEN_ENDED = re.compile(
    r"(?:[,(·ㆍ]|[을를은는에의와과및]|[하되이][여고며는]|또는|으로|에서|\b(?:the|an?|of|and|or|to|in|by|for))$"
)


def starts_item(text: str) -> bool:
    return bool(_ITEM.match(text))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-4:]))


def is_unfinished(line: Line, after: Line) -> bool:
    """Whether the words on either side of a break show that it is in the middle of a phrase."""
    is_open = _OPEN_ENDED.search(line.text[-5:]) or line.text.rfind("(") > line.text.rfind(")")
    return bool(is_open) or (after.text[:1].islower() and not line.text[:1].islower())


def is_full(line: Line, after: Line) -> bool:
    """The first word of `after` would not have fitted on `line`."""
    room = line.margin - line.x1
    if room < FULL_SLACK * line.size:
        return True
    word = after.text.partition(" ")[0]
    return room < (after.x1 - after.x0) * (len(word) + 1) / len(after.text) + after.size and room < line.x1 - line.x0


def wraps_into(line: Line, after: Line) -> bool:
    if line.cells or after.cells or line.aside != after.aside or line.footnote != after.footnote or not after.text:
        return False
    below = after.page == line.page and after.y0 > line.y0
    if below and after.y0 - line.y1 > PARAGRAPH_GAP * line.size:
        return False
    if line.soft_hyphen or after.text == "다." or (after.text[0] == "다" and line.text.endswith("니")):
        return True
    if after.text.startswith("다.") and _VERB_STEM.search(line.text[-1:]) and is_full(line, after):
        return not line.space_after
    if _AWAITS_NUMBER.search(line.text[-12:]) and is_full(line, after):
        return True
    if starts_item(after.text) or _style_breaks(line, after):
        return False
    if ends_sentence(line.text):
        return line.margin - line.x1 < FULL_SLACK * line.size and (not below or after.y0 - line.y1 < line.size)
    if is_full(line, after) or after.text[0].islower():
        return True
    # Indented quotations and unruled boxes end well short of the column's edge.
    justified = abs(line.x1 - after.x1) < 0.05 and abs(line.x0 - after.x0) < line.size and len(line.text) > LONG_LINE
    return (is_unfinished(line, after) or justified) and line.x1 - line.x0 > RAGGED_SLACK * (line.margin - line.x1)


def _style_breaks(line: Line, after: Line) -> bool:
    """Between a heading and its text, or between text and the next heading."""
    if line.lead < len(line.text) or after.lead < len(after.text):
        return False
    if abs(line.size - after.size) > SIZE_CHANGE * line.size:
        return True
    return line.style.bold != after.style.bold and (
        line.margin - line.x1 > FULL_SLACK * line.size or ends_sentence(line.text)
    )
