import sys
from importlib import import_module

from gakju.cli.head_start import defer_package


def test_a_deferred_package_gives_its_modules_at_once_and_its_own_names_when_asked(tmp_path, monkeypatch):
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow" / "__init__.py").write_text("from .large import LARGE\nfrom .small import SMALL\n")
    (tmp_path / "slow" / "large.py").write_text("LARGE = 2\n")
    (tmp_path / "slow" / "small.py").write_text("SMALL = 1\n")
    monkeypatch.syspath_prepend(tmp_path)

    defer_package("slow")
    defer_package("no_such_package")

    assert import_module("slow.small").SMALL == 1 and "slow.large" not in sys.modules
    from slow import LARGE, SMALL

    assert (SMALL, LARGE) == (1, 2)
