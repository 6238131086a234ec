"""A document's passages as the terms that keyword search finds them by."""

import hashlib
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

import numpy as np

from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.document.clauses import Clause, Setting
from tools.document.model import Document, Passage
from tools.domain.diseases import codes_within
from tools.domain.topics import topics_by_name
from tools.store.index.postings import ENTRY, SIDE, DocumentTerms, Place
from tools.structure.passages.clause_terms import fill_in, setting_of
from tools.structure.passages.clauses import word_spans
from tools.structure.tree.evidence import structure_of
from tools.text.language import language_of
from tools.text.numbering.grammar import ARTICLE, DIVISION
from tools.text.terms import Part, Terms, terms_of_each, terms_with_parts

SIDES_PER_REPORT = 64
FIELDS = ("text", "heading", "above")
INCIDENTAL = ("header", "footer", "heading1", "heading2", "heading3")
# Riders repeat a clause under other numbers.
NUMBERING = re.compile(rf"{ARTICLE}|{DIVISION}|[\W_]")


@dataclass(frozen=True, slots=True)
class _Side:
    ordinal: int
    place: int
    passage: Passage
    text: str
    path: tuple[str, ...]
    clauses: Sequence[Clause] = ()

    @property
    def parts(self) -> list[Part]:
        """Where the words of each clause stand in `text`."""
        content = self.passage.page_content
        shift = self.text.find(content) if self.clauses else 0
        return [[(start + shift, end + shift) for start, end in word_spans(each, content)] for each in self.clauses]


def index_terms(document: Document, *, task: str = "Indexing", progress: OnProgress = ignore_progress) -> DocumentTerms:
    """The costly part of indexing, which needs no database. The same reading fills in the terms of the clauses."""
    places: list[Place] = []
    sides: list[_Side] = []
    for _, run in groupby(enumerate(document.passages), key=lambda item: _origin(*item)):
        members = list(run)
        sides += [side for ordinal, passage in members for side in _sides_of(passage, ordinal, len(places))]
        places.append(_place_of(members[0][1], document))

    titles = list(dict.fromkeys(title for side in sides for title in side.path))
    headings = dict(zip(titles, terms_of_each(titles), strict=True))
    table, occurrences = np.zeros(len(sides), SIDE), _Occurrences()
    read = terms_with_parts((side.text, side.parts) for side in sides)
    for number, (side, (terms, of_clauses)) in enumerate(zip(sides, read, strict=True)):
        path = [headings[title] for title in side.path]
        setting = setting_of(side.path, path, places[side.place].contract_kind, places[side.place].contract)
        fill_in(side.clauses, of_clauses, setting)
        if number % SIDES_PER_REPORT == 0:
            progress(Progress(task, number, len(sides)))
        occurrences.add(number, [[terms, _implied(side.clauses, setting)], path[-1:], path[:-1]])
        table[number] = (
            side.ordinal,
            side.place,
            len(terms.words),
            len(terms.pairs),
            language_of(side.text) == "en",
            side.passage.category in INCIDENTAL,
            _fingerprint(side.passage),
        )
    progress(Progress(task, len(sides), len(sides)))
    return DocumentTerms(table, places, occurrences.pack())


def _implied(clauses: Sequence[Clause], setting: Setting) -> Terms:
    """What a passage is found by without saying it: its topics, and the codes inside its ranges."""
    topics = setting.topics.union(*(clause.topics for clause in clauses))
    codes = {code for clause in clauses for code in codes_within(clause.text)}
    return Terms([*(topics_by_name()[name].term for name in topics), *codes], [])


def _origin(ordinal: int, passage: Passage) -> object:
    """Equal for the passages cut from one section or record."""
    if passage.section is None and passage.record_id is None:
        return passage.path or ordinal
    return passage.section, passage.record_id, passage.path


def _place_of(passage: Passage, document: Document) -> Place:
    if passage.section is None:
        return Place(passage.path, "body", keys=structure_of(passage.path)["numbers"] if passage.path else ())
    section = document.sections[passage.section]
    if contract := document.contract_of(section):
        return Place(passage.path, section.kind, contract.name, contract.kind, section.keys)
    return Place(passage.path, section.kind, keys=section.keys)


def _sides_of(passage: Passage, ordinal: int, place: int) -> Iterator[_Side]:
    """A passage's own words with all that describes them, and its translation."""
    parts = [passage.contextualize_text, passage.page_content]
    if passage.caption not in passage.page_content:
        parts.append(passage.caption)
    if entity := passage.entity:
        parts += [entity.title, entity.details, *entity.keywords, *entity.hypothetical_questions]
    yield _Side(ordinal, place, passage, "\n".join(filter(None, parts)), passage.path, passage.clauses)
    if passage.translation_text and passage.translation_text != passage.page_content:
        yield _Side(ordinal, place, passage, passage.translation_text, ())


def _fingerprint(passage: Passage) -> int:
    """Figures with no words of their own differ by their place."""
    figure = f"{passage.source}{passage.figure}{passage.image_path}{passage.entity}"
    words = NUMBERING.sub("", "".join((*passage.path[-1:], passage.page_content, passage.caption)))
    return int.from_bytes(hashlib.blake2b(f"{words}{figure}".encode(errors="replace"), digest_size=8).digest())


class _Occurrences:
    """Every occurrence of every term, kept as numbers so that NumPy can count them."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._terms = array("q")
        self._runs: list[tuple[int, int, int]] = []  # side, field, how many of `_terms`

    def add(self, side: int, fields: Sequence[Sequence[Terms]]) -> None:
        for field, texts in enumerate(fields):
            found = [self._numbers[term] for terms in texts for term in (*terms.words, *terms.pairs)]
            self._terms.extend(found)
            self._runs.append((side, field, len(found)))

    def pack(self) -> dict[str, bytes]:
        if not self._terms:
            return {}
        sides, fields, lengths = np.array(self._runs).T
        keys, entry_of = np.unique(np.asarray(self._terms) << 32 | sides.repeat(lengths), return_inverse=True)
        entries = np.zeros(len(keys), ENTRY)
        entries["side"] = keys & 0xFFFFFFFF
        field_of = fields.repeat(lengths)
        for field, name in enumerate(FIELDS):
            entries[name] = np.bincount(entry_of[field_of == field], minlength=len(keys)).clip(max=255)
        bounds = np.searchsorted(keys >> 32, np.arange(len(self._numbers) + 1)) * ENTRY.itemsize
        packed, ends = entries.tobytes(), bounds.tolist()
        return {term: packed[ends[number] : ends[number + 1]] for term, number in self._numbers.items()}
