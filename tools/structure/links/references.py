"""Every reference in a document's sections, each with its target or the reason that it has none."""

import re
from collections.abc import Iterator

from tools.document.edges import Predicate
from tools.document.model import Reference
from tools.domain.voice import voice_of
from tools.structure.links.cross_references import CrossReference, prints_law, read_references
from tools.structure.links.directory import Directory, lines_of
from tools.structure.links.inheritance import carves_out, contracts_followed
from tools.structure.links.targets import resolve
from tools.structure.tree.contracts import Tree

_POLITE_ENDING = re.compile(r"니\s?다")  # a policy ends its sentences so, and a law never does


def find_references(tree: Tree) -> tuple[Reference, ...]:
    """In reading order."""
    directory = Directory(tree)
    with_text = (index for index, section in enumerate(tree.sections) if section.text and section.kind != "page")
    is_law = not any(voice_of(section.text) == "polite" for section in tree.sections if section.is_article)
    return tuple(reference for index in with_text for reference in _in_section(index, directory, is_law=is_law))


def _in_section(index: int, directory: Directory, *, is_law: bool) -> Iterator[Reference]:
    """In a document that is itself a law, the words of a law are no sign of a quotation."""
    inherits = near_law = False
    for start, line in lines_of(directory.sections[index]):
        for followed in (directory.contracts[each] for each in contracts_followed(line, index, directory)):
            inherits, span = True, (start, start + len(line))
            yield Reference(index, *span, Predicate.INHERITS_FROM, followed.sections.start, label=followed.name)
        near_law = (not is_law and prints_law(line)) or (near_law and not _POLITE_ENDING.search(line))
        for cited in read_references(line, near_law=near_law):
            yield _resolved(cited, index, start, line, directory, inherits=inherits)


def _resolved(
    cited: CrossReference, index: int, offset: int, line: str, directory: Directory, *, inherits: bool
) -> Reference:
    """`inherits` says that the section has said by now that its contract follows other terms."""
    source, found = directory.sections[index], resolve(cited, index, line, directory)
    place, target = (index, offset + cited.start, offset + cited.end), found.target
    if target is None:
        # A summary cites articles without saying whose they are; that is no fault of the terms.
        return Reference(*place, miss="outside" if found.outside or source.kind == "front_matter" else "broken")
    predicate = Predicate.OVERRIDES if cited.overrides else Predicate.REFERS_TO
    if inherits and target.section.contract != source.contract and carves_out(line, cited.end):
        predicate = Predicate.DOES_NOT_INHERIT
    return Reference(
        *place, predicate, target.index, target.start, target.label, found.confidence, to_table=cited.number.is_appendix
    )
