"""The `--batch` file of `ask` and `search`."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from gakju.cli.output import warn
from tools.core.errors import InputError
from tools.core.validation import first_problem
from tools.document.filters import ContractDay, SearchFilter
from tools.text.plain_text import read_text


class BatchLine(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str | int
    query: str
    sources: tuple[str, ...] = ()
    within: tuple[str, ...] = ()
    as_of: ContractDay = None
    holds: tuple[str, ...] = ()

    @property
    def filter(self) -> SearchFilter:
        return SearchFilter(sources=self.sources, within=self.within, as_of=self.as_of, holds=self.holds)


def read_batch(path: Path) -> list[BatchLine]:
    """Checks every line first, so that a mistake on the last one wastes no work."""
    numbered = enumerate(read_text(path).split("\n"), 1)
    lines = [_read_line(line, f"{path.name} line {number}") for number, line in numbered if line.strip()]
    if unused := ", ".join(dict.fromkeys(name for line in lines for name in line.model_extra or ())):
        warn(f"{path.name}: these fields are not used: {unused}. Those that are: {', '.join(BatchLine.model_fields)}.")
    return lines


def _read_line(line: str, place: str) -> BatchLine:
    try:
        return BatchLine.model_validate_json(line)
    except ValidationError as error:
        raise InputError(
            f'{place}: {first_problem(error)}. Write each line as {{"id": "1", "query": "..."}}.'
        ) from None
