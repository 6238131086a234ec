"""Shutdown dates that OpenAI has announced, for when the endpoint cannot be asked or no longer lists the model."""

import datetime
import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shutdown:
    date: datetime.date
    successor: str


# From the openai package's types/shared/chat_model.py.
_SHUTDOWNS = {
    name: Shutdown(datetime.date.fromisoformat(date), successor)
    for date, successor, names in (
        ("2026-10-23", "gpt-6-luna", ("gpt-3.5-turbo", "gpt-4", "gpt-4-turbo", "gpt-4.1-nano", "o3-mini", "o4-mini")),
        ("2026-12-11", "gpt-6.1-sol", ("gpt-5", "o3")),
        ("2026-12-11", "gpt-6.1-terra", ("gpt-5-mini",)),
        ("2026-12-11", "gpt-6-luna", ("gpt-5-nano",)),
        ("2027-01-14", "gpt-6-luna", ("gpt-4o", "gpt-4o-mini", "gpt-4.1", "gpt-4.1-mini")),
        ("2027-04-01", "gpt-6.1-sol", ("gpt-5.1",)),
        ("2027-04-01", "gpt-6-luna", ("gpt-5.4-nano",)),
    )
    for name in names
}


def known_shutdown(model: str) -> Shutdown | None:
    """A dated snapshot, such as gpt-5-2025-08-07, counts as its model."""
    return _SHUTDOWNS.get(re.sub(r"-\d{4}-\d\d-\d\d$", "", model))
