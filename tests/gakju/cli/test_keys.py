import json

import pytest
from typer.testing import CliRunner

from gakju.cli import app
from tests.support.people import REFUND, bearer
from tools.core.errors import InputError


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_a_key_is_added_listed_revoked_and_on_the_trail(api, key, terms):
    added = run("keys", "add", "kim", "--role", "reader", "--collection", terms, "--collection", "buzan", "--json")
    kim = bearer(json.loads(added.stdout)["token"])
    api.post("/api/chat", json={"query": REFUND, "collection": terms}, headers=kim).raise_for_status()
    run("keys", "revoke", "kim")

    assert "'buzan' has no documents" in added.stderr
    assert api.get("/api/me", headers=kim).status_code == 401
    [listed] = json.loads(run("keys", "list", "--json").stdout)["keys"]
    assert (listed["name"], bool(listed["revoked_at"]), "token" in listed) == ("kim", True, False)
    events = json.loads(run("audit", "--since", "1h", "--limit", "3", "--json").stdout)["events"]
    assert [event["action"] for event in events] == ["key.add", "ask", "key.revoke"]
    assert "cited terms.md, 환불" in run("audit", "--user", "kim").stdout
    assert "kim, reader of" in run("audit").stdout
    assert json.loads(run("audit", "--since", "2999-01-01", "--json").stdout) == {"events": []}
    assert run("audit", "--since", "yesterday").exit_code == 2


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["add", "kim", "--role", "admin"], "already a key"),
        (["add", "gakju", "--role", "admin"], "cannot name"),
        (["add", "oidc:kim", "--role", "admin"], "cannot name"),
        (["revoke", "lee"], "no key named"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(key, words, reason):
    key("kim")
    with pytest.raises(InputError, match=reason):
        run("keys", *words)


def test_the_trail_names_the_login_without_the_variable_user(key, monkeypatch):
    monkeypatch.delenv("USER", raising=False)
    monkeypatch.setenv("LOGNAME", "park")  # all that cron sets
    key("kim")

    assert "local:park" in run("audit", "--limit", "1").stdout
