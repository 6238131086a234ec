"""Whose terms: the documents that a question is put to, and what the answer says about that."""

from tools.answer.scope.documents import settle
from tools.answer.scope.notices import Concluded, conclude, reply_without_search

__all__ = ["Concluded", "conclude", "reply_without_search", "settle"]
