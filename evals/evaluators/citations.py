"""Whether claims have citations, and whether each quote really stands where its citation says."""

import threading
from collections.abc import Collection, Iterator, Sequence

from evals.cases import Json, Question
from evals.evaluators.answers import is_answered
from evals.evaluators.facts import Excerpt, bare, holds
from evals.evaluators.figures import Score
from tools.readers.pdf.reader import read_pdf
from tools.store.documents import find_document, load_original
from tools.store.passages import load_chunks


class Originals:
    """A PDF is read again from its stored file, so that a fault in cutting or paging cannot vouch for itself."""

    def __init__(self, collection: str | None) -> None:
        self._collection = collection
        self._pages: dict[str, dict[int, str] | None] = {}
        self._reading = threading.Lock()

    def text_behind(self, citation: Json, question: Question) -> str:
        if citation["kind"] == "graph" and question.graph_relations:
            return "\n".join(relation.get("evidence") or "" for relation in question.graph_relations)
        if question.vector_results is not None or not self._collection:
            given = {str(passage["chunk_id"]): passage["content"] for passage in question.vector_results or ()}
            return str(given.get(citation["chunk_id"], ""))
        numbers = Excerpt("", citation["page"], citation["page_end"]).pages
        if numbers and (pages := self._pages_of(citation["doc_id"], self._collection)):
            return "\n".join(pages.get(number, "") for number in numbers)
        passages = load_chunks([citation["chunk_id"] or ""], collection=self._collection)
        return "\n".join(passage.own_words for passage in passages)

    def _pages_of(self, doc_id: str, collection: str) -> dict[int, str] | None:
        with self._reading:
            if doc_id not in self._pages:
                document = find_document(doc_id, collection=collection)
                self._pages[doc_id] = None
                if document.source.lower().endswith(".pdf"):
                    pdf = read_pdf(load_original(document).content, name=document.source)
                    self._pages[doc_id] = {page.number: page.text for page in pdf.pages}
            return self._pages[doc_id]


def score_citations(question: Question, output: Json, originals: Originals) -> list[Score]:
    if not is_answered(output):
        return []
    citations = output["citations"]
    false = [cite for cite in citations if not _stands_in(originals.text_behind(cite, question), cite["quote"])]
    scores = list(_score_claims(output["claims"], {cite["n"] for cite in citations if cite not in false}))
    if citations:
        note = ", ".join(f'[{cite["n"]}] p.{cite["page"]} "{cite["quote"][:60]}"' for cite in false)
        scores.append(Score("citation_validity", 1 - len(false) / len(citations), note, len(citations)))
    return scores


def _stands_in(text: str, quote: str) -> bool:
    """Line by line and cell by cell: a quote may join a table's header to a later row, or skip a footnote."""
    return all(holds(text, piece) for piece in quote.replace("|", "\n").split("\n") if bare(piece))


def _score_claims(claims: Sequence[Json], valid: Collection[int]) -> Iterator[Score]:
    """A claim that the graph's own checks withheld from the reader still counts against it."""
    if claims:
        weak = [c["text"] for c in claims if not (c["supported"] and any(n in valid for n in c["citations"]))]
        yield Score("citation_rate", sum(bool(c["citations"]) for c in claims) / len(claims), weight=len(claims))
        yield Score("unsupported_answers", bool(weak), " / ".join(text[:80] for text in weak))
