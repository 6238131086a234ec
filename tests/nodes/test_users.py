from types import SimpleNamespace

from nodes.users import user_from
from tools.core.users import User
from tools.store.keys import revoke_key


async def test_a_cron_has_its_keys_rights_until_the_key_is_revoked(key):
    key("branch", "admin", "busan")
    kept = SimpleNamespace(identity="branch")  # all that a server keeps of a cron's user
    assert await user_from(kept) == User("branch", "admin", ("busan",))

    revoke_key("branch")

    assert await user_from(kept) == User("branch", "reader", ())
