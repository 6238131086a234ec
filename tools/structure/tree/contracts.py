"""Groups sections into contracts, and reads each section's number and role from its title, once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tools.document.blocks import Family
from tools.document.model import Contract, ContractKind, Section
from tools.domain.contracts import UNNAMED_MAIN_TERMS, contract_name, family_of, names_add_on, part_family, says_main
from tools.domain.roles import role_of
from tools.text.numbering.grammar import ARTICLE_UNIT, Number
from tools.text.numbering.headings import heading_number, title_words


@dataclass(frozen=True, slots=True)
class Tree:
    sections: tuple[Section, ...]
    contracts: tuple[Contract, ...]


def tree_of(sections: Sequence[Section], families: Mapping[int, Family] | None = None) -> Tree:
    """`families` has the sections that open a contract, as a reader saw them. Without it, their names decide."""
    parents = _parents(sections)
    if families is None:
        families = {index: _family_by_names(each) for index, each in enumerate(sections) if each.path == each.scope}
    if not {"main", "rider"} & set(families.values()):  # a statute or a rule book on its own is its own main terms
        sections = [replace(each, kind="body") if each.kind == "statute" else each for each in sections]
        families = {index: "main" if family == "statute" else family for index, family in families.items()}
    contracts = _contracts(sections, parents, families)
    owners = {index: number for number, contract in enumerate(contracts) for index in contract.sections}
    described: list[Section] = []
    for index, (section, parent) in enumerate(zip(sections, parents, strict=True)):
        section = replace(section, parent=parent, contract=owners.get(index))
        above = described[parent] if parent is not None and described[parent].contract == section.contract else None
        described.append(_described(section, above, None if index not in owners else contracts[owners[index]]))
    return Tree(tuple(described), tuple(contracts))


def _parents(sections: Sequence[Section]) -> list[int | None]:
    latest: dict[tuple[str, ...], int] = {}
    parents = []
    for index, section in enumerate(sections):
        parents.append(latest.get(section.path[:-1]))
        latest[section.path] = index
    return parents


def _family_by_names(section: Section) -> Family:
    if section.kind in ("statute", "addendum", "appendix"):
        return section.kind
    family = family_of(section.title)
    is_among_riders = family == "main" and not says_main(section.title) and "rider" in map(part_family, section.path)
    return "other" if is_among_riders or family == "statute" else family


def _contracts(
    sections: Sequence[Section], parents: Sequence[int | None], families: Mapping[int, Family]
) -> list[Contract]:
    """In reading order, so that one which stands inside another comes after it."""
    ends = list(range(1, len(sections) + 1))
    for index, parent in reversed(list(enumerate(parents))):
        if parent is not None:
            ends[parent] = max(ends[parent], ends[index])
    contracts = _unnamed_main_terms(sections, parents, families)
    enclosing: list[int] = []
    last_rider: int | None = None
    for index, family in sorted(families.items()):
        enclosing = [number for number in enclosing if index in contracts[number].sections]
        outer = contracts[enclosing[-1]] if enclosing else None
        name, members = contract_name(sections[index].title), range(index, ends[index])
        if outer and (family not in ("main", "rider", "statute") or family == outer.kind == "main"):
            name = f"{outer.name} {name}" if outer.is_rider else name
            contract = Contract(name, outer.kind, members, parent=enclosing[-1], is_part=True)
        else:
            contract = Contract(name, _kind(sections[index], family, has_terms=bool(contracts)), members)
        if contract.kind == "add_on" and not contract.is_part:
            contract = replace(contract, parent=enclosing[-1] if outer and outer.is_rider else last_rider)
        elif contract.kind == "rider" and not contract.is_part:
            last_rider = len(contracts)
        enclosing.append(len(contracts))
        contracts.append(contract)
    return contracts


def _kind(section: Section, family: Family, *, has_terms: bool) -> ContractKind:
    if family == "other" and section.kind == "body":
        family = "rider" if has_terms or "rider" in map(family_of, section.path) else "main"
    if family == "rider":
        return "add_on" if names_add_on(section.title) else "rider"
    return family if family in ("main", "statute") else "other"


def _unnamed_main_terms(
    sections: Sequence[Section], parents: Sequence[int | None], families: Mapping[int, Family]
) -> list[Contract]:
    """Main terms may begin at 제1관 with no heading of their own, though their riders call them 보통약관."""
    first_rider = min((index for index, family in families.items() if family == "rider"), default=0)
    loose = [index for index, each in enumerate(sections[:first_rider]) if each.jo and each.kind == "body"]
    if not loose or "main" in families.values() or any(sections[index].scope for index in loose):
        return []
    start = loose[0]
    while (parent := parents[start]) is not None:
        start = parent
    return [Contract(UNNAMED_MAIN_TERMS, "main", range(start, loose[-1] + 1))]


def _described(section: Section, above: Section | None, contract: Contract | None) -> Section:
    """An article's own title decides its role and that of all inside it. Otherwise the nearest title with one does."""
    if section.kind == "page":
        return section
    if contract and section.path == section.scope:
        return replace(section, name=contract.name, label=contract.name)
    number, role = number_of(section.title, is_article=bool(section.jo)), role_of(section.title)
    if above and not (number and number.is_article):
        role = above.role if above.is_article else role or above.role
    # "3. 유의사항" is no article 3, but "4.2 Claims" is section 4.2.
    is_asked_by = number and not number.is_division and (number.unit or title_words(section.title)[:1].isascii())
    return replace(
        section,
        name=title_words(section.title),
        label=f"{contract.name} {section.title}" if contract else section.title,
        number=number,
        keys=(*(above.keys if above else ()), *([number.key] if number and is_asked_by else ())),
        role=role,
    )


def number_of(title: str, *, is_article: bool = False) -> Number | None:
    """Some contracts number their articles 1., 2., 3., and are cited as 제1조 all the same."""
    found = heading_number(title)
    if found and is_article and not found.number.unit:
        return Number(ARTICLE_UNIT, found.number.value)
    return found.number if found else None
