"""Cut a passage into the smallest pieces that can be quoted without misleading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from tools.document.geometry import Span
from tools.document.tables import is_table_rule
from tools.structure.passages.list_tree import LINE, ListNode, read_list_tree
from tools.text.list_markers import PROVISO

LONG_ROW = 320  # characters; a longer table row holds prose, and is cut like prose
LONG_HEADER = 250
SHORT_LINE = 50  # a line or cell this short, with no full stop, is a label for what follows
LONGEST_MARKER = len("(10) 가.")

_FULL_STOP = re.compile(
    r"(?<=[다요음함됨임오])\s?[.?](?![\d)])|(?<=[다요음함됨임]\.\)|[다요음함됨임]\)\.)(?=\s+\S\S)(?!\s+[이가은는을를에의으로])"
    r"|(?<![A-Z]\w)(?<!\b\w)(?<=[a-z)\]%”’])[.?!](?=\s+[A-Z“\"(])"
)
_CELL = re.compile(r"(?:\\\||[^|\s])(?:(?:\\\||[^|])*(?:\\\||[^|\s]))?")
_BEFORE_ITEM = re.compile(r" (?=[①-⑳•]|\d{1,2}[.)] |[가나라마바사아자]\. |(?<=[^니한된] )다\. )")
_NEW_LINE = re.compile(r"(?<=[^,\s])\n(?=[^a-z\s])")
_GOES_ON = re.compile(r"\s*(?:이\s?경우|이\s?때|This (?:exclusion|does not))")
_ANNOUNCES = re.compile(
    r"다\s?음(?!\s?(?:날|달|해|연도))|아\s?래|각\s?[호목]|(?i:following|follows|below)|[:：]\s*-?\s*$"
)
_EXPLANATION = re.compile(r"\W*용어\s?(?:풀이|해설)")
_EXAMPLE = re.compile(r"[^.]{0,40}(?:예\s?시|사례)\s?\d*(?:\([^()]*\))?[>】\])]|\W*(?:예시|Example|Illustration)\b")
_SETS_ASIDE = re.compile(r".\s*제\s?(\d+)\s?항(?:의\s?규정)?에도?\s?불구하고")
_BULLET = re.compile(r"[-•·※]")
_ANNOUNCES_ONLY = re.compile(r"(?:다음과|아래와)\s?같(?:습니다|다)\.?$|as follows\W*$")
_NUMBERING = re.compile(r"^\(?(?:\d{1,2}(?:\.\d{1,2})*|[가-하a-z])[.)](?!\d)|제\s?\d+\s?[항호]")
_IS_SENTENCE = re.compile(r"[.?!;]\W?$|[니한된]다")


@dataclass(eq=False)
class Clause:
    """A sentence with its provisos, an item or a table row.

    `lead` is the clause that it continues: an item's lead-in, or a row's header. `items` are those that continue it.
    `tied` are the paragraphs that set it aside, or that it does.
    """

    spans: list[Span]
    text: str
    lead: "Clause | None" = None
    is_row: bool = False
    items: list["Clause"] = field(default_factory=list)
    tied: list["Clause"] = field(default_factory=list)
    paragraph: list["Clause"] = field(default_factory=list)  # its own sentence, and the others of its paragraph

    @property
    def words(self) -> str:
        """Its text without its own number, or those of the paragraphs that it cites."""
        return _NUMBERING.sub("", self.text)

    @property
    def leads(self) -> list["Clause"]:
        """Outermost first. A note or a table follows a long sentence without continuing it."""
        if self.lead is None:
            return []
        only_follows = (self.is_row or _BULLET.match(self.text)) and not self.lead.needs_items
        return self.lead.leads + ([] if only_follows and len(self.lead.text) > 2 * SHORT_LINE else [self.lead])

    @property
    def dangles(self) -> bool:
        """Whether it announces a list that is in another passage."""
        return not self.items and bool(_ANNOUNCES_ONLY.search(self.text))

    @property
    def descendants(self) -> list["Clause"]:
        return [clause for item in self.items for clause in (item, *item.descendants)]

    @property
    def is_aside(self) -> bool:
        """Whether it stands in a box of explanations or examples, which bind nobody."""
        return self.is_example or any(_EXPLANATION.match(clause.text) for clause in (*self.leads, self))

    @property
    def is_example(self) -> bool:
        return any(_EXAMPLE.match(clause.text) for clause in (*self.leads, self))

    @property
    def is_label(self) -> bool:
        return len(self.text) <= SHORT_LINE and not _IS_SENTENCE.search(self.text)

    @property
    def needs_items(self) -> bool:
        """Whether it says nothing without them: "다음과 같습니다", a subheading, a table's header."""
        return bool(self.items) and (self.is_row or self.is_label or bool(_ANNOUNCES.search(self.text)))


def clauses_of(content: str) -> list[Clause]:
    """In reading order."""
    reader = _Reader(content)
    reader.read_blocks(read_list_tree(content), None, 0)
    _tie_exceptions(reader.clauses)
    return reader.clauses


def _tie_exceptions(clauses: list[Clause]) -> None:
    """A paragraph that begins "제1항에도 불구하고" is a 다만 to the first, and neither is true alone."""
    paragraphs = {ord(clause.text[0]) - ord("①") + 1: clause for clause in clauses if "①" <= clause.text[0] <= "⑳"}
    for exception in paragraphs.values():
        match = _SETS_ASIDE.match(exception.text)
        if match and (rule := paragraphs.get(int(match[1]))) and rule is not exception:
            exception.tied.append(rule)
            rule.tied.append(exception)


class _Reader:
    def __init__(self, content: str) -> None:
        self._content = content
        self.clauses: list[Clause] = []

    def read_blocks(self, blocks: list[ListNode], lead: Clause | None, offset: int) -> None:
        head: Clause | None
        for block in blocks:
            start, end = block.start + offset, block.head_end + offset
            if is_table_rule(self._content[start:end].split("\n")[0]):
                head = lead
            elif block.is_proviso and lead:
                self._extend(lead, (start, end))
                head = lead
            else:
                head = self._read_rows(start, end, lead) if block.is_row else self._read_prose(start, end, lead)
            # A table that goes on from another page may have a row of prose where its header should be.
            is_false_header = block.is_row and end - start > LONG_HEADER
            self.read_blocks(block.children, lead if is_false_header else head, offset)

    def _read_rows(self, start: int, end: int, lead: Clause | None) -> Clause:
        row, *rest = (line for line in LINE.finditer(self._content, start, end) if not is_table_rule(line[0]))
        is_long = len(row[0]) > LONG_ROW
        clause = self._read_cells(*row.span(), lead) if is_long else self._add(row.span(), lead, is_row=True)
        for proviso in rest:
            self._extend(clause, proviso.span())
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
            if len(own) == 1 and own[0].is_label:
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
        clause = Clause([span], self._content[span[0] : span[1]], lead, is_row)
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
