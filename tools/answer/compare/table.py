"""An answer whose summary is a table, with a row for each document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tools.answer.claims import Answer, Statement
from tools.answer.compare.phrases import comparison_phrases
from tools.answer.compare.points import Point, point_of
from tools.answer.compare.verdicts import verdict_problem
from tools.answer.render import markdown
from tools.answer.render.composer import Composer
from tools.answer.render.phrases import phrases_for


@dataclass
class TableComposer(Composer):
    """`compared` maps each document's source to its name. Nothing is released until the table is whole."""

    compared: Mapping[str, str] = field(default_factory=dict)
    agreeing: bool = False  # code has found that all the documents say the same

    def __post_init__(self) -> None:
        super().__post_init__()
        self._words = comparison_phrases(self.question)
        self._rows: dict[str, list[Statement]] = {source: [] for source in self.compared}
        self._below: list[Statement] = []

    def add(self, statement: Statement) -> None:
        documents = {cite.document for cite in statement.cites}
        if not (statement.problem or statement.role):
            statement = statement.model_copy(update={"problem": verdict_problem(statement, self.compared)})
        row = None if statement.problem or len(documents) > 1 else self._rows.get(documents.pop())
        if row is not None and not statement.instead and (statement.part == "summary" or not row):
            row.append(statement.model_copy(update={"part": "summary"}))
        else:
            self._below.append(statement)

    def close(
        self, *, unanswered: Sequence[str] = (), note: str = "", reason: str = "", absent_words: Sequence[str] = ()
    ) -> Answer:
        strays = self._rows_on_another_cover()
        cells = [
            statement.model_copy(update={"unsure": statement.unsure or source in strays})
            for source, row in self._rows.items()
            for statement in row
        ]
        self.add_together("summary", cells, self._table)
        if self.agreeing and all(self._rows.values()) and not any(cell.unsure for cell in cells):
            self._below.insert(
                0, Statement(text=self._words.agree, cites=tuple(row[0].cites[0] for row in self._rows.values()))
            )
        for statement in sorted(self._below, key=lambda statement: statement.part != "summary"):
            if len({cite.document for cite in statement.cites}) > 1 and not statement.instead:
                self.add_together(statement.part, [statement], _verdict)
            else:
                super().add(statement)
        answer = super().close(unanswered=unanswered, note=note, reason=reason, absent_words=absent_words)
        has_gaps = not all(self._rows.values()) or any(cell.unsure for cell in cells)
        return answer.model_copy(update={"status": "partial"}) if has_gaps and answer.supported else answer

    def _rows_on_another_cover(self) -> set[str]:
        """The sources whose cell is about another cover than most of the other cells are."""
        passages = {passage.chunk_id: passage for passage in self.found}
        cited = {source: {cite.chunk_id for each in row for cite in each.cites} for source, row in self._rows.items()}
        points = {
            source: [point_of(passage) for chunk_id, passage in passages.items() if chunk_id in chunk_ids]
            for source, chunk_ids in cited.items()
            if chunk_ids
        }
        clashes = {source: sum(_clash(own, other) for other in points.values()) for source, own in points.items()}
        return {source for source, count in clashes.items() if 2 * count > len(points) - 1}

    def _table(self, cells: Sequence[Statement]) -> str:
        rows = [
            [markdown.escape(name), *self._row([cell for cell in cells if cell.cites[0].document == source])]
            for source, name in self.compared.items()
        ]
        table = markdown.table([self._words.header, *rows])
        return f"{table}\n\n*{self._words.unsure_means}*" if any(cell.unsure for cell in cells) else table

    def _row(self, cells: Sequence[Statement]) -> tuple[str, str]:
        if not cells:
            lost_a_sentence = any(each.is_a_loss for each in self._below)
            return "", self._words.not_verified if lost_a_sentence else self._words.not_found
        places = dict.fromkeys(markdown.place_of(cell.cites[0]) for cell in cells)
        mark = [f"**{self._words.unsure}:**"] if any(cell.unsure for cell in cells) else []
        said = (self._quoted(cell) if cell.role else self.sentence(cell) for cell in cells)
        return markdown.escape("; ".join(filter(None, places))), " ".join([*mark, *said])

    def _quoted(self, cell: Statement) -> str:
        quotes = [f"{markdown.one_line(cite.quote)} [{cite.n}]" for cite in cell.cites]
        omission = [f"*{phrases_for(self.question).omitted.format(count=cell.omitted)}*"] if cell.omitted else []
        return " ".join([*quotes, *omission, markdown.labels(cell.cites)])


def _verdict(statements: Sequence[Statement]) -> str:
    """The table above it has named the sources."""
    [verdict] = statements
    return f"**{markdown.escape(verdict.text)}** {''.join(f'[{cite.n}]' for cite in verdict.cites)}"


def _clash(mine: Sequence[Point], theirs: Sequence[Point]) -> bool:
    return bool(mine and theirs) and all(one.is_other_cover(other) for one in mine for other in theirs)
