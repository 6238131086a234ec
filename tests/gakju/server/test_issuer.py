"""JWTs, against an OIDC issuer on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

from gakju.diagnosis import diagnose
from tests.support.people import bearer
from tools.core.errors import InputError
from tools.core.settings import get_settings
from tools.store.keys import revoke_key

OWN, OTHER = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))


class Issuer(BaseHTTPRequestHandler):
    def do_GET(self):
        url = f"http://127.0.0.1:{self.server.server_port}"
        body = {
            "/.well-known/openid-configuration": {"issuer": f"{url}/", "jwks_uri": f"{url}/keys"},
            "/keys": {"keys": [ECAlgorithm.to_jwk(OWN.public_key(), as_dict=True) | {"kid": "own", "alg": "ES256"}]},
        }.get(self.path)
        self.send_response(200 if body else 404)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture(scope="module")
def issuer():
    with ThreadingHTTPServer(("127.0.0.1", 0), Issuer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def sign_in(api, key, issuer, set_env):
    """sign_in(**claims) is the reply of /api/me to such a token. None leaves a claim out."""
    set_env(GAKJU_OIDC_ISSUER=issuer)

    def me(secret=OWN, algorithm="ES256", kid="own", **given):
        usual = {"iss": f"{issuer}/", "aud": "gakju", "sub": "kim", "roles": ["reader"], "exp": time.time() + 60}
        claims = {name: value for name, value in (usual | given).items() if value is not None}
        return api.get("/api/me", headers=bearer(jwt.encode(claims, secret, algorithm, {"kid": kid})))

    return me


def test_an_issuer_closes_the_server_and_its_users_get_their_highest_role(api, sign_in):
    assert api.get("/api/me").status_code == 401
    assert sign_in(roles=["offline", "editor", "reader"]).json() == {
        "name": "oidc:kim",
        "role": "editor",
        "collections": None,
    }
    assert sign_in(roles=["offline"]).status_code == 403


@pytest.mark.parametrize(
    "fault",
    [
        {"exp": 1}, {"exp": None}, {"nbf": 2**32}, {"aud": "another"}, {"aud": None}, {"iss": "https://another.invalid"},
        {"sub": None}, {"secret": OTHER}, {"kid": "unknown"}, {"secret": None, "algorithm": "none"},
        {"secret": "s" * 32, "algorithm": "HS256"},
    ],
    ids=lambda fault: "-".join(fault),
)  # fmt: skip
def test_a_token_with_one_fault_is_refused(sign_in, fault):
    assert sign_in(**fault).status_code == 401


def test_claims_are_mapped_as_the_settings_say(sign_in, set_env):
    set_env(
        GAKJU_OIDC_NAME_CLAIM="email",
        GAKJU_OIDC_ROLE_CLAIM="realm_access.roles",
        GAKJU_OIDC_ROLES="agents=reader, it=admin",
        GAKJU_OIDC_COLLECTIONS_CLAIM="https://agency.example/branches",
    )
    claims = {"email": "kim@agency.example", "realm_access": {"roles": ["agents", "admin"]}}

    mapped = [sign_in(**claims, **{"https://agency.example/branches": each}).json() for each in (["busan"], "*", None)]

    assert mapped[0] == {"name": "oidc:kim@agency.example", "role": "reader", "collections": ["busan"]}
    assert [user["collections"] for user in mapped[1:]] == [None, []]


def test_revoking_ends_the_tokens_that_were_issued_before(sign_in):
    revoked = revoke_key("oidc:kim").revoked_at.timestamp()

    assert [sign_in(iat=at).status_code for at in (revoked - 1, None, revoked + 1)] == [401, 401, 200]
    assert sign_in(sub="lee").status_code == 200


def test_an_issuer_that_cannot_be_read_is_named_and_keys_still_work(api, key, sign_in, issuer, set_env):
    set_env(GAKJU_OIDC_ISSUER=f"{issuer}/misspelt")

    response = sign_in()

    assert (response.status_code, "GAKJU_OIDC_ISSUER" in response.json()["error"]) == (503, True)
    assert [check.name for check in diagnose().checks if check.status == "broken"] == ["access"]
    assert api.get("/api/me", headers=key("kim")).is_success


def test_an_issuer_over_plain_http_is_refused(set_env):
    set_env(GAKJU_OIDC_ISSUER="http://localhost.agency.invalid")
    with pytest.raises(InputError, match="https://"):
        get_settings()
