"""The check on `.env`. python-dotenv skips a line that it cannot read, which for the token leaves a server open."""

import re
from collections.abc import Iterable
from pathlib import Path

from dotenv import dotenv_values

from tools.core.errors import InputError

TOKEN = "GAKJU_API_TOKEN"
LEFT_EMPTY = re.compile(r"""\s*=(\s*+(""|''))?(\s++#\s.*+)?\s*""")


def check_env_file(path: Path, settings: Iterable[str]) -> None:
    """Refuse a line that names a setting and does not set it. Other programs' lines are their own business."""
    if not path.is_file():
        return
    values = {name.upper(): value for name, value in dotenv_values(path, encoding="utf-8-sig").items()}
    naming = re.compile(rf"[^#=]*?\b({'|'.join(settings)})\b(.*)", re.IGNORECASE | re.ASCII)
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if (found := naming.match(line)) and not LEFT_EMPTY.fullmatch(found[2]):
            name = found[1].upper()
            # `${UNSET}` makes an empty value, which for any other setting is a way to leave it out.
            if values.get(name) is None or (name == TOKEN and not values[name]):
                remedy = f"Write it as {name}=value, and close any quotation mark on it or above it."
                raise InputError(f"Line {number} of .env gives {name} no value that can be read. {remedy}")
