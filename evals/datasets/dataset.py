"""Examples of one kind, under one name."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from evals.cases import Case
from tools.core.errors import InputError

# A case, and where it was read.
Located = tuple[str, Case]


@dataclass(frozen=True, slots=True)
class Dataset:
    """`folder` is where its documents are looked for first. A hosted dataset has none."""

    name: str
    cases: list[Case]
    folder: Path | None = None
    warnings: tuple[str, ...] = ()

    @property
    def sources(self) -> list[str]:
        return sorted({source for case in self.cases for source in case.sources})


def dataset_of(name: str, found: Iterable[Located], folder: Path | None = None) -> Dataset:
    """An example that is repeated exactly counts once."""
    by_id: dict[str, Located] = {}
    for place, case in found:
        first_place, first = by_id.setdefault(case.id, (place, case))
        if first.model_dump() != case.model_dump():
            raise InputError(f"{place} has the id or the question of {first_place}. Give each an id of its own.")
    cases = [case for _, case in by_id.values()]
    if not cases:
        raise InputError(f"{name} has no examples. docs/evaluation.md has the formats.")
    if len({type(case) for case in cases}) > 1:
        raise InputError(f"{name} mixes questions, judged queries and section keys. Keep one kind in a dataset.")
    return Dataset(name, cases, folder)
