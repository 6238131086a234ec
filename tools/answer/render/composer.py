"""Builds an answer from checked statements, piece by piece, so that streaming it and reading it whole agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tools.answer.citations import Citation
from tools.answer.claims import Answer, Claim, Part, Statement
from tools.answer.render import markdown
from tools.answer.render.decline import decline
from tools.answer.render.disagreement import find_disagreement, newest
from tools.answer.render.phrases import phrases_for
from tools.document.evidence import OCR_DOUBT, SearchResult

_ORDER = ("", "summary", "details", "relations", "insight", "notes")

Layout = Callable[[Sequence[Statement]], str]  # Markdown for statements whose citations have their numbers


@dataclass
class Composer:
    """A `caution` stands above the answer, and makes it partial."""

    question: str
    found: Sequence[SearchResult] = ()
    caution: str = ""

    def __post_init__(self) -> None:
        self._phrases = phrases_for(self.question)
        self._claims: list[Claim] = []
        self._shown: list[Statement] = []
        self._numbered: dict[Citation, Citation] = {}
        self.reading = ""  # says that the question was mistyped, and stands under it
        self._is_laid_out = False
        self._instead: list[str] = []
        self._part = ""
        self._text = ""
        self._released = 0

    def add(self, statement: Statement) -> None:
        if statement.instead and self._shown:  # it has answered some of the question after all
            statement = statement.model_copy(update={"instead": False})
        shown = self._record(statement)
        if shown and shown.instead:
            self._instead.append(self.sentence(shown))
        elif shown:
            self._shown.append(shown)
            self._enter(shown.part)
            self._write(self._provision(shown) if shown.role else self.sentence(shown))

    def add_together(self, part: Part, statements: Sequence[Statement], layout: Layout) -> None:
        """Add statements that make one table or list. `layout` gets those that are supported."""
        self._is_laid_out = True
        if shown := [*filter(None, map(self._record, statements))]:
            self._shown += shown
            self._enter(part)
            self._write(layout(shown))

    def release(self) -> str:
        """The Markdown written since the last call."""
        piece, self._released = self._text[self._released :], len(self._text)
        return piece

    def close(
        self, *, unanswered: Sequence[str] = (), note: str = "", reason: str = "", absent_words: Sequence[str] = ()
    ) -> Answer:
        """`reason` explains a decline, should nothing be supported."""
        if not self._shown:
            reason = reason or ("unsupported" if any(not claim.instead for claim in self._claims) else "")
            self._text = decline(self._phrases, self.found, reason, absent_words, self._instead)
            return Answer(
                status="no_answer", markdown=self._text, claims=self._claims, citations=[*self._numbered.values()]
            )
        self._enter("notes")
        if unanswered:
            self._write(f"**{self._phrases.unanswered}:** {markdown.escape(', '.join(unanswered))}")
        if absent_words:
            self._write(f"**{self._phrases.absent_words}:** {markdown.escape(', '.join(absent_words))}")
        self._note_disagreement()
        doubtful = self._note_doubtful_pages()
        dropped = any(claim.is_a_loss for claim in self._claims)
        if dropped and not self.caution:
            self._write(f"**{self._phrases.partial}**")
        if note:
            self._write(f"*{note}*")
        whole = not (unanswered or dropped or doubtful or self.caution)
        return Answer(
            status="answered" if whole else "partial",
            markdown=self._text,
            claims=self._claims,
            citations=list(self._numbered.values()),
            unanswered=list(unanswered),
        )

    def _number(self, cite: Citation) -> Citation:
        unnumbered = cite.model_copy(update={"n": 0})
        return self._numbered.setdefault(unnumbered, cite.model_copy(update={"n": len(self._numbered) + 1}))

    def _record(self, statement: Statement) -> Statement | None:
        """Make a claim of the statement. If it is supported, return it with its citations numbered."""
        cites = () if statement.problem else tuple(map(self._number, statement.cites))
        fields = statement.model_dump(exclude={"cites"})
        self._claims.append(Claim(**fields, citations=tuple(cite.n for cite in cites), supported=not statement.problem))
        return None if statement.problem else statement.model_copy(update={"cites": cites})

    def sentence(self, statement: Statement) -> str:
        """Markdown for a written sentence whose citations have their numbers."""
        label = self._caveat(statement.cites)
        routes = list(dict.fromkeys(map(self._route, statement.cites)))
        parts = [label and f"**{label}:**", markdown.escape(statement.text), *routes]
        return " ".join([*filter(None, parts), markdown.references(statement.cites)])

    def _route(self, cite: Citation) -> str:
        """How the passage was reached, if that is news about a contract which this answer speaks of."""
        is_useful = cite.route_for is None or cite.route_for in {each.contract for each in self._numbered} - {""}
        return f"({markdown.escape(cite.route)})" if cite.route and is_useful else ""

    def _caveat(self, cites: Sequence[Citation]) -> str:
        """For a sentence that rests on something other than a document's words."""
        if any(cite.kind == "web" for cite in cites):
            return self._phrases.from_web
        if any(cite.described for cite in cites):
            return self._phrases.from_picture
        is_inferred = len(cites) > 1 and all(cite.relation for cite in cites)
        return self._phrases.inference if is_inferred else self._doubt(cites)

    def _doubt(self, cites: Sequence[Citation]) -> str:
        doubts = {cite.doubt for cite in cites if cite.doubt}
        return self._phrases.by_ocr if OCR_DOUBT in doubts else self._phrases.misread if doubts else ""

    def _provision(self, statement: Statement) -> str:
        first = statement.cites[0]
        role = self._phrases.from_web if first.kind == "web" else self._phrases.roles.get(statement.role or "")
        title = markdown.escape(": ".join(filter(None, [role, markdown.place_of(first)])))
        doubt = self._doubt(statement.cites)
        lead = " ".join(filter(None, [title and f"**{title}**", self._route(first), doubt and f"({doubt})"]))
        return f"{lead}\n\n{markdown.block_quote(statement.cites, self._omission(statement))}".lstrip()

    def _omission(self, statement: Statement) -> str:
        """A list of exclusions that was cut must never look complete."""
        return f"*{self._phrases.omitted.format(count=statement.omitted)}*" if statement.omitted else ""

    def _enter(self, part: str) -> None:
        """Parts only move forward. The relations are written as they are passed."""
        if not self._text:
            self._write(f"## {markdown.escape(self.question)}")
            if self.reading:
                self._write(f"*{markdown.escape(self.reading)}*")
            if self.caution:
                self._write(f"**{self.caution}**")
        for step in _ORDER[_ORDER.index(self._part) + 1 : _ORDER.index(part) + 1]:
            body = self._relation_list() if step == "relations" else ""
            if step in self._phrases.headings and (body or step == part):
                self._write(f"### {self._heading(step)}\n\n{body}".strip())
            self._part = step

    def _heading(self, part: str) -> str:
        is_unsure = part == "summary" and not self._is_laid_out and any(each.unsure for each in self._shown)
        return self._phrases.candidates if is_unsure else self._phrases.headings[part]

    def _relation_list(self) -> str:
        cited = dict.fromkeys(cite.relation for cite in self._numbered if cite.relation)
        return "\n".join(f"- {markdown.relation_line(relation)}" for relation in cited)

    def _note_disagreement(self) -> None:
        # A table or a list shows each document apart, and there differing is the point.
        if not self._is_laid_out and (at_odds := find_disagreement(self._shown)):
            note = f"**{self._phrases.disagree}**"
            if newer := newest(at_odds):
                title, date = markdown.escape(newer.doc_label or newer.document), markdown.escape(newer.date or "")
                note += " " + self._phrases.prefer_newer.format(title=title, date=date)
            self._write(note)

    def _note_doubtful_pages(self) -> bool:
        """Name the cited pages that may have been misread, and say whether there are any."""
        pages = dict.fromkeys(f"{cite.source} p.{cite.page}" for cite in self._numbered if cite.doubt)
        if pages:
            self._write(f"**{self._phrases.check_pages.format(pages=markdown.escape(', '.join(pages)))}**")
        return bool(pages)

    def _write(self, block: str) -> None:
        self._text += f"\n\n{block}" if self._text else block
