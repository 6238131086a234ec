"""Reads what the writer sends: a sentence on each line, with its citations in tags. Nothing here is checked yet."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tools.answer.claims import Part
from tools.answer.render.calculations import calculation_in_words
from tools.text.language import language_of

_PARTS: dict[str, Part] = {"summary": "summary", "details": "details", "insight": "insight", "unanswerable": "details"}
# A tag that is never closed has no words, and swallows none.
_CITE = re.compile(
    r"""<cite\s+id\s*=\s*+["']?([^"'>\s/]*+)["']?\s*+(?:/>|>(?:((?:(?!<cite).)*?)</cite\s*>)?)""", re.DOTALL
)
_CITE_RUN = re.compile(rf"(?:{_CITE.pattern}\s*)+(?P<stop>[.!?]\s*)?", re.DOTALL)
_OPEN_QUOTE = re.compile(r"""<cite\s+id\W+c[^>]*(?<!/)>(?!.*</cite)""", re.DOTALL)
_CALCULATION = re.compile(r"<calc>((?:(?!<calc>).)*?)</calc>")
_MISSING = re.compile(r"<missing>((?:(?!<missing>).)*?)</missing>")
_CONFLICT = re.compile(r"<conflict\s*/?>")
_HEADING = re.compile(r"^[ *]*#+[ *]*(summary|details|insight|unanswerable)s?\b[ :*]*", re.IGNORECASE | re.MULTILINE)
_OTHER_HEADING = re.compile(r"^#+ [^<\n]*$", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"(?:(?<=[가-힣]\.)|(?<=[다요까][!?]))\s+|(?<=[a-z]{3}\.)\s+(?=[A-Z])|\n"
)  # a name may hold a !
_ENDS_A_SENTENCE = re.compile(r"(?:[.!?]|니다|[세해어아]요)[\s*]*$")
# Bullets, emphasis and fences are the model's habits; code does the formatting.
_DECORATION = re.compile(r"^[^\S\n]*(?:[-*•]|\d+[.)])\s+|\*\*|```\w*", re.MULTILINE)


@dataclass(frozen=True)
class DraftSentence:
    text: str
    part: Part = "summary"
    quotes: tuple[tuple[str, str], ...] = ()  # evidence id, words
    calculations: tuple[str, ...] = ()
    disputed: bool = False
    instead: bool = False  # it follows a decline


class DraftReader:
    """Takes a reply in pieces, and gives each sentence as soon as its line is whole."""

    def __init__(self) -> None:
        self.missing: list[str] = []
        self._part: Part = "summary"
        self._has_declined = False
        self._held = ""
        self._uncited = ""  # a line whose citations may be on the next

    def feed(self, piece: str) -> Iterator[DraftSentence]:
        for fragment in piece.splitlines(keepends=True):
            self._held += fragment
            if self._held.endswith("\n") and not _OPEN_QUOTE.search(self._held):
                yield from self._take_held()

    def flush(self) -> Iterator[DraftSentence]:
        yield from self._take_held()
        yield from self._read(self._uncited)
        self._uncited = ""

    def _take_held(self) -> Iterator[DraftSentence]:
        line, self._held = self._held.strip(), ""
        if line.startswith("<cite"):
            line = f"{self._uncited} {line}"
        else:
            yield from self._read(self._uncited)
        self._uncited = "" if "<cite" in line else line
        yield from self._read(line) if "<cite" in line else ()

    def _read(self, text: str) -> Iterator[DraftSentence]:
        self.missing += [html.unescape(topic).strip() for topic in _MISSING.findall(text)]
        first, *headed = _HEADING.split(_MISSING.sub("", text))
        for name, prose in [("", first), *zip(headed[::2], headed[1::2], strict=True)]:
            if not self._has_declined:  # a decline is final
                self._part = _PARTS.get(name.lower(), self._part)
                self._has_declined = name.lower() == "unanswerable"
            yield from self._sentences(_OTHER_HEADING.sub("", prose))

    def _sentences(self, line: str) -> Iterator[DraftSentence]:
        def in_words(calculation: re.Match[str]) -> str:
            return calculation_in_words(html.unescape(calculation[1]), language_of(calculation.string))

        for prose, quotes in _cited_stretches(_CONFLICT.sub("", line)):
            for text in _SENTENCE_END.split(_DECORATION.sub("", prose).strip()):
                if any(char.isalnum() for char in text) and (quotes or not self._has_declined):
                    calculations = tuple(map(html.unescape, _CALCULATION.findall(text)))
                    shown = " ".join(html.unescape(_CALCULATION.sub(in_words, text)).split())
                    disputed = bool(_CONFLICT.search(line))
                    yield DraftSentence(shown, self._part, quotes, calculations, disputed, self._has_declined)


def _cited_stretches(line: str) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
    """Prose with the citations that end it. One in the middle of a sentence belongs to the whole sentence."""
    prose, start = "", 0
    quotes: list[tuple[str, str]] = []
    for run in _CITE_RUN.finditer(line):
        prose, start = prose + line[start : run.start()], run.end()
        quotes += [(key, html.unescape(words)) for key, words in _CITE.findall(run[0])]
        if run["stop"] and not prose.rstrip().endswith(run["stop"][0]):
            prose = prose.rstrip() + run["stop"][0]
        if _ENDS_A_SENTENCE.search(prose):
            yield prose, tuple(quotes)
            prose, quotes = "", []
        elif run[0].endswith(" "):
            prose += " "
    yield prose + line[start:], tuple(quotes)
