"""Files to stored passages."""

from tools.ingest.pipeline import ingest_files
from tools.ingest.reports import IngestedFile, IngestOptions, IngestReport
from tools.ingest.saving import index_pdf

__all__ = ["IngestOptions", "IngestReport", "IngestedFile", "index_pdf", "ingest_files"]
