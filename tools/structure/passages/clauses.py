"""Cut a passage into the smallest pieces that can be quoted without misleading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tools.document.clauses import Clause
from tools.document.geometry import Span
from tools.document.tables import is_table_rule
from tools.structure.passages.list_tree import ListNode, read_list_tree
from tools.text.numbering.grammar import PARAGRAPH
from tools.text.numbering.list_markers import PROVISO

LONG_ROW = 320  # characters; a longer table row holds prose, and is cut like prose
LONG_HEADER = 250
SHORT_LINE = 50  # a line or cell this short, with no full stop, is a label for what follows
LONGEST_MARKER = len("(10) 가.")

_FULL_STOP = re.compile(
    r"(?<=[다요음함됨임오])\s?[.?](?![\d)])|(?<=[다요음함됨임]\.\)|[다요음함됨임]\)\.)(?=\s+\S\S)(?!\s+[이가은는을를에의으로])"
    r"|(?<![A-Z]\w)(?<!\b\w)(?<=[a-z)\]%”’])[.?!](?=\s+[A-Z“\"(])"
)
_ROW = re.compile(r"\S[^\n]*")
_CELL = re.compile(r"(?:\\\||[^|\s])(?:(?:\\\||[^|])*(?:\\\||[^|\s]))?")
_BEFORE_ITEM = re.compile(r" (?=[①-⑳•]|\d{1,2}[.)] |[가나라마바사아자]\. |(?<=[^니한된] )다\. )")
_NEW_LINE = re.compile(r"(?<=[^,\s])\n(?=[^a-z\s])")
_GOES_ON = re.compile(r"\s*(?:이\s?경우|이\s?때|This (?:exclusion|does not))")
_ANNOUNCES = re.compile(
    r"다\s?음(?!\s?(?:날|달|해|연도))|아\s?래|각\s?[호목]|(?i:following|follows|below)|[:：]\s*+-?\s*+$"
)
_EXPLANATION = re.compile(r"\W*용어\s?(?:풀이|해설)")
_EXAMPLE = re.compile(r"[^.]{0,40}(?:예\s?시|사례)\s?\d*(?:\([^()]*\))?[>】\])]|\W*(?:예시|Example|Illustration)\b")
_SETS_ASIDE = re.compile(r".\s*제\s?(\d+)\s?항(?:의\s?규정)?에도?\s?불구하고")
_BULLET = re.compile(r"[-•·※]")
_ANNOUNCES_ONLY = re.compile(r"(?:다음과|아래와)\s?같(?:습니다|다)\.?$|as follows\W*$")
_CONTENTS_LINE = re.compile(r"[·.…]{6}")
_NUMBERING = re.compile(rf"^\(?(?:\d{{1,2}}(?:\.\d{{1,2}})*|[가-하a-z])[.)](?!\d)|{PARAGRAPH}")
_IS_SENTENCE = re.compile(r"[.?!;]\W?$|[니한된]다")


def clauses_of(content: str) -> list[Clause]:
    """In reading order, and as yet without their terms."""
    reader = _Reader(content)
    reader.read_blocks(read_list_tree(content), None, 0)
    _tie_exceptions(reader.clauses)
    for clause in reader.clauses:
        _describe(clause)
    return reader.clauses


def count_items_elsewhere(passages: Sequence[Sequence[Clause]]) -> None:
    """Tell each lead-in how many of its items are in the other passages of its section, which all of these are."""
    leads = [[clause for clause in clauses if clause.items] for clauses in passages]
    here = [Counter(_lineage(lead) for lead in own for _ in lead.items) for own in leads]
    everywhere = Counter(lineage for counts in here for lineage in counts.elements())
    for own, counts in zip(leads, here, strict=True):
        for lead in own:
            lead.items_elsewhere = everywhere[_lineage(lead)] - counts[_lineage(lead)]


def _lineage(clause: Clause) -> tuple[str, ...]:
    return tuple(each.text for each in (*clause.leads, clause))


def word_spans(clause: Clause, content: str) -> list[Span]:
    """The clause's spans without its own number, or those of the paragraphs that it cites."""
    spans = []
    for start, end in clause.spans:
        gaps = [(start + gap.start(), start + gap.end()) for gap in _NUMBERING.finditer(content[start:end])]
        spans += [(before[1], after[0]) for before, after in pairwise([(start, start), *gaps, (end, end)])]
    return spans


def words_of(clause: Clause) -> str:
    """The clause's text without those numbers."""
    return _NUMBERING.sub("", clause.text)


def _describe(clause: Clause) -> None:
    """Its lead has been described already."""
    text, lead = clause.text, clause.lead
    clause.is_label = _is_label(text)
    clause.needs_items = bool(clause.items and (clause.is_row or clause.is_label or _ANNOUNCES.search(text)))
    clause.dangles = bool(_CONTENTS_LINE.search(text) or (not clause.items and _ANNOUNCES_ONLY.search(text)))
    if lead and (clause.is_row or _BULLET.match(text)):
        clause.needs_lead = lead.needs_items or len(lead.text) <= 2 * SHORT_LINE
    boxes = {above.aside for above in clause.leads}
    if "example" in boxes or _EXAMPLE.match(text):
        clause.aside = "example"
    elif "explanation" in boxes or _EXPLANATION.match(text):
        clause.aside = "explanation"


def _is_label(text: str) -> bool:
    return len(text) <= SHORT_LINE and not _IS_SENTENCE.search(text)


