"""What every reader returns."""

from dataclasses import dataclass

from tools.documents import Document
from tools.errors import InputError


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document
    warnings: tuple[str, ...] = ()


class NotADocumentError(InputError):
    """The file is of no kind that gakju reads, or is empty. In a folder it is passed over with a warning."""
