"""The sections of two documents, lined up within their contracts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from tools.document.geometry import LineBox
from tools.document.model import Section, SectionKind
from tools.domain.contracts import UNNAMED_MAIN_TERMS, contract_name, core_name, family_of
from tools.structure.diff.essence import essence
from tools.structure.diff.likeness import Traits, pair_up

LEAST_LIKENESS_OF_CONTRACTS = 0.35  # a renamed rider may keep nothing of its name
LEAST_LIKENESS_ELSEWHERE = 0.8  # every rider has articles of the same names
LONGEST_COVER = 200  # letters
CONTEXT = 12  # letters before a heading, by which its place is known in the other document


@dataclass(frozen=True, slots=True)
class ComparedSection:
    """A section as it is compared. `n` numbers it in its document, from 1; `letters` is its text's essence."""

    n: int
    section: Section
    letters: str

    @property
    def is_opening(self) -> bool:
        """Whether it is the text before the first heading, which only bears the document's title."""
        section = self.section
        repeats_title = essence(section.title) in self.letters[:LONGEST_COVER]
        return self.n == 1 and not section.scope and (section.kind == "front_matter" or repeats_title)

    @property
    def name(self) -> str:
        return "" if self.is_opening or self.section.kind == "page" else self.section.name

    @property
    def title(self) -> str:
        """Its heading as it is printed, if it has one."""
        return self.section.title if self.name or (self.section.number and not self.is_opening) else ""

    @property
    def traits(self) -> Traits:
        return Traits(essence(self.name), self.letters, self.section.number)


@dataclass(frozen=True, slots=True)
class Pair:
    """One side is None where a section has no counterpart. `contract` is the same for a contract's pairs."""

    old: ComparedSection | None
    new: ComparedSection | None
    contract: int
    changed_contract: bool = False


def line_up(old_sections: Sequence[Section], new_sections: Sequence[Section]) -> list[Pair]:
    """In the new document's order, with each removed section after the one that it followed."""
    old, new = _as_compared(old_sections), _as_compared(new_sections)
    if "page" in (old[0].section.kind, new[0].section.kind):  # no headings were found, and pages end anywhere
        return [Pair(_joined(old), _joined(new), 0)]
    old[0], new[0] = _opened_like(old[0], new[0]), _opened_like(new[0], old[0])
    old_contracts, new_contracts = _contracts(_cut_like(old, new)), _contracts(_cut_like(new, old))
    matched = pair_up(
        [*map(_contract_traits, old_contracts)],
        [*map(_contract_traits, new_contracts)],
        least=LEAST_LIKENESS_OF_CONTRACTS,
    )
    pairs: list[Pair] = []
    for index, other in matched.items():
        pairs += _within_contract(old_contracts[other], new_contracts[index], index)
    gone = [index for index in range(len(old_contracts)) if index not in matched.values()]
    alone = [Pair(each, None, -1 - index) for index in gone for each in old_contracts[index]]
    fresh = [index for index in range(len(new_contracts)) if index not in matched]
    alone += [Pair(None, each, index) for index in fresh for each in new_contracts[index]]
    return _in_reading_order(_across_contracts(pairs, alone))


def _as_compared(sections: Sequence[Section]) -> list[ComparedSection]:
    return [ComparedSection(n, section, essence(section.text)) for n, section in enumerate(sections, 1)]


def _opened_like(first: ComparedSection, other: ComparedSection) -> ComparedSection:
    """Make a document's first heading a part of its opening text, if the other document's opening starts with it."""
    if first.is_opening or not (other.is_opening and other.letters.startswith(essence(first.title))):
        return first
    empty = replace(first.section, kind="front_matter", scope=(), number=None, text="", lines=())
    return _joined([ComparedSection(first.n, empty, ""), first])


