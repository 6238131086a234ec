"""Failures that a user can act on."""


class GakjuError(Exception):
    """Its message is one line with the cause and the remedy, safe to show to anyone."""


class InputError(GakjuError):
    """A file, question, name or setting cannot be used as given."""


class NotFoundError(InputError):
    """A named document, section or collection does not exist."""


class DatabaseError(GakjuError):
    """PostgreSQL cannot be installed, started, reached or used."""


class ModelError(GakjuError):
    """A model call gave no usable reply."""


class BadReplyError(ModelError):
    """The endpoint works, but this reply is a refusal, cut short or not the JSON asked for. A retry may help."""
