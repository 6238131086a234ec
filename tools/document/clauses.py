"""The least of a passage that can be quoted without misleading."""

from dataclasses import dataclass, field
from typing import Literal

from tools.document.geometry import Span


@dataclass(frozen=True, slots=True)
class Setting:
    """What the headings over a passage say, as terms."""

    title: frozenset[str] = frozenset()  # of its own section
    above: frozenset[str] = frozenset()  # of the rider and the chapters over that
    rider: frozenset[str] = frozenset()  # the words that tell its rider from others, if it is in one
    topics: frozenset[str] = frozenset()  # the standard article and the kinds of cover that it is in


@dataclass(eq=False)
class Clause:
    """A sentence with its provisos, an item or a table row. `spans` are in its passage's text, and make up `text`."""

    spans: list[Span]
    text: str
    lead: "Clause | None" = None  # the clause that it stands under: an item's lead-in, or a row's header
    items: list["Clause"] = field(default_factory=list)  # those that stand under it
    tied: list["Clause"] = field(default_factory=list)  # the paragraphs that set it aside, or that it sets aside
    paragraph: list["Clause"] = field(default_factory=list)  # the sentences of its paragraph, itself included
    is_row: bool = False
    is_label: bool = False  # a few words with no full stop, such as a subheading
    needs_items: bool = False  # it says nothing without them: "다음과 같습니다", a subheading, a table's header
    needs_lead: bool = True  # a note or a table may follow a long sentence without continuing it
    dangles: bool = False  # it only points elsewhere: at a list in another passage, or at a page
    aside: Literal["explanation", "example"] | None = None  # the kind of box that it stands in, which binds nobody
    items_elsewhere: int = 0  # a long list is cut into several passages, each of which repeats this lead-in

    # Filled in when its passage is indexed.
    terms: frozenset[str] = frozenset()
    reversed_terms: frozenset[str] = frozenset()  # those that it negates or doubles: 잠그지 않은, 두 눈
    units: frozenset[str] = frozenset()  # of the figures that it states
    topics: frozenset[str] = frozenset()  # the standard clauses that it is
    setting: Setting = Setting()

    @property
    def leads(self) -> list["Clause"]:
        """The clauses that it must be read under, outermost first."""
        return [*self.lead.leads, *([self.lead] if self.needs_lead else [])] if self.lead else []

    @property
    def descendants(self) -> list["Clause"]:
        return [clause for item in self.items for clause in (item, *item.descendants)]
