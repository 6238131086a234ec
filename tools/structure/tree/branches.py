"""Each heading with the blocks under it, and how deep it stands in the tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tools.document.blocks import Block, BodyBlock, Content, Heading, Rank
from tools.document.model import Picture
from tools.domain.contracts import part_family
from tools.structure.tree.headings import ranked, with_typed_headings
from tools.structure.tree.text import write_text
from tools.text.names import letters
from tools.text.numbering.headings import appendix_label, clause_number, numbering_holds, series_number, unit_depth

SAME_RANK = 0.5  # points of type
LONGEST_STEP = 2  # between numbers in a series, one of which may have been misread


@dataclass(eq=False)
class Branch:
    heading: Heading
    body: list[BodyBlock] = field(default_factory=list)
    parent: "Branch | None" = None

    @property
    def lineage(self) -> list[Heading]:
        """From the outermost heading to its own."""
        return [*(self.parent.lineage if self.parent else ()), self.heading]

    @cached_property
    def letters(self) -> str:
        return letters(self.heading.title + write_text(self.body).text)


def branches_of(content: Content) -> tuple[list[BodyBlock], list[Branch]]:
    """What comes before the first heading, and a branch for each heading."""
    typed = with_typed_headings(content.blocks) if content.nesting == "markup" else None
    opening, branches = _split(typed or content.blocks)
    if content.nesting == "type":
        _nest(branches, _type_holds, _always, contents_decide=True)
    elif content.nesting == "sheet":
        _nest(branches, _level_holds, _always)
    elif content.nesting == "rank" or typed:
        for branch in branches if typed else ():
            is_named = branch.heading.rank == Rank.CONTRACT and branch.heading.family not in ("other", "appendix")
            branch.heading = replace(branch.heading, opens_contract=is_named)
        _attach_appendices(branches)
        _nest(branches, _rank_holds, _rank_may_hold)
    else:
        for branch in branches:
            branch.heading = ranked(branch.heading)
        _nest(branches, _level_holds, _always)
        _open_marked_contracts(branches)
    return opening, branches


def _split(blocks: Sequence[Block]) -> tuple[list[BodyBlock], list[Branch]]:
    branches = [Branch(Heading(""))]
    for block in blocks:
        if isinstance(block, Heading):
            branches.append(Branch(block))
        else:
            branches[-1].body.append(block)
    return branches[0].body, branches[1:]


Holds = Callable[[Branch, Branch], bool]


def _nest(branches: Sequence[Branch], holds: Holds, may_hold: Holds, *, contents_decide: bool = False) -> None:
    """Set each parent. Where the contents list one heading under another and `may_hold` agrees, it goes there.

    With `contents_decide`, a heading that they do not list under another never goes there.
    """
    stack: list[Branch] = []
    latest: dict[tuple[int, ...], Branch] = {}  # of each series of numbers, by the parts that they share
    for branch in branches:
        kept, listed = 0, branch.heading.listed_as
        for depth, upper in enumerate(stack if listed else []):
            if not (upper.heading.listed_as and may_hold(upper, branch)):
                continue
            if upper.heading.listed_as[-1] in listed[:-1]:
                kept = depth + 1
            elif contents_decide:
                del stack[depth:]
                break
        while len(stack) > kept and not holds(stack[-1], branch):
            stack.pop()
        if number := series_number(branch.heading.title):
            if (earlier := latest.get(number[:-1])) and _is_next_sibling(earlier, branch, stack):
                del stack[len(earlier.lineage) - 1 :]
            latest[number[:-1]] = branch
        branch.parent = stack[-1] if stack else None
        stack.append(branch)


def _is_next_sibling(earlier: Branch, branch: Branch, stack: Sequence[Branch]) -> bool:
    """Whether the heading continues the earlier one's numbers, as 3-9 does 3-8's, whatever the contents suggest.

    A bare 9 may follow any 8, so that counts only among riders.
    """
    before, number = series_number(earlier.heading.title), series_number(branch.heading.title)
    depth = len(earlier.lineage) - 1
    if not 0 < number[-1] - before[-1] <= LONGEST_STEP or (depth and earlier.parent not in stack):
        return False
    if all(each.heading.family == "rider" and each.heading.opens_contract for each in (earlier, branch)):
        return all(each.heading.rank >= Rank.CONTRACT for each in stack[depth:])  # or a new group has opened
    return len(number) > 1


def _always(upper: Branch, lower: Branch) -> bool:
    return True


def _level_holds(upper: Branch, lower: Branch) -> bool:
    return (upper.heading.level or 0) < (lower.heading.level or 0)


def _rank_may_hold(above: Branch, below: Branch) -> bool:
    """A rider may be under another, but never under the main terms, and no contract is under a guide."""
    upper, lower = above.heading, below.heading
    if max(upper.rank, lower.rank) > Rank.CONTRACT:
        return False
    if upper.family == "other" and lower.family != "other":
        return all(isinstance(block, Picture) for block in above.body)
    return upper.family == lower.family and (upper.rank < lower.rank or upper.rank == lower.rank == Rank.CONTRACT)


def _rank_holds(above: Branch, below: Branch) -> bool:
    upper, lower = above.heading, below.heading
    if upper.rank >= lower.rank:
        return False
    if upper.rank < Rank.CONTRACT and lower.rank <= Rank.CONTRACT:
        return upper.family == lower.family or (upper.family, lower.family) == ("appendix", "statute")
    return upper.rank != Rank.CONTRACT or upper.family != "other"


def _type_holds(above: Branch, below: Branch) -> bool:
    """By their numbers where those decide, and otherwise by their type."""
    upper, lower = above.heading, below.heading
    if (upper.family == "front") != (lower.family == "front"):
        return False
    if lower.family == "appendix" and upper.family != "appendix":
        return False
    alike = abs(upper.rank - lower.rank) < SAME_RANK
    one, other = clause_number(upper.title), clause_number(lower.title)
    by_number = numbering_holds(upper.title, lower.title)
    if by_number is not None and (alike or not (one and other) or by_number):
        return by_number
    if unit_depth(upper.title) is not None:
        return lower.rank > upper.rank - SAME_RANK
    if alike and unit_depth(lower.title) is not None:
        return False
    if alike and bool(one) != bool(other):
        return bool(one) or bool(upper.listed_as)
    return upper.rank < lower.rank


def _open_marked_contracts(branches: Sequence[Branch]) -> None:
    """Under markup, a contract is a heading that is named as one, or stands among riders, and has articles."""
    for branch in (each for each in branches if each.heading.rank == Rank.ARTICLE):
        above = branch.parent
        while above and not _may_be_contract(above):
            above = above.parent
        if above:
            above.heading = replace(above.heading, opens_contract=True)
    parents = {branch.parent for branch in branches}
    has_terms = any(each.heading.rank == Rank.ARTICLE or each.heading.family == "main" for each in branches)
    for branch in branches:
        if has_terms and branch not in parents and branch.heading.family == "rider":  # one of a single sentence
            branch.heading = replace(branch.heading, opens_contract=True)


def _may_be_contract(branch: Branch) -> bool:
    is_among_riders = branch.parent and branch.parent.heading.family == "rider" and branch.heading.rank == Rank.TOPIC
    return bool(branch.heading.family != "other" or (is_among_riders and part_family(branch.lineage[-2].title)))


def _attach_appendices(branches: Sequence[Branch]) -> None:
    """An appendix belongs to the contract above it, unless it is among those at the end that serve the whole book."""
    contracts = [
        index
        for index, branch in enumerate(branches)
        if branch.heading.opens_contract and branch.heading.family in ("main", "rider")
        if branch.heading.rank == Rank.CONTRACT
    ]
    owner: int | None = None
    for index, branch in enumerate(branches):
        heading = branch.heading
        if heading.rank > Rank.CONTRACT:
            continue
        attached = heading.rank == Rank.CONTRACT and heading.family in ("appendix", "addendum")
        if owner is None or not attached:
            owner = index if heading.opens_contract and not attached else None
        elif (
            [owner] != contracts[-1:]
            or heading.family == "addendum"
            or (len(contracts) > 1 and _is_cited_only_by(heading.title, branches[owner:index], branches[:owner]))
        ):
            branch.heading = replace(heading, rank=Rank.ATTACHMENT)
        else:
            owner = None


def _is_cited_only_by(appendix: str, contract: Sequence[Branch], earlier: Sequence[Branch]) -> bool:
    label = letters(appendix_label(appendix))
    title = letters(appendix).removeprefix(label)
    return any(label in each.letters for each in contract) and not any(title in each.letters for each in earlier)
