"""Which database the settings name."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import quote, urlencode

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from tools.core.errors import DatabaseError
from tools.core.settings import Settings, get_settings
from tools.store.database.private.server import PrivateServer

SQLALCHEMY_DRIVER = re.compile(r"^postgres(?:ql)?\+\w+://")
MALFORMED = (
    "DATABASE_URL is not a PostgreSQL address. Write it as postgresql://user:password@host:5432/name, "
    "with any @ / % or space in the password percent-encoded."
)


@dataclass(frozen=True, slots=True)
class Address:
    """`label` is safe to show. `server` is set when gakju runs the database itself."""

    url: str = field(repr=False)
    label: str
    password: str = field(default="", repr=False)
    server: PrivateServer | None = None

    def describe(self, error: Exception) -> str:
        """The error's first line, with no password in it."""
        message = str(error).replace(self.password, "***") if self.password else str(error)
        return " ".join(message.strip().partition("\n")[0].split()).rstrip(".")


def configured_address() -> Address:
    return _address_in(get_settings())


@lru_cache(maxsize=1)  # every transaction asks
def _address_in(settings: Settings) -> Address:
    parts = _url_parts(settings.database_url.get_secret_value()) if settings.database_url else _db_parts(settings)
    if not parts and not settings.database_url:
        server = PrivateServer(settings.gakju_home, settings.gakju_cache)
        return Address(server.url, f"the private database in {server.home}", server=server)
    place = ":".join(filter(None, (parts.get("host", "localhost"), parts.get("port"))))
    label = "/".join(filter(None, (place, parts.get("dbname"))))
    return Address(_as_url(parts), f"the database at {label}", parts.get("password", ""))


def _url_parts(url: str) -> dict[str, str]:
    try:
        parts = {
            key: str(value) for key, value in conninfo_to_dict(SQLALCHEMY_DRIVER.sub("postgresql://", url)).items()
        }
    except (ProgrammingError, UnicodeError):
        raise DatabaseError(MALFORMED) from None  # libpq's message would quote the URL
    # An unescaped @ or / spills the password into the parts that errors show.
    spilled = "@" in parts.get("host", "") + parts.get("dbname", "")
    if spilled or not re.fullmatch(r"[\d,]*", parts.get("port", "")):
        raise DatabaseError(MALFORMED)
    return parts


def _db_parts(settings: Settings) -> dict[str, str]:
    password = settings.db_password.get_secret_value() if settings.db_password else None
    parts = {"host": settings.db_host, "port": settings.db_port, "dbname": settings.db_name, "user": settings.db_user}
    given = {key: str(value) for key, value in {**parts, "password": password}.items() if value}
    return {"host": "localhost", **given} if given else {}


def _as_url(parts: dict[str, str]) -> str:
    """The one form that both libpq and SQLAlchemy read, socket folders and IPv6 hosts included."""
    query = dict(parts)
    user, password, name = (quote(query.pop(key, ""), safe="") for key in ("user", "password", "dbname"))
    login = f"{user}:{password}@" if password else f"{user}@" if user else ""
    return f"postgresql://{login}/{name}?{urlencode(query, quote_via=quote)}".rstrip("?")
