"""A list with a caption, and a citation for each entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tools.answer.citations import Citation
from tools.answer.claims import Answer, Part, Statement
from tools.answer.render import markdown
from tools.answer.render.phrases import phrases_for
from tools.query.query import Query


@dataclass(frozen=True, slots=True)
class ListEntry:
    """An entry shows its `name`, or its quotes, or both. One that `leads` stands above a list, and not in it."""

    cites: tuple[Citation, ...]
    name: str = ""
    is_quoted: bool = True
    leads: bool = False

    @property
    def text(self) -> str:
        quotes = "\n".join(cite.quote for cite in self.cites) if self.is_quoted else ""
        return ": ".join(filter(None, [self.name, quotes]))

    def markdown(self, numbered: Sequence[Citation]) -> str:
        name, page = markdown.escape(self.name), numbered[0].page
        place = f" (p.{page})" if page else ""
        if not self.is_quoted:
            return f"{name}{place} [{numbered[0].n}]"
        quotes = " ".join(f"{markdown.one_line(cite.quote)} [{cite.n}]" for cite in numbered)
        return f"**{name}**{place}: {quotes}" if name else quotes


@dataclass(frozen=True, slots=True)
class CitedList:
    """With no caption of its own, it is one article, and is headed by that article's place."""

    entries: Sequence[ListEntry]
    caption: str = ""
    part: Part = "summary"
    role: str = "answer"
    remark: str = ""  # stands above it, and `ending` below
    ending: str = ""

    @property
    def statements(self) -> list[Statement]:
        return [Statement(text=each.text, part=self.part, role=self.role, cites=each.cites) for each in self.entries]

    def markdown(self, numbered: Sequence[Statement]) -> str:
        blocks = [f"*{markdown.escape(self.remark)}*"] if self.remark else []
        if self.caption:
            blocks.append(f"**{markdown.escape(self.caption)}**")
        else:
            first = self.entries[0].cites[0]
            place = markdown.escape(markdown.place_of(first) or first.doc_label)
            blocks.append(f"**{place}** {markdown.source_label(first)}")
        for leads, run in groupby(zip(self.entries, numbered, strict=True), key=lambda pair: pair[0].leads):
            lines = [entry.markdown(statement.cites) for entry, statement in run]
            blocks += lines if leads else ["\n".join(f"- {line}" for line in lines)]
        return "\n\n".join([*blocks, *([f"*{markdown.escape(self.ending)}*"] if self.ending else [])])


@dataclass(frozen=True, slots=True)
class Lists:
    """What one document gives. Unless it `is_sure`, the lists may be about something else than what was asked."""

    lists: Sequence[CitedList] = ()
    is_sure: bool = True


def declined(question: Query, reason: str) -> Answer:
    """The answer when there is nothing to list."""
    return Answer(status="no_answer", markdown=f"{phrases_for(question.asked).cannot_answer} {markdown.escape(reason)}")
