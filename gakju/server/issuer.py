"""Users of the OIDC issuer. PyJWT checks a token against the issuer's keys, and its claims give the rights."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import httpx2
import jwt

from tools.core.errors import ForbiddenError, InputError, IssuerError
from tools.core.settings import get_settings
from tools.core.users import ROLES, User, UserRole
from tools.store.keys import ISSUED, revoked_at

# Never HS256, which would take the published key for a secret, nor "none".
ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
CLOCK_SKEW_SECONDS = 30
TIMEOUT_SECONDS = 5
ALL_COLLECTIONS = "*"


def user_of_jwt(token: str) -> User:
    """Raises jwt.InvalidTokenError for a token that is not the issuer's, not for gakju, expired or revoked."""
    settings = get_settings()
    try:
        jwt.get_unverified_header(token)  # what is no JWT needs no call to the issuer
        issuer, keys = _discover(str(settings.gakju_oidc_issuer))
        key = keys.get_signing_key_from_jwt(token)
    except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, ValueError) as error:
        raise _unreachable(error) from None
    except jwt.PyJWKClientError:
        raise jwt.InvalidTokenError("The issuer has no key of that id") from None
    claims = jwt.decode(
        token,
        key,
        algorithms=ALGORITHMS,
        audience=settings.gakju_oidc_audience,
        issuer=issuer,
        leeway=CLOCK_SKEW_SECONDS,
        options={"require": ["exp"]},
    )
    user = _user_in(claims)
    if (revoked := revoked_at(user.name)) and float(claims.get("iat", 0)) <= revoked.timestamp():
        raise jwt.InvalidTokenError("It was revoked")
    return user


def check_issuer() -> None:
    """Raise IssuerError unless the issuer gives its keys."""
    try:
        _discover(str(get_settings().gakju_oidc_issuer))[1].get_signing_keys()
    except (jwt.PyJWTError, ValueError) as error:
        raise _unreachable(error) from None


@cache
def _discover(address: str) -> tuple[str, jwt.PyJWKClient]:
    """The issuer's name as its tokens spell it, and the client that fetches and caches its keys."""
    try:
        reply = httpx2.get(f"{address.rstrip('/')}/.well-known/openid-configuration", timeout=TIMEOUT_SECONDS)
        described = reply.raise_for_status().json()
        issuer, keys_url = str(described["issuer"]), str(described["jwks_uri"])
    except (httpx2.HTTPError, ValueError, KeyError, TypeError) as error:
        raise _unreachable(error) from None
    if issuer.rstrip("/") != address.rstrip("/"):
        raise IssuerError(f"The OIDC issuer calls itself {issuer}. Set GAKJU_OIDC_ISSUER to that.")
    return issuer, jwt.PyJWKClient(keys_url, timeout=TIMEOUT_SECONDS)


def roles_by_claim() -> dict[str, UserRole]:
    """Which value of the role claim gives which role. Without GAKJU_OIDC_ROLES, each role's own name does."""
    named: dict[str, UserRole] = {role: role for role in ROLES}
    pairs = [pair.rpartition("=") for pair in (get_settings().gakju_oidc_roles or "").split(",") if pair.strip()]
    if any(not value.strip() or role.strip() not in named for value, _, role in pairs):
        raise InputError("GAKJU_OIDC_ROLES cannot be read. Write it as agents=reader,products=editor,it=admin.")
    return {value.strip(): named[role.strip()] for value, _, role in pairs} or named


def _user_in(claims: Mapping[str, Any]) -> User:
    settings, mapped = get_settings(), roles_by_claim()
    names = _values(claims, settings.gakju_oidc_name_claim)
    if len(names) != 1:
        raise jwt.MissingRequiredClaimError(settings.gakju_oidc_name_claim)
    roles = [mapped[value] for value in _values(claims, settings.gakju_oidc_role_claim) if value in mapped]
    if not roles:
        claim = settings.gakju_oidc_role_claim
        raise ForbiddenError(
            f"Your token's claim {claim!r} gives no role in gakju. Ask whoever runs the sign-in for one."
        )
    listing = settings.gakju_oidc_collections_claim
    collections = _values(claims, listing) if listing else (ALL_COLLECTIONS,)
    return User(ISSUED + names[0], max(roles, key=ROLES.index), None if ALL_COLLECTIONS in collections else collections)


def _values(claims: Mapping[str, Any], name: str) -> tuple[str, ...]:
    """A claim's texts. Its name may be a URL, as Auth0's are, or a dotted path, as in Keycloak's realm_access.roles."""
    found: Any = claims
    for part in [name] if name in claims else name.split("."):
        found = found.get(part) if isinstance(found, Mapping) else None
    listed = found if isinstance(found, list) else [found]
    return tuple(value for value in listed if isinstance(value, str) and value and value.isprintable())


def _unreachable(error: Exception) -> IssuerError:
    cause = str(error).partition("\n")[0].rstrip(".")
    return IssuerError(f"Cannot read the OIDC issuer's keys: {cause}. Check GAKJU_OIDC_ISSUER, or try again.")
