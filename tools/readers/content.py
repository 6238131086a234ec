"""What every reader returns."""

from dataclasses import dataclass

from tools.core.errors import InputError
from tools.document.model import Document


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document
    warnings: tuple[str, ...] = ()


class NotADocumentError(InputError):
    """The file is of no kind that gakju reads, or is empty. In a folder it is passed over with a warning."""
