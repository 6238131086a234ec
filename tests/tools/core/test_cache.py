from tools.core.cache import BoundedCache


def test_the_value_used_longest_ago_goes_when_they_weigh_too_much():
    cache = BoundedCache(5, len)
    for key in ("aa", "bb", "aa", "cc"):
        cache.get_or_make(key, key.upper)

    assert [cache.get(key) for key in ("aa", "bb", "cc")] == ["AA", None, "CC"]


def test_a_value_over_the_limit_by_itself_stays_until_it_is_dropped():
    cache = BoundedCache(1, len)
    cache.get_or_make("key", lambda: "long")
    assert cache.get_or_make("key", lambda: "again") == "long"

    cache.drop("key")
    assert cache.get_or_make("key", lambda: "again") == "again"
