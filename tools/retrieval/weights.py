"""The one table of what a passage is worth for where it stands, and for the edge over which it was reached."""

from dataclasses import dataclass
from typing import Literal

from tools.document.edges import Predicate

# A guidebook or a statute printed with a policy has the same words as its terms, but it is the terms that decide.
AUTHORITY = {"front_matter": 0.7, "statute": 0.7, "addendum": 0.9}
INCIDENTAL_AUTHORITY = 0.7  # of a running head, or a heading on its own

Way = Literal[
    "exclusion", "cited_exclusion", "inherited_exclusion", "exception", "detail", "benefit",
    "cited", "table", "definition", "inherited", "not_inherited", "set_aside", "mentioned",
]  # fmt: skip
LeadRole = Literal["exclusion", "exception", "detail", "definition", "table", "inherited"]


@dataclass(frozen=True, slots=True)
class Worth:
    """`weight` is added to how well the passage reached matches the question. `role` is what it is shown as."""

    weight: float
    role: LeadRole
    predicate: Predicate | None = None  # for the plainest way over each kind of edge


# An exclusion is worded unlike the question that it decides, so it needs no shared words; a mention needs many.
WAYS: dict[Way, Worth] = {
    "exclusion": Worth(1.0, "exclusion", Predicate.EXCLUDED_BY),
    "inherited_exclusion": Worth(0.9, "exclusion"),
    "cited_exclusion": Worth(0.7, "exclusion"),
    "benefit": Worth(0.6, "detail", Predicate.GRANTS),
    "table": Worth(0.5, "table"),
    "detail": Worth(0.4, "detail", Predicate.DETAILED_BY),
    "definition": Worth(0.2, "definition", Predicate.DEFINES),
    "exception": Worth(0.15, "exception", Predicate.OVERRIDES),
    "inherited": Worth(0.1, "inherited", Predicate.INHERITS_FROM),
    "not_inherited": Worth(0.0, "detail", Predicate.DOES_NOT_INHERIT),
    "set_aside": Worth(0.0, "exclusion"),
    "cited": Worth(0.0, "detail", Predicate.REFERS_TO),
    "mentioned": Worth(-0.1, "detail", Predicate.MENTIONS),
}
_OF_PREDICATE: dict[str, float] = {each.predicate: each.weight for each in WAYS.values() if each.predicate}


def worth_of(predicate: str) -> float:
    """The same weights for a relation on its own, from about a half to 1. A model's or a user's counts 1."""
    return (1 + _OF_PREDICATE.get(predicate, 1)) / 2
