"""Who is calling: a key's holder, a user of the issuer, or the operator, who has the token or is on this machine."""

import hmac
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from jwt import InvalidTokenError
from starlette.requests import HTTPConnection

from gakju.server.issuer import user_of_jwt
from gakju.server.wrong_tokens import WrongTokens
from tools.core.settings import get_settings
from tools.core.users import OPERATOR, User
from tools.store.keys import TOKEN_PREFIX, has_keys, user_of_key

STUDIO_ORIGINS = ("https://smith.langchain.com", "https://eu.smith.langchain.com")


@dataclass(frozen=True, slots=True)
class Refusal:
    status: HTTPStatus
    reason: str


NEEDS_TOKEN = Refusal(HTTPStatus.UNAUTHORIZED, "This server needs a token. Send `Authorization: Bearer <token>`.")
WRONG_TOKEN = Refusal(HTTPStatus.UNAUTHORIZED, "That token is wrong, or was revoked. Ask an admin for a key.")
OTHER_HOST = Refusal(HTTPStatus.FORBIDDEN, "This server answers only at localhost. Set GAKJU_API_TOKEN to open it.")
OTHER_SITE = Refusal(HTTPStatus.FORBIDDEN, "Another website cannot use this server. Open its own page, at /app.")

wrong_tokens = WrongTokens()


def has_people() -> bool:
    return bool(get_settings().gakju_oidc_issuer) or has_keys()


def needs_token() -> bool:
    return get_settings().gakju_api_token is not None or has_people()


def identify(request: HTTPConnection) -> User | Refusal:
    """The request's user. It blocks on the database, and raises if that or the issuer cannot say.

    A browser never adds a token by itself, so a request that has one was not forged by another site.
    """
    operator = User(OPERATOR, "admin", alone=not has_people())
    if operator.alone and get_settings().gakju_api_token is None:
        return _refusal_of_stranger(request) or operator
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (token := token.strip()):
        return NEEDS_TOKEN
    address = request.client.host if request.client else ""
    if _is_operators(token):
        wrong_tokens.admit_shared(address)
        return operator
    found = _holder_of(token)
    if isinstance(found, Refusal):
        wrong_tokens.count(address)
    return found


def _is_operators(token: str) -> bool:
    own = get_settings().gakju_api_token
    return own is not None and hmac.compare_digest(token.encode(), own.get_secret_value().encode())


def _holder_of(token: str) -> User | Refusal:
    if token.startswith(TOKEN_PREFIX) or not get_settings().gakju_oidc_issuer:
        return user_of_key(token) or WRONG_TOKEN
    try:
        return user_of_jwt(token)
    except InvalidTokenError as error:
        return Refusal(HTTPStatus.UNAUTHORIZED, f"That token is not valid here: {error}. Sign in again.")


def _refusal_of_stranger(request: HTTPConnection) -> Refusal | None:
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
