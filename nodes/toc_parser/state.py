"""What toc_parser takes, carries and gives. Every value is plain JSON, so a checkpoint needs no custom types."""

from typing import Annotated, Any, Literal

from langgraph.channels import EphemeralValue
from pydantic import Field
from typing_extensions import TypedDict

Json = dict[str, Any]
EngineChoice = Literal["auto", "llm", "layout"]
Engine = Literal["llm", "layout"]
JobStatus = Literal["idle", "running", "detected", "parsed", "extracted", "completed", "failed"]

NO_TOC_FOUND = "no_toc_found"


class TocInput(TypedDict, total=False):
    """Cut a PDF into its articles and sections."""

    doc_id: Annotated[str, Field(description="A stored document, or a PDF's name under GAKJU_DOCS_DIR.")]
    collection: str
    window_size: Annotated[int, Field(description="Pages that the model sees at once. Default: 5.")]
    engine: Annotated[EngineChoice, Field(description="Default: auto, which is the model if one is set.")]
    index: Annotated[bool, Field(description="Also store the document for search. Default: false.")]


class Job(TypedDict):
    """One run's inputs, checked, and the PDF that they name."""

    name: str
    collection: str
    window_size: int
    index: bool
    engine: Engine | None  # the one at work; None if the inputs were refused
    may_fall_back: bool
    doc_id: str
    source: str
    fingerprint: str


class TocParsed(TypedDict):
    status: Literal[200, 404, 500]
    entries: list[dict[str, str]]  # the fields of tools.readers.pdf.contents.entries.Entry


class _Results(TypedDict, total=False):
    job_status: JobStatus
    total_pages: int | None
    toc_pages: list[int]
    toc_parsed: TocParsed | None
    unlocated: list[str]  # entries whose heading is not in the PDF
    sections: list[Json]  # tools.structure.export.SectionRecord; set by the last step alone
    csv: str | None  # the CSV itself, when no file was written
    csv_path: str | None
    indexed: Json | None  # tools.ingest.IngestedFile
    usage: dict[str, int]
    logs: list[str]
    warnings: list[str]
    error: str | None


class TocOutput(_Results, total=False):
    doc_id: str
    engine: Engine | None


class TocState(_Results, total=False):
    # These last for one step, so a thread's next run inherits none of them. doc_info takes them into `job`, and the
    # last step sets doc_id and engine again as output.
    doc_id: Annotated[str, EphemeralValue]
    collection: Annotated[str, EphemeralValue]
    window_size: Annotated[int, EphemeralValue]
    engine: Annotated[EngineChoice | None, EphemeralValue]
    index: Annotated[bool, EphemeralValue]

    job: Job
    toc_spans: list[Json]  # the lines of the contents pages, until the model has read them
