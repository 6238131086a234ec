"""Have a model read a document's passages for typed relations, and keep those that code can verify."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import unescape

from tools.errors import BadReplyError, ModelError
from tools.evidence import SearchResult
from tools.knowledge import prompts
from tools.knowledge.edges import Edge, Predicate
from tools.knowledge.importing import LONGEST_NAME
from tools.knowledge.names import Unspaced, name_key
from tools.knowledge.ontology import Ontology, identifier
from tools.models import ChatModel, model_is_set
from tools.progress import OnProgress, Progress, ignore_progress
from tools.settings import get_settings
from tools.store.edges import unread_passages, write_extracted
from tools.store.passages import load_evidence_by_key
from tools.text.decoding import clean_text
from tools.text.figures import find_figures
from tools.usage import Usage

CONCURRENT_CALLS = 8
MOST_RELATIONS = 12  # of one passage
SHORTEST_QUOTE = 6  # letters; fewer occur anywhere and prove nothing
BAD_REPLIES_TO_GIVE_UP = 16  # in a row


@dataclass(frozen=True, slots=True)
class Extracted:
    relations: int
    usage: Usage
    warnings: tuple[str, ...]
    problem: str | None  # why some passages were left unread


async def extract_relations(document_id: int, *, collection: str, progress: OnProgress = ignore_progress) -> Extracted:
    """Each passage's relations are stored as they arrive, so a second run reads only what the first did not."""
    if not model_is_set():
        raise ModelError(
            "--extract-relations needs a model. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local server."
        )
    ontology = await asyncio.to_thread(Ontology.of, collection)
    reader = _Reader(document_id, collection, ontology, progress)
    await reader.read_all()
    return Extracted(reader.kept, reader.usage, reader.warnings, reader.problem)


class _Reader:
    def __init__(self, document_id: int, collection: str, ontology: Ontology, progress: OnProgress) -> None:
        self._document_id, self._collection, self._progress = document_id, collection, progress
        # Rules find how sections are tied, and do it exactly.
        asked = [rule for rule in ontology.rules if rule in ontology.own or rule.predicate not in list(Predicate)]
        self._asked = {(rule.subject_type, rule.predicate, rule.object_type) for rule in asked}
        self._instructions = prompts.instructions(asked, MOST_RELATIONS)
        self._digest = hashlib.sha256(repr(sorted(self._asked)).encode()).hexdigest()
        self._model = ChatModel(get_settings().openai_model, reasoning_effort="low")
        self._total = self._read = self._bad_in_a_row = 0
        self._failure: ModelError | None = None
        self._stopped = False
        self._dropped: Counter[str] = Counter()
        self.kept = 0
        self.usage = Usage()

    async def read_all(self) -> None:
        ordinals = await asyncio.to_thread(unread_passages, self._document_id, self._digest)
        self._total, waiting = len(ordinals), iter(ordinals)
        workers = [asyncio.create_task(self._work(waiting)) for _ in range(CONCURRENT_CALLS)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    @property
    def problem(self) -> str | None:
        unread = f"{self._total - self._read} of {self._total} passages were not read for relations"
        return f"{unread}: {self._failure} The same command goes on from here." if self._failure else None

    @property
    def warnings(self) -> tuple[str, ...]:
        causes = ", ".join(f"{count} {cause}" for cause, count in self._dropped.most_common())
        return (f"Kept {self.kept} of the model's relations and dropped the rest: {causes}.",) if causes else ()

    async def _work(self, waiting: Iterator[int]) -> None:
        for ordinal in waiting:
            if self._stopped:
                return
            try:
                await self._read_passage(ordinal)
            except ModelError as error:
                self._failure = error
                self._bad_in_a_row += 1
                self._stopped |= not isinstance(error, BadReplyError) or self._bad_in_a_row >= BAD_REPLIES_TO_GIVE_UP
            else:
                self._read += 1
                self._bad_in_a_row = 0
                self._progress(Progress("Extracting relations", self._read, self._total))

    async def _read_passage(self, ordinal: int) -> None:
        key = (self._document_id, ordinal)
        passage = (await asyncio.to_thread(load_evidence_by_key, [key])).get(key)
        if passage is None:  # its document was replaced meanwhile
            return
        reply, usage = await self._model.structured(
            prompts.StatedRelations, self._instructions, prompts.reading(passage)
        )
        self.usage += usage
        edges = self._verified(reply.relations, ordinal, passage)
        await asyncio.to_thread(write_extracted, self._collection, key, edges, self._digest)
        self.kept += len(edges)

    def _verified(self, relations: Sequence[prompts.StatedRelation], ordinal: int, passage: SearchResult) -> list[Edge]:
        edges = {}
        for stated in relations[:MOST_RELATIONS]:
            source, target = (" ".join(clean_text(unescape(name)).split()) for name in (stated.source, stated.target))
            predicate, quote = identifier(stated.predicate), _find_quote(stated.evidence, passage.content)
            if quote is None:
                self._dropped["whose quote is not in the passage"] += 1
            elif (identifier(stated.source_type), predicate, identifier(stated.target_type)) not in self._asked:
                self._dropped["that no ontology rule allows"] += 1
            elif not _are_sound_names(source, target) or not 0 <= stated.confidence <= 1:
                self._dropped["with an unusable name or confidence"] += 1
            elif not _figures_are_stated(f"{source} | {target}", " | ".join((quote, *passage.path))):
                self._dropped["with a figure that the quote lacks"] += 1
            else:
                edge = Edge(ordinal, source, predicate, target, quote, confidence=stated.confidence, origin="model")
                edges[name_key(source), predicate, name_key(target)] = edge
        return list(edges.values())


def _find_quote(quote: str, content: str) -> str | None:
    """The passage's own spelling of the quote; a model may space it differently."""
    unspaced = Unspaced(content)
    for wanted in ("".join(clean_text(spelling).split()) for spelling in (quote, unescape(quote))):
        if len(wanted) >= SHORTEST_QUOTE and (found := unspaced.text.find(wanted)) >= 0:
            start, end = unspaced.span(found, found + len(wanted))
            return content[start:end]
    return None


def _are_sound_names(source: str, target: str) -> bool:
    usable = all(name_key(name) and len(name) <= LONGEST_NAME for name in (source, target))
    return usable and name_key(source) != name_key(target)


def _figures_are_stated(names: str, quote: str) -> bool:
    stated = find_figures(quote)
    return all(any(figure.is_stated_by(other) for other in stated) for figure in find_figures(names))
