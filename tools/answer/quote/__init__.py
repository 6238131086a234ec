"""The answer when there is no model: the provisions that decide the question, in the document's own words."""

from tools.answer.quote.choice import QUOTING_POOL, Quoting, choose_provisions
from tools.answer.quote.provisions import Provision

__all__ = ["QUOTING_POOL", "Provision", "Quoting", "choose_provisions"]
