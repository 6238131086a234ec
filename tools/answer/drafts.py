"""Reads what the writer sends: a sentence on each line, with its citations in tags. Nothing here is checked yet."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast, get_args

from tools.answer.claims import Part

_CITE = re.compile(r"""<cite\s+id\s*=\s*["']?([^"'>\s/]*)["']?\s*(?:/>|>(.*?)</cite\s*>)""", re.DOTALL)
_CITE_RUN = re.compile(rf"(?:{_CITE.pattern}[\s.,]*)+", re.DOTALL)
_OPEN_CITE = re.compile(r"<cite\b[^>]*(?<!/)>(?!.*</cite)", re.DOTALL)
_CALCULATION = re.compile(r"<calc>(.*?)</calc>")
_MISSING = re.compile(r"<missing>(.*?)</missing>")
_CONFLICT = re.compile(r"<conflict\s*/?>")
_HEADING = re.compile(r"#+\s*(.*)")
_SENTENCE_END = re.compile(r"(?<=[가-힣][.!?])\s+|(?<=[a-z]{3}[.!?])\s+(?=[A-Z])")
# Bullets, emphasis and fences are the model's habits; code does the formatting.
_DECORATION = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+|\*\*|```\w*")


@dataclass(frozen=True)
class DraftSentence:
    text: str
    part: Part = "summary"
    quotes: tuple[tuple[str, str], ...] = ()  # evidence id, words
    calculations: tuple[str, ...] = ()
    disputed: bool = False


class DraftReader:
    """Takes a reply in pieces, and gives each sentence as soon as its line is whole."""

    def __init__(self) -> None:
        self.missing: list[str] = []
        self._declined = False
        self._part: Part = "summary"
        self._held = ""

    def feed(self, piece: str) -> Iterator[DraftSentence]:
        for fragment in piece.splitlines(keepends=True):
            self._held += fragment
            if self._held.endswith("\n") and not _OPEN_CITE.search(self._held):
                yield from self.flush()

    def flush(self) -> Iterator[DraftSentence]:
        line, self._held = self._held.strip(), ""
        self.missing += [html.unescape(topic).strip() for topic in _MISSING.findall(line)]
        line = _MISSING.sub("", line)
        if heading := _HEADING.fullmatch(line):
            name = heading[1].strip().lower()
            self._declined |= name == "unanswerable"
            self._part = cast(Part, name) if name in get_args(Part) else self._part
        elif not self._declined:
            yield from self._sentences(line)

    def _sentences(self, line: str) -> Iterator[DraftSentence]:
        disputed, line, start = bool(_CONFLICT.search(line)), _CONFLICT.sub("", line), 0
        for run in [*_CITE_RUN.finditer(line), None]:
            cited = _CITE.findall(run[0]) if run else []
            quotes = tuple((key, html.unescape(words)) for key, words in cited)
            prose = _DECORATION.sub("", line[start : run.start() if run else None]).strip()
            start = run.end() if run else start
            for text in _SENTENCE_END.split(prose):
                if any(char.isalnum() for char in text):
                    calculations = tuple(map(html.unescape, _CALCULATION.findall(text)))
                    shown = " ".join(html.unescape(_CALCULATION.sub(r"\1", text)).split())
                    yield DraftSentence(shown, self._part, quotes, calculations, disputed)
