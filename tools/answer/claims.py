"""An answer, sentence by sentence."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tools.answer.citations import Citation

Part = Literal["summary", "details", "insight"]
Status = Literal["answered", "partial", "no_answer"]


class _Sentence(BaseModel):
    model_config = ConfigDict(frozen=True)

    text: str
    part: Part = "summary"
    # Set for a provision that is quoted whole: why it is shown ("answer", "exclusion" and so on).
    role: str | None = None
    # How many items of a quoted list are not shown.
    omitted: int = 0
    # The writer says that another source contradicts it.
    disputed: bool = False
    # It stands in a decline, and tells what the documents do say.
    instead: bool = False
    # In a comparison: it may not answer the point that the other documents' statements do.
    unsure: bool = False
    # Why it is left out of the answer.
    problem: str | None = None

    @property
    def is_a_loss(self) -> bool:
        """Whether it is left out and may have been a condition, as advice cannot be."""
        return bool(self.problem) and self.part != "insight"


class Statement(_Sentence):
    """A checked sentence on its way into an answer."""

    cites: tuple[Citation, ...] = ()


class Claim(_Sentence):
    """A sentence as it is reported: `citations` are numbers in the answer's list, and an unsupported one has none."""

    citations: tuple[int, ...] = ()
    supported: bool


class Answer(BaseModel):
    """`unanswered` names the parts of the question on which the evidence is silent."""

    status: Status
    markdown: str
    claims: list[Claim] = []
    citations: list[Citation] = []
    unanswered: list[str] = []

    @property
    def supported(self) -> list[Claim]:
        """The sentences that answer, and that stand."""
        return [claim for claim in self.claims if claim.supported and not claim.instead]

    @property
    def is_decline(self) -> bool:
        """Whether no answer was attempted, as against one whose every sentence failed."""
        return all(claim.instead for claim in self.claims)


def statements_of(claims: Sequence[Claim], citations: Sequence[Citation]) -> list[Statement]:
    return [
        Statement(
            **claim.model_dump(exclude={"citations", "supported"}),
            cites=tuple(citations[n - 1] for n in claim.citations),
        )
        for claim in claims
    ]
