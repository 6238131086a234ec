"""Files to stored passages."""

from tools.ingest.documents import index_pdf
from tools.ingest.pipeline import ingest_files
from tools.ingest.reports import IngestedFile, IngestOptions, IngestReport

__all__ = ["IngestOptions", "IngestReport", "IngestedFile", "index_pdf", "ingest_files"]
