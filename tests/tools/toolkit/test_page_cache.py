from tools.toolkit.cache import PageCache


def test_the_value_used_longest_ago_goes_when_there_are_too_many_pages():
    cache = PageCache(len, max_pages=5)
    for key in ("aa", "bb", "aa", "cc"):
        cache.get(key, key.upper)

    assert [cache.get(key, lambda: "") for key in ("aa", "bb", "cc")] == ["AA", "", "CC"]


def test_a_value_over_the_limit_by_itself_stays_until_it_is_dropped():
    cache = PageCache(len, max_pages=1)
    cache.get("key", lambda: "long")
    assert cache.get("key", lambda: "again") == "long"

    cache.drop("key")
    assert cache.get("key", lambda: "again") == "again"
