"""The difference of two stored documents or files, with what each of them is."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from pydantic import BaseModel

from tools.core.cache import BoundedCache
from tools.core.errors import InputError
from tools.core.notices import Notice
from tools.core.progress import OnProgress, ignore_progress
from tools.document.model import Section, SourceFile
from tools.domain.products import product_label
from tools.store.documents import StoredDocument
from tools.store.sections import load_sections
from tools.structure.diff import Difference, diff_sections
from tools.structure.identity import identify
from tools.structure.tree.sections import build_tree

KEPT_DIFFERENCES = 8


class Compared(BaseModel):
    """One of the two. A file that is not stored has no `doc_id` and no `version`."""

    source: str
    label: str
    issuer: str | None
    effective_date: datetime.date | None
    doc_id: str | None = None
    version: str | None = None

    @property
    def name(self) -> str:
        return f"{self.label} ({self.effective_date or self.source})"


class DocumentDifference(Difference):
    old: Compared
    new: Compared
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class Operand:
    """A document that is ready to be compared."""

    document: Compared
    sections: Sequence[Section]
    warnings: Sequence[str] = ()


_differences: BoundedCache[DocumentDifference] = BoundedCache(KEPT_DIFFERENCES)


def diff_stored(old: StoredDocument, new: StoredDocument) -> DocumentDifference:
    """The result is shared between callers, who must not change it."""
    key = old.id, old.updated_at, new.id, new.updated_at
    return _differences.get_or_make(key, lambda: diff_operands(stored_operand(old), stored_operand(new)))


def diff_operands(old: Operand, new: Operand) -> DocumentDifference:
    before, after, warnings = old.document, new.document, [*old.warnings, *new.warnings]
    if before.effective_date and after.effective_date and before.effective_date > after.effective_date:
        warnings.append(Notice.OLD_IS_NEWER.format(old=before.source, new=after.source))
    difference = diff_sections(old.sections, new.sections)
    return DocumentDifference(**dict(difference), old=before, new=after, warnings=warnings)


def stored_operand(stored: StoredDocument) -> Operand:
    sections = _comparable(load_sections(stored.id), stored.source, has_pages=stored.page_count > 0)
    return Operand(Compared.model_validate(stored.as_json()), sections)


def file_operand(file: SourceFile, progress: OnProgress = ignore_progress) -> Operand:
    """Needs no database, and stores nothing."""
    # Every answer imports this module, and none needs the readers.
    from tools.readers.pdf.blocks import read_by_layout
    from tools.readers.registry import PAGED_ENDINGS, ending_of, read_content

    is_paged = ending_of(file.name) in PAGED_ENDINGS
    content = read_by_layout(file.content, name=file.name, progress=progress) if is_paged else read_content(file)
    found = identify(content)
    label = product_label(found.issuer, found.title or PurePosixPath(file.name).stem)
    document = Compared(source=file.name, label=label, issuer=found.issuer or None, effective_date=found.effective_date)
    sections = _comparable(build_tree(content).sections, file.name, has_pages=bool(content.page_labels))
    return Operand(document, sections, [f"{file.name}: {warning}" for warning in content.warnings])


def _comparable(sections: Sequence[Section], name: str, *, has_pages: bool) -> Sequence[Section]:
    if not any(section.text.strip() for section in sections):
        raise InputError(f"{name} has no sections with text to compare. Give a document, and not records or a scan.")
    first = sections[0]
    if first.text and not first.number and name.startswith(first.title):  # text before any heading has the file's name
        sections = [replace(first, name=""), *sections[1:]]
    return sections if has_pages else [replace(section, page_start=0, page_end=0) for section in sections]