def _tie_exceptions(clauses: list[Clause]) -> None:
    """A paragraph that begins "제1항에도 불구하고" is a 다만 to the first, and neither is true alone."""
    paragraphs = {ord(clause.text[0]) - ord("①") + 1: clause for clause in clauses if "①" <= clause.text[0] <= "⑳"}
    for exception in paragraphs.values():
        match = _SETS_ASIDE.match(exception.text)
        if match and (rule := paragraphs.get(int(match[1]))) and rule is not exception:
            exception.tied.append(rule)
            rule.tied.append(exception)


def _with_resumed_lists(blocks: list[ListNode], text: str) -> list[ListNode]:
    """Put a list that goes on from another passage under its repeated lead-in, though it does not start at 1."""
    styles = [block.marker.style if block.marker and block.marker.number else None for block in blocks]
    for index, lead in enumerate(blocks[:-1]):
        style = styles[index + 1]
        is_new_list = style and style != "①" and style not in styles[: index + 1]
        if is_new_list and not (lead.children or lead.is_row) and _ANNOUNCES.search(text, lead.start, lead.head_end):
            rest = styles[index + 1 :]
            within = rest[: rest.index(styles[index])] if styles[index] and styles[index] in rest else rest
            stop = index + 1 + len(within) - within[::-1].index(style)
            return [*blocks[:index], replace(lead, children=blocks[index + 1 : stop]), *blocks[stop:]]
    return blocks


class _Reader:
    def __init__(self, content: str) -> None:
        self._content = content
        self.clauses: list[Clause] = []

    def read_blocks(self, blocks: list[ListNode], lead: Clause | None, offset: int) -> None:
        head: Clause | None
        for block in _with_resumed_lists(blocks, self._content[offset:]):
            start, end = block.start + offset, block.head_end + offset
            if is_table_rule(self._content[start:end].split("\n")[0]):
                head = lead
            elif block.is_proviso and lead:
                self._extend(lead, (start, end))
                head = lead
            else:
                head = self._read_rows(start, end, lead) if block.is_row else self._read_prose(start, end, lead)
            # A table that goes on from another page may have a row of prose where its header should be.
            is_false_header = block.is_row and len(self._content[start:end].partition("\n")[0]) > LONG_HEADER
            self.read_blocks(block.children, lead if is_false_header else head, offset)

    def _read_rows(self, start: int, end: int, lead: Clause | None) -> Clause:
        row, *rest = (line for line in _ROW.finditer(self._content, start, end) if not is_table_rule(line[0]))
        is_long = len(row[0]) > LONG_ROW
        clause = self._read_cells(*row.span(), lead) if is_long else self._add(row.span(), lead, is_row=True)
        for line in rest:  # a proviso, or a lower tier of a header
            self._extend(clause, line.span())
        return clause

    def _read_cells(self, start: int, end: int, header: Clause | None) -> Clause:
        """The short cells of a long row say what its long ones are about."""
        label, first = None, len(self.clauses)
        for cell in _CELL.finditer(self._content, start, end):
            if len(cell[0]) <= SHORT_LINE:
                label = self._add(cell.span(), label)
            else:
                self.read_blocks(read_list_tree(_BEFORE_ITEM.sub("\n", cell[0])), label, cell.start())
        return self.clauses[first] if first < len(self.clauses) else self._add((start, end), header, is_row=True)

    def _read_prose(self, start: int, end: int, lead: Clause | None) -> Clause:
        """Returns the clause that the block's children continue."""
        own: list[Clause] = []
        for span in (piece for sentence in self._sentences(start, end) for piece in self._lines_if_long(*sentence)):
            goes_on = PROVISO.match(self._content, *span) or _GOES_ON.match(self._content, *span)
            if own and goes_on:
                self._extend(own[-1], span)
                continue
            if len(own) == 1 and _is_label(own[0].text):
                lead = own[0]
            own.append(self._add(span, lead))
            own[-1].paragraph = own
        return next((clause for clause in reversed(own) if _ANNOUNCES.search(clause.text)), own[0])

    def _sentences(self, start: int, end: int) -> Iterator[Span]:
        """A full stop inside brackets ends nothing, and nor does the end of a wrapped line."""
        text = self._content
        label = re.compile(rf"[^\n]{{1,{SHORT_LINE}}}(?<![,、])\n").match(text, start, end)
        if label and not text[label.end() : label.end() + 1].islower():
            yield _trimmed(text, *label.span())
            start = label.end()
        for stop in _FULL_STOP.finditer(text, start, end):
            so_far = text[start : stop.end()]
            if so_far.count("(") <= so_far.count(")") and len(so_far.strip()) > LONGEST_MARKER:
                yield _trimmed(text, start, stop.end())
                start = stop.end()
        if text[start:end].strip():
            yield _trimmed(text, start, end)

    def _lines_if_long(self, start: int, end: int) -> list[Span]:
        """Forms and diagrams have many lines and no full stop."""
        if end - start <= LONG_ROW:
            return [(start, end)]
        breaks = [line.start() for line in _NEW_LINE.finditer(self._content, start, end)]
        return [_trimmed(self._content, *piece) for piece in pairwise([start, *breaks, end])]

    def _add(self, span: Span, lead: Clause | None, *, is_row: bool = False) -> Clause:
        span = _trimmed(self._content, *span)
        clause = Clause([span], self._content[span[0] : span[1]], lead, is_row=is_row)
        self.clauses.append(clause)
        if lead:
            lead.items.append(clause)
        return clause

    def _extend(self, clause: Clause, span: Span) -> None:
        span = _trimmed(self._content, *span)
        clause.spans.append(span)
        clause.text += " " + self._content[span[0] : span[1]]


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
