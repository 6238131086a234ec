"""A document's sections and contracts, indexed so that a reference costs the same however many there are."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from tools.document.model import Section
from tools.domain.contracts import contract_name, contract_stem
from tools.structure.links.cross_references import caption_number
from tools.structure.tree.contracts import Tree
from tools.text.names import letters
from tools.text.numbering.grammar import Number
from tools.text.numbering.headings import split_title, title_words

SHORTEST_STEM = 2
SAME_RIDER = 80  # of 100
MOST_GUESSES = 5
NEIGHBOURS = 8  # on each side, of the things that share a number or a name


@dataclass(frozen=True, slots=True)
class Target:
    """A section, or a small table that is printed from `start` inside one. `words` are the letters of its title."""

    index: int
    section: Section
    label: str
    words: str
    start: int = 0


class Directory:
    def __init__(self, tree: Tree) -> None:
        self.sections, self.contracts = tree.sections, tree.contracts
        self.numbered: dict[Number, list[Target]] = defaultdict(list)
        self.in_contract: dict[tuple[int | None, Number], list[Target]] = defaultdict(list)
        self.titled: dict[tuple[int | None, str], list[Target]] = defaultdict(list)  # articles only
        self.of_law: dict[tuple[str, Number], list[Target]] = defaultdict(list)  # by the letters of the law's name
        self.shared: dict[Number, list[Target]] = defaultdict(list)  # the appendices that are no rider's own
        self.in_part: set[tuple[str, Number]] = set()  # which numbers stand under a "제2장"
        for index, section in enumerate(self.sections):
            if section.number:
                self._add(section.number, Target(index, section, section.label, letters(section.name)))
        for number, table in self._captioned_tables():
            self._add(number, table)
        for targets in (*self.numbered.values(), *self.shared.values()):
            targets.sort(key=lambda target: target.index)
        self._riders: dict[str, list[int]] = defaultdict(list)
        for position, contract in enumerate(self.contracts):
            if contract.is_rider and not contract.is_part:
                self._riders[contract_stem(contract.name)].append(position)

    def main_terms(self, seen_from: int) -> list[int]:
        """The main terms printed last before this section, and then their parts."""
        groups = self._main_terms
        last = bisect_right(groups, seen_from, key=lambda group: self.contracts[group[0]].sections.start)
        return groups[max(last - 1, 0)] if groups else []

    def rider_above(self, section: Section) -> int | None:
        """The rider that this section's add-on adds to."""
        contract = None if section.contract is None else self.contracts[section.contract]
        return contract.parent if contract and contract.kind == "add_on" else None

    def amended_by(self, section: Section) -> list[int]:
        """The terms whose 부칙 this section is in. It is their articles that it cites."""
        contract = None if section.contract is None else self.contracts[section.contract]
        return [contract.parent] if contract and contract.parent is not None and section.kind == "addendum" else []

    def rules_named(self, name: str) -> int | None:
        """The set of rules of this name, or the only one whose name ends so: 정관 for 구름학원 정관."""
        found = self._by_ending.get(letters(name), [])
        is_sure = len(found) == 1 or (found and letters(self.contracts[found[0]].name) == letters(name))
        return found[0] if is_sure else None

    def rider_named(self, said: str, seen_from: int) -> int | None:
        """The rider whose name `said` ends with: the longest such name, and of equals the nearest."""
        namesakes = next(filter(None, (self._riders.get(said[n:]) for n in range(len(said) - SHORTEST_STEM + 1))), [])
        last = bisect_right(namesakes, seen_from, key=lambda position: self.contracts[position].sections.start)
        return namesakes[max(last - 1, 0)] if namesakes else None

    def may_be_called(self, position: int, said: str) -> bool:
        """Whether this contract's name stands, more or less, near the end of `said`."""
        stem = contract_stem(self.contracts[position].name)
        return fuzz.partial_ratio(stem, said[-2 * len(stem) :]) >= SAME_RIDER

    def riders_like(self, said: str) -> list[int]:
        """Those whose name `said` may end with, shortened or misprinted, the likeliest first."""
        near = process.extract(said, self._stems, scorer=fuzz.partial_ratio, limit=4 * MOST_GUESSES)
        likeness = {stem: fuzz.ratio(f"{stem}특약", f"{said[-len(stem) :]}특약") for stem, _, _ in near}
        alike = sorted((stem for stem in likeness if likeness[stem] >= SAME_RIDER), key=lambda stem: -likeness[stem])
        return [position for stem in alike for position in self._riders[stem][:MOST_GUESSES]]

    @cached_property
    def _by_ending(self) -> dict[str, list[int]]:
        """The contracts under each ending of their names, the shortest name first."""
        endings = defaultdict(list)
        names = {position: letters(each.name) for position, each in enumerate(self.contracts) if not each.is_part}
        for position, name in sorted(names.items(), key=lambda item: len(item[1])):
            for start in range(len(name)):
                endings[name[start:]].append(position)
        return endings

    @cached_property
    def _stems(self) -> list[str]:
        return [stem for stem in self._riders if stem]

    @cached_property
    def _main_terms(self) -> list[list[int]]:
        """A group for each product. Main terms under one heading belong together."""
        groups: list[list[int]] = []
        for position, contract in enumerate(self.contracts):
            if contract.kind == "main":
                path = self.sections[contract.sections.start].path
                first = self.sections[self.contracts[groups[-1][0]].sections.start].path if groups else ()
                if groups and (contract.is_part or (first[0] == path[0] and first != path)):
                    groups[-1].append(position)
                else:
                    groups.append([position])
        return groups

    def _add(self, number: Number, target: Target) -> None:
        section = target.section
        self.numbered[number].append(target)
        self.in_contract[section.contract, number].append(target)
        if section.kind == "statute":
            for heading in section.path[:-1]:
                self.of_law[letters(contract_name(heading)), number].append(target)
        elif number.is_article:
            self.titled[section.contract, target.words].append(target)
            self.in_part.update((letters(split_title(heading)[0]), number) for heading in section.path[:-1])
        elif section.kind != "front_matter" and not (
            section.contract is not None and self.contracts[section.contract].is_rider
        ):
            self.shared[number].append(target)

    def _captioned_tables(self) -> Iterator[tuple[Number, Target]]:
        """A small 부표 is printed inside the article that cites it, and is no section of its own."""
        for index, section in enumerate(self.sections):
            for start, line in lines_of(section) if section.kind != "front_matter" else ():
                if (number := caption_number(line)) and (section.contract, number) not in self.in_contract:
                    owner = "" if section.contract is None else self.contracts[section.contract].name
                    label = f"{owner} {line.strip()}".strip()
                    yield number, Target(index, section, label, letters(title_words(line.strip())), start)


def lines_of(section: Section) -> Iterator[tuple[int, str]]:
    """Each line of its text, with where it starts."""
    start = 0
    for line in section.text.split("\n"):
        yield start, line
        start += len(line) + 1


def around(targets: Sequence[Target], index: int) -> Sequence[Target]:
    """Of targets in reading order, the few on each side of a section."""
    middle = bisect_right(targets, index, key=lambda target: target.index)
    return targets[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]
