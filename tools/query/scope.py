"""The documents that one turn asks, and all that its answer must say about that."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.document.scope import Clarification
from tools.query.editions import ContractDate
from tools.query.focus import Focus
from tools.query.held_riders import HeldRiders


class Scope(BaseModel):
    """`filter` is the caller's, narrowed to `sources`. No plan and no search may leave it.

    `compared` maps each source that gets a row to its label. `not_held` has, for each source, the contracts that do not
    apply to the customer, each with its rider's name.
    """

    model_config = ConfigDict(frozen=True)

    focus: Focus = Focus()
    sources: tuple[str, ...] = ()
    filter: SearchFilter = SearchFilter()
    compared: dict[str, str] = {}
    agreed: tuple[str, ...] = ()
    clarification: Clarification | None = None
    date: ContractDate | None = None
    held: HeldRiders = HeldRiders()
    not_held: dict[str, dict[str, str]] = {}
    asked_about: tuple[str, ...] = ()  # riders that the question says are lacking, and is about
    unknown_riders: tuple[str, ...] = ()  # said to be held, and in none of the documents
    is_undecided: bool = False  # several products may be meant, and the question's words are answered in none
    has_notices: bool = False  # its answer may need some, and so cannot be streamed as it will be shown
    warnings: tuple[str, ...] = ()

    def rider_not_held(self, source: str, contract: str) -> str | None:
        return self.not_held.get(source, {}).get(contract)

    def riders_not_held(self, passages: Sequence[SearchResult]) -> list[str]:
        """Of those that the passages are from."""
        names = (self.rider_not_held(passage.source, passage.contract) for passage in passages)
        return list(dict.fromkeys(filter(None, names)))

    @property
    def is_searched(self) -> bool:
        """False when the turn ends with a question back, or with no document to ask."""
        return bool(self.sources) and not self.clarification
