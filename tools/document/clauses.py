"""The least of a passage that can be quoted without misleading."""

from dataclasses import dataclass, field
from typing import Literal

from tools.document.geometry import Span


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
    dangles: bool = False  # it announces a list that is in another passage
    aside: Literal["explanation", "example"] | None = None  # the kind of box that it stands in, which binds nobody
    terms: frozenset[str] = frozenset()  # filled in when its passage is indexed

    @property
    def leads(self) -> list["Clause"]:
        """The clauses that it must be read under, outermost first."""
        return [*self.lead.leads, *([self.lead] if self.needs_lead else [])] if self.lead else []

    @property
    def descendants(self) -> list["Clause"]:
        return [clause for item in self.items for clause in (item, *item.descendants)]
