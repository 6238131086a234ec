"""The documents and sections that a filter names."""

import re
from collections.abc import Collection, Iterable, Sequence

from rapidfuzz import fuzz, process

from tools.core.errors import NotFoundError
from tools.domain.contracts import core_name
from tools.store.documents import StoredDocument
from tools.store.index.selection import IndexedDocument
from tools.text.names import letters
from tools.text.plain_text import clean_text

SUGGESTIONS = 3
MIN_LIKENESS = 50  # of 100, for a name to be suggested
FILE_ENDING = re.compile(r"\.[a-z][a-z0-9]{0,7}$")


def match_sources(
    names: Sequence[str], documents: Sequence[IndexedDocument]
) -> tuple[list[IndexedDocument], dict[int, tuple[str, ...]]]:
    """The documents named, and for those that are named only by some of their records, those records' sources."""
    wanted = sources_called(names, documents)
    in_part = {
        document.id: sources
        for document in documents
        if document.source not in wanted and (sources := tuple(wanted.intersection(document.record_sources)))
    }
    return [document for document in documents if document.source in wanted or document.id in in_part], in_part


def sources_called(names: Sequence[str], documents: Sequence[IndexedDocument | StoredDocument]) -> set[str]:
    """The sources, of documents or of records, that a filter's names stand for."""
    known = dict.fromkeys(name for document in documents for name in (document.source, *document.record_sources))
    by_doc_id = {document.doc_id: document.source for document in documents}
    return {source for name in names for source in _sources_called(clean_text(name).strip(), known, by_doc_id)}


def match_headings(names: Sequence[str], headings: Collection[str]) -> tuple[str, ...]:
    """A name stands for the headings that it is the whole of, and failing those, for the ones that it is part of."""
    found: list[str] = []
    for name in names:
        whole, core = letters(name), core_name(name)
        matches = (
            [heading for heading in headings if letters(heading) == whole or core_name(heading) == core]
            or [heading for heading in headings if whole in letters(heading)]
            or [heading for heading in headings if core in letters(heading)]
        )
        if not (whole and matches):
            raise _unknown("section", name, headings, "`gakju docs show` lists a document's sections")
        found += matches
    return tuple(dict.fromkeys(found))


def _sources_called(name: str, known: Collection[str], by_doc_id: dict[str, str]) -> list[str]:
    if name in known:
        return [name]
    if name in by_doc_id:
        return [by_doc_id[name]]
    base = _base_name(name)
    if found := [source for source in known if base in (_base_name(source), FILE_ENDING.sub("", _base_name(source)))]:
        return found
    raise _unknown("source", name, known, "`gakju docs list` lists them")


def _base_name(source: str) -> str:
    return re.split(r"[/\\]", source)[-1].casefold()


def _unknown(kind: str, name: str, known: Iterable[str], remedy: str) -> NotFoundError:
    near = process.extract(
        name, list(known), scorer=fuzz.WRatio, processor=letters, limit=SUGGESTIONS, score_cutoff=MIN_LIKENESS
    )
    advice = f"Did you mean {' or '.join(repr(match[0]) for match in near)}?" if near else f"{remedy}."
    return NotFoundError(f"No {kind} is named {name!r}. {advice}")
