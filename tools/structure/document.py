"""A file's content to a Document. Everything after this reads its fields, and parses no title again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from tools.core.errors import InputError, NotADocumentError
from tools.core.notices import Notice
from tools.document.blocks import Content
from tools.document.model import Document, Passage
from tools.structure.identity import identify
from tools.structure.links.inheritance import with_inheritance
from tools.structure.links.references import find_references
from tools.structure.passages.clauses import clauses_of, count_items_elsewhere
from tools.structure.passages.records import cut_record
from tools.structure.passages.sections import cut_sections
from tools.structure.tree.contracts import Tree
from tools.structure.tree.sections import build_tree


def build_document(content: Content, tree: Tree | None = None) -> Document:
    """`tree` is the content's, if it has been built already."""
    tree = tree or build_tree(content)
    passages = [*cut_sections(tree.sections), *(piece for record in content.records for piece in cut_record(record))]
    if not passages:
        if not content.page_labels:
            raise NotADocumentError(f"{content.name} holds no text.")
        why = " ".join(content.warnings) or "Its pages are blank. Check the file."
        raise InputError(Notice.PAGES_WITHOUT_TEXT.format(name=content.name, cause=why))
    if tree.sections and not content.page_labels:
        passages = [replace(passage, page=None, page_end=None) for passage in passages]
    tree = _with_passages(tree, passages)
    references = find_references(tree)
    return Document(
        identity=identify(content),
        passages=_with_clauses(passages),
        sections=tree.sections,
        page_labels=content.page_labels,
        contracts=with_inheritance(tree, references),
        references=references,
        doubtful_pages=content.doubtful_pages,
    )


def _with_clauses(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    cut = tuple(replace(passage, clauses=tuple(clauses_of(passage.page_content))) for passage in passages)
    for section, own in groupby(cut, key=lambda passage: passage.section):
        if section is not None:
            count_items_elsewhere([passage.clauses for passage in own])
    return cut


def _with_passages(tree: Tree, passages: Sequence[Passage]) -> Tree:
    counts = Counter(passage.section for passage in passages)
    starts = [0, *accumulate(counts[index] for index in range(len(tree.sections)))]
    stops = starts[1:]
    for index, section in reversed(list(enumerate(tree.sections))):
        if section.parent is not None:
            stops[section.parent] = max(stops[section.parent], stops[index])
    return Tree(
        tuple(replace(each, passages=range(starts[index], stops[index])) for index, each in enumerate(tree.sections)),
        tuple(
            replace(each, passages=range(starts[each.sections.start], starts[each.sections.stop]))
            for each in tree.contracts
        ),
    )
