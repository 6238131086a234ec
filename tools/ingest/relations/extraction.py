"""Have a model read a document's passages for typed relations, and keep those that code can verify."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.sax.saxutils import unescape

from tools.core.progress import OnProgress, ignore_progress
from tools.core.usage import Usage
from tools.document.edges import Edge, Predicate
from tools.document.evidence import OntologyRule, SearchResult
from tools.ingest.relations import prompts
from tools.ingest.relations.imports import LONGEST_NAME
from tools.ingest.relations.ontology import Ontology, identifier
from tools.models import ChatModel
from tools.models.passagewise import ModelWork, ask_about_each
from tools.store.documents import StoredDocument
from tools.store.graph.extractions import Extraction, save_extraction, unread_passages
from tools.store.passages import load_evidence_by_key
from tools.text.names import Unspaced, name_key
from tools.text.plain_text import clean_text
from tools.text.quantities import find_quantities

MOST_RELATIONS = 12  # of one passage
SHORTEST_QUOTE = 6  # letters; fewer occur anywhere and prove nothing
BAD_REPLIES_TO_GIVE_UP = 16  # in a row; each is paid for


async def extract_relations(
    stored: StoredDocument, model: ChatModel, progress: OnProgress = ignore_progress
) -> ModelWork:
    """Each passage's relations are stored as they arrive, so a second run reads only what the first did not."""
    reader = _Reader(stored, model, await asyncio.to_thread(Ontology.of, stored.collection))
    todo = await asyncio.to_thread(unread_passages, stored.id, reader.rules_digest)
    work = await ask_about_each(
        todo,
        reader.read,
        task=f"Extracting relations from {stored.source}",
        progress=progress,
        most_failures=1,
        most_bad_replies=BAD_REPLIES_TO_GIVE_UP,
    )
    left = f"{len(todo) - work.done} of {len(todo)} passages were not read for relations."
    problem = work.problem and f"{left} {work.problem} Run it again to resume."
    return replace(work, problem=problem, warnings=reader.warnings)


class _Reader:
    def __init__(self, document: StoredDocument, model: ChatModel, ontology: Ontology) -> None:
        self._document, self._model = document, model
        # Rules find how sections are tied, and do it exactly.
        asked = [rule for rule in ontology.rules if rule in ontology.own or rule.predicate not in list(Predicate)]
        self._asked = {(rule.subject_type, rule.predicate, rule.object_type) for rule in asked}
        self._rules = asked
        self._kept = 0
        self._dropped: Counter[str] = Counter()
        self.rules_digest = hashlib.sha256(repr(sorted(self._asked)).encode()).hexdigest()

    @property
    def warnings(self) -> tuple[str, ...]:
        causes = ", ".join(f"{count} {cause}" for cause, count in self._dropped.most_common())
        kept = f"Kept {self._kept} of the model's relations from {self._document.source}"
        return (f"{kept} and dropped the rest: {causes}.",) if causes else ()

    async def read(self, ordinal: int) -> Usage:
        key = (self._document.id, ordinal)
        passage = (await asyncio.to_thread(load_evidence_by_key, [key])).get(key)
        if passage is None:  # its document was replaced meanwhile
            return Usage()
        request, usage, stated = prompts.reading(passage), Usage(), list[prompts.StatedRelation]()
        for instructions in self._instructions(self._rules, request):
            reply, spent = await self._model.structured(prompts.StatedRelations, instructions, request)
            stated += reply.relations[:MOST_RELATIONS]
            usage += spent
        edges = self._verified(stated, ordinal, passage)
        await asyncio.to_thread(save_extraction, self._document.collection, key, Extraction(self.rules_digest, edges))
        self._kept += len(edges)
        return usage

    def _instructions(self, rules: Sequence[OntologyRule], request: str) -> Iterator[str]:
        """One for each call. An ontology that does not fit in the model's context is asked about in parts."""
        whole, half = prompts.instructions(rules, MOST_RELATIONS), len(rules) // 2
        if not half or self._model.fits(whole, request, prompts.StatedRelations):
            yield whole
        else:
            yield from self._instructions(rules[:half], request)
            yield from self._instructions(rules[half:], request)

    def _verified(self, relations: Sequence[prompts.StatedRelation], ordinal: int, passage: SearchResult) -> list[Edge]:
        edges = {}
        for stated in relations:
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
    stated = find_quantities(quote)
    return all(figure.is_among(stated) for figure in find_quantities(names))
