"""Failures that a user can act on."""


class GakjuError(Exception):
    """Its message is one line with the cause and the remedy, safe to show to anyone."""


class InputError(GakjuError):
    """A file, question, name or setting cannot be used as given."""


class NotFoundError(InputError):
    """A named document, section or collection does not exist."""


class ForbiddenError(GakjuError):
    """The user's role or collections do not allow it."""


class BusyError(GakjuError):
    """The same request may succeed in a moment."""


class RateError(GakjuError):
    """Too many requests. The next may come after `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class DownloadError(GakjuError):
    """Programs or data could not be fetched."""


class StaleError(InputError):
    """A citation was made from a file that has since been replaced."""


class DatabaseError(GakjuError):
    """PostgreSQL cannot be installed, started, reached or used."""


class IssuerError(GakjuError):
    """The OIDC issuer's keys cannot be fetched."""


class ModelError(GakjuError):
    """A model call gave no usable reply."""


class BadReplyError(ModelError):
    """The endpoint works, but this reply is a refusal, cut short or not the JSON asked for. A retry may help."""


class NotADocumentError(InputError):
    """The file is of no kind that gakju reads, or is empty. In a folder it is passed over with a warning."""