def _cut_like(own: Sequence[ComparedSection], other: Sequence[ComparedSection]) -> list[ComparedSection]:
    """Join a section to the one before it where the other document has the same words, but not that heading.

    Which lines are headings depends on the typesetting, and is no change.
    """
    titles = {essence(each.section.title) for each in other}
    running = "".join(essence(each.title) + each.letters for each in other)
    groups: list[list[ComparedSection]] = []
    unopened: dict[tuple[str, ...], Section] = {}
    before = ""
    for each in own:
        title = essence(each.title)
        is_text = title and title not in titles and before + title + each.letters[:CONTEXT] in running
        if groups and is_text:
            groups[-1].append(each)
            if each.section.path == each.section.scope:  # so its articles are the last contract's
                unopened[each.section.scope] = groups[-1][0].section
        elif last := unopened.get(each.section.scope):
            groups.append([replace(each, section=replace(each.section, scope=last.scope, contract=last.contract))])
        else:
            groups.append([each])
        before = (before + title + each.letters)[-CONTEXT:]
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _joined(group: Sequence[ComparedSection]) -> ComparedSection:
    first = group[0].section
    pieces, lines, length = [first.text], list(first.lines), len(first.text)
    for section in (each.section for each in group[1:]):
        heading = "\n" if section.kind == "page" else f"\n{section.title}\n"
        shift = length + len(heading)
        lines += [LineBox(line.start + shift, line.end + shift, line.box) for line in section.lines]
        pieces += [heading, section.text]
        length = shift + len(section.text)
    text = "".join(pieces)
    section = replace(first, text=text, lines=tuple(lines), page_end=group[-1].section.page_end)
    return ComparedSection(group[0].n, section, essence(text))


def _contracts(compared_sections: Sequence[ComparedSection]) -> list[list[ComparedSection]]:
    """Sections that belong to no contract are grouped by their kind."""
    groups: dict[tuple[object, ...], list[ComparedSection]] = {}
    for each in compared_sections:
        scope = each.section.scope
        groups.setdefault((scope, each.section.contract) if scope else (_kind(each),), []).append(each)
    return list(groups.values())


def _kind(compared: ComparedSection) -> SectionKind:
    return "front_matter" if compared.is_opening else compared.section.kind


def _contract_traits(contract: Sequence[ComparedSection]) -> Traits:
    section = contract[0].section
    if section.scope:
        heading = contract_name(section.scope[-1])
        name = UNNAMED_MAIN_TERMS if family_of(heading) == "main" else core_name(heading)
    else:
        name = UNNAMED_MAIN_TERMS if _kind(contract[0]) == "body" else _kind(contract[0])
    return Traits(name, "".join(each.letters for each in contract))


def _within_contract(old: Sequence[ComparedSection], new: Sequence[ComparedSection], contract: int) -> list[Pair]:
    """The headings of the two contracts go together whatever they say."""
    pairs = []
    if all(side[0].section.path == side[0].section.scope for side in (old, new)):
        pairs, old, new = [Pair(old[0], new[0], contract)], old[1:], new[1:]
    found = pair_up([each.traits for each in old], [each.traits for each in new])
    pairs += [Pair(old[found[index]] if index in found else None, each, contract) for index, each in enumerate(new)]
    return pairs + [Pair(old[index], None, contract) for index in set(range(len(old))) - set(found.values())]


def _across_contracts(in_both: Sequence[Pair], in_one: Sequence[Pair]) -> list[Pair]:
    """Pair the sections that stand under another contract than before.

    One of the two contracts must be in both documents: a rider that was dropped and one that is new share much
    boilerplate, and none of it has moved.
    """
    removed, added = [pair for pair in in_both if not pair.new], [pair for pair in in_both if not pair.old]
    moved_out, removed, new = _rejoined(removed, [*added, *(pair for pair in in_one if pair.new)])
    settled = {pair.contract for pair in in_both}
    moved_in, gone, added = _rejoined(
        [pair for pair in in_one if pair.old], [pair for pair in new if pair.contract in settled]
    )
    fresh = [pair for pair in new if pair.contract not in settled]
    return [
        *(pair for pair in in_both if pair.old and pair.new),
        *moved_out,
        *moved_in,
        *removed,
        *gone,
        *added,
        *fresh,
    ]


def _rejoined(removed: Sequence[Pair], added: Sequence[Pair]) -> tuple[list[Pair], list[Pair], list[Pair]]:
    """The pairs that these halves make, and the removed and added halves that are left."""
    old, new = [pair.old.traits for pair in removed if pair.old], [pair.new.traits for pair in added if pair.new]
    found = pair_up(old, new, least=LEAST_LIKENESS_ELSEWHERE)
    taken = set(found.values())
    return (
        [replace(added[index], old=removed[other].old, changed_contract=True) for index, other in found.items()],
        [pair for index, pair in enumerate(removed) if index not in taken],
        [pair for index, pair in enumerate(added) if index not in found],
    )


def _in_reading_order(pairs: Sequence[Pair]) -> list[Pair]:
    places = [((pair.new.n, 0), pair) for pair in pairs if pair.new]
    after = 0
    for n, pair in sorted(((pair.old.n, pair) for pair in pairs if pair.old), key=itemgetter(0)):
        if pair.new:
            after = pair.new.n
        else:
            places.append(((after, n), pair))
    return [pair for _, pair in sorted(places, key=itemgetter(0))]
