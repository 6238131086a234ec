"""Failures that a user can act on."""


class GakjuError(Exception):
    """Its message is one line with the cause and the remedy, safe to show to anyone.

    `code` and `values` say the same to a client that has words of its own. Each kind of error has a general code.
    """

    code = "failed"

    def __init__(self, message: str, *, code: str | None = None, **values: str | int) -> None:
        super().__init__(message)
        self.code, self.values = code or self.code, values


class InputError(GakjuError):
    """A file, question, name or setting cannot be used as given."""

    code = "bad_input"


class NotFoundError(InputError):
    """A named document, section or collection does not exist."""

    code = "not_found"


class ForbiddenError(GakjuError):
    """The user's role or collections do not allow it."""

    code = "forbidden"


class BusyError(GakjuError, RuntimeError):  # LangGraph's server hides the message of an unknown kind of error
    """The same request may succeed in a moment."""

    code = "busy"


class RateError(GakjuError):
    """Too many requests. The next may come after `seconds`."""

    code = "too_many"

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message, seconds=seconds)
        self.seconds = seconds


class DownloadError(GakjuError):
    """Programs or data could not be fetched."""


class StaleError(InputError):
    """A citation was made from a file that has since been replaced."""

    code = "stale"


class DatabaseError(GakjuError):
    """PostgreSQL cannot be installed, started, reached or used."""

    code = "database"


class WorkerError(GakjuError, RuntimeError):  # as BusyError is
    """A worker process ended in the middle of the work. The same request may succeed in the next one."""

    code = "worker"


class IssuerError(GakjuError):
    """The OIDC issuer's keys cannot be fetched."""

    code = "issuer"


class ModelError(GakjuError):
    """A model call gave no usable reply."""

    code = "model"


class BadReplyError(ModelError):
    """The endpoint works, but this reply is a refusal, cut short or not the JSON asked for. A retry may help."""


class PromptSizeError(ModelError):
    """The endpoint works, but this prompt is longer than the model's context. A shorter one may do."""


class QuotaError(ModelError):
    """The account has no credit left, so every further call would fail too."""


class NotADocumentError(InputError):
    """The file is of no kind that gakju reads, or is empty. In a folder it is passed over with a warning."""

    code = "no_text"
