"""The tree of a document, from any reader's blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath

from tools.document.blocks import BodyBlock, Content, Family, Heading, Paragraph, Rank
from tools.document.model import Picture, Section, SectionKind, three_levels
from tools.structure.identity import title_of
from tools.structure.tree.branches import Branch, branches_of
from tools.structure.tree.contracts import Tree, tree_of
from tools.structure.tree.text import write_text


def build_tree(content: Content) -> Tree:
    """A paged document with no headings has a section for each page. One with no pages counts as a single page."""
    opening, branches = branches_of(content)
    if content.page_labels and not branches:
        return tree_of(list(_by_page(opening)), {})
    is_policy = any(each.heading.opens_contract and each.heading.family != "other" for each in branches)
    title = title_of(content) or PurePosixPath(content.name).stem
    first = _section((title,), "front_matter" if is_policy or content.page_labels else "body", opening)
    sections = [first] if first.text.strip() or first.pictures else []
    families: dict[int, Family] = {}
    for branch in branches:
        if branch.heading.opens_contract:
            families[len(sections)] = branch.heading.family
        sections.append(_under_heading(branch, is_policy))
    return tree_of(sections, families)


def _by_page(blocks: Sequence[BodyBlock]) -> Iterator[Section]:
    for page, run in groupby(blocks, key=lambda block: min(_pages_of(block), default=1)):
        yield _section((f"p.{page}",), "page", list(run))


def _pages_of(block: BodyBlock) -> list[int]:
    if isinstance(block, Picture):
        return [block.box.page]
    texts = [block] if isinstance(block, Paragraph) else [cell for row in block.rows for cell in row]
    return [line.box.page for text in texts for line in text.lines]


def _section(
    path: tuple[str, ...], kind: SectionKind, body: Sequence[BodyBlock], heading: Heading | None = None
) -> Section:
    written = write_text(body)
    pages = [page for block in body for page in _pages_of(block)]
    first = (heading and heading.page) or min(pages, default=1)
    return Section(
        path=path,
        kind=kind,
        page_start=first,
        page_end=max(first, (heading and heading.page_end) or first, *pages),
        text=written.text,
        level_1=path[0],
        lines=tuple(written.lines),
        pictures=tuple(block for block in body if isinstance(block, Picture)),
        tables=tuple(written.tables),
        has_table=bool(written.tables) or any(isinstance(block, Paragraph) and block.in_table for block in body),
    )


def _under_heading(branch: Branch, is_policy: bool) -> Section:
    lineage, own = branch.lineage, branch.heading
    path = tuple(heading.title for heading in lineage)
    jo = own.title if own.rank == Rank.ARTICLE else ""
    kwan = next((heading.title for heading in lineage if heading.rank == Rank.KWAN), "")
    if not jo and kwan != own.title:
        kwan = ""  # a topic inside a 관: the title must be the most specific of the five fields
    first, second, third = three_levels([title for title in (path[:-1] if jo else path) if title != kwan])
    depth = max((depth for depth, heading in enumerate(lineage, 1) if heading.opens_contract), default=0)
    section = _section(path, _kind(lineage, is_policy), branch.body, own)
    return replace(section, scope=path[:depth], level_1=first, level_2=second, level_3=third, kwan=kwan, jo=jo)


def _kind(lineage: Sequence[Heading], is_policy: bool) -> SectionKind:
    for heading in reversed(lineage):
        if heading.family == "front":
            return "front_matter"
        if heading.family in ("appendix", "addendum") or (heading.family == "statute" and is_policy):
            return heading.family
        if heading.family in ("main", "rider") and heading.opens_contract:
            break
    in_terms = any(heading.family in ("main", "rider") or heading.rank > Rank.CONTRACT for heading in lineage)
    return "body" if in_terms or not is_policy else "front_matter"
