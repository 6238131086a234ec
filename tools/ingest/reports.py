"""What an ingest is asked to do, and what it did."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.usage import Usage


@dataclass(frozen=True, slots=True)
class IngestOptions:
    """`first_page` is the number that records give to a first page: 0, 1, or None to detect it."""

    collection: str = DEFAULT_COLLECTION
    replace: bool = False
    first_page: int | None = None
    enrich: bool = False
    extract_relations: bool = False
    force: bool = False
    embed: bool = True  # False leaves the vectors to a later ingest into the collection


class IngestedFile(BaseModel):
    """One file. `skipped` is for a file in a folder that is not a document; it has an `error`, as `failed` does."""

    name: str
    status: Literal["added", "replaced", "unchanged", "skipped", "failed"]
    doc_id: str | None = None
    source: str | None = None
    pages: int | None = None
    passages: int | None = None
    warnings: list[str] = []
    error: str | None = None
    code: str | None = None  # the error's
    usage: Usage = Usage()


class IngestReport(BaseModel):
    """`warnings` and `usage` include those of the files. `errors` is for files, or work asked for, that failed."""

    collection: str
    files: list[IngestedFile]
    warnings: list[str] = []
    errors: list[str] = []
    usage: Usage = Usage()

    @property
    def failed(self) -> list[IngestedFile]:
        return [file for file in self.files if file.status == "failed"]

    @property
    def sources(self) -> list[str]:
        """The names under which the files can now be searched."""
        return list(dict.fromkeys(file.source for file in self.files if file.source))
