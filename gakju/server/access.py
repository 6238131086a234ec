"""Who may use the server: whoever has the token or, where none is set, this machine's own user."""

import hmac
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from tools.core.settings import get_settings

STUDIO_ORIGINS = ("https://smith.langchain.com", "https://eu.smith.langchain.com")


@dataclass(frozen=True, slots=True)
class Refusal:
    status: HTTPStatus
    reason: str


NEEDS_TOKEN = Refusal(HTTPStatus.UNAUTHORIZED, "This server needs its token. Send `Authorization: Bearer <token>`.")
OTHER_HOST = Refusal(HTTPStatus.FORBIDDEN, "This server answers only at localhost. Set GAKJU_API_TOKEN to open it.")
OTHER_SITE = Refusal(HTTPStatus.FORBIDDEN, "Another website cannot use this server. Open its own page, at /app.")


def token_is_set() -> bool:
    return get_settings().gakju_api_token is not None


def token_fits(authorization: str | None) -> bool:
    """True where no token is set."""
    token = get_settings().gakju_api_token
    if token is None:
        return True
    scheme, _, given = (authorization or "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.get_secret_value().encode())


def refusal_of(request: HTTPConnection) -> Refusal | None:
    """A browser never adds the token by itself, so a request that has it was not forged by another site."""
    if token_is_set():
        return None if token_fits(request.headers.get("authorization")) else NEEDS_TOKEN
    # A site can point its own name at 127.0.0.1, and a remote caller can send any Host: both have to be local.
    host = request.headers.get("host", "")
    if not (request.client and is_loopback(request.client.host) and is_loopback(_name_in(host))):
        return OTHER_HOST
    if origin := request.headers.get("origin"):
        return None if origin in (f"http://{host}", f"https://{host}", *STUDIO_ORIGINS) else OTHER_SITE
    # An <img> or a <script> sends no Origin.
    return OTHER_SITE if request.headers.get("sec-fetch-site") in ("cross-site", "same-site") else None


def is_loopback(name: str) -> bool:
    try:
        address = ip_address(name)
    except ValueError:
        return name == "localhost"
    return ((isinstance(address, IPv6Address) and address.ipv4_mapped) or address).is_loopback


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
