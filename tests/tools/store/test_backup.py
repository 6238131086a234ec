"""The commands of docs/database.md, run as they are written."""

import os
import re
import subprocess
from pathlib import Path

import psycopg
import pytest

import gakju
from tools.core.settings import get_settings
from tools.store.database.connection import close_connections
from tools.store.database.private.programs import programs_folder
from tools.store.documents import summarize_collection

PAGE = (Path(__file__).parents[3] / "docs/database.md").read_text(encoding="utf-8")
BACKUP, RESTORE = re.findall(r"```sh\n(.*?)```", PAGE.partition("## Backup and restore")[2], re.DOTALL)[:2]


@pytest.fixture
def url(empty_database):
    return empty_database


@pytest.fixture
def shell(url, tmp_path):
    """As if pasted into a terminal, which goes on after a line that fails."""
    names = os.environ | {"BIN": str(programs_folder(get_settings().gakju_cache)), "URL": url}

    def run(commands):
        close_connections()
        return subprocess.run(["sh", "-c", commands], cwd=tmp_path, env=names, capture_output=True, text=True)

    return run


@pytest.fixture
def dump(shell, tmp_path):
    """It has "before", and the database has "after" too."""
    for name in ("before", "after"):
        (tmp_path / f"{name}.md").write_text(f"# Refunds\n\nAsk for a refund {name} the parcel is sent.")
    assert not gakju.ingest(tmp_path / "before.md").errors
    shell(BACKUP).check_returncode()
    assert not gakju.ingest(tmp_path / "after.md").errors
    return tmp_path / "gakju.dump"


def stored():
    listed = {document.doc_id for document in summarize_collection("default").documents}
    assert {hit.doc_id for hit in gakju.search("refund").hits} == listed
    return listed


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TABLE gakju.of_a_later_release (id bigint REFERENCES gakju.documents)",
        "DROP SCHEMA gakju CASCADE; DROP EXTENSION vector",
    ],
    ids=["newer", "empty"],
)
def test_a_restore_replaces_whatever_is_there(shell, dump, change):
    shell(f'"$BIN/psql" "$URL" -c "{change}"').check_returncode()

    restored = shell(RESTORE)

    assert restored.returncode == 0, restored.stderr
    assert stored() == {"before"}


def test_a_dump_that_is_cut_short_or_missing_leaves_the_data_whole(shell, dump):
    whole = dump.read_bytes()
    for length in (0, len(whole) // 2, len(whole) - 500, len(whole) - 1):
        dump.write_bytes(whole[:length])
        assert shell(RESTORE).returncode != 0
        assert stored() == {"before", "after"}

    dump.unlink()
    assert shell(RESTORE).returncode != 0
    assert stored() == {"before", "after"}


def test_a_dump_of_something_else_leaves_the_data_whole(shell, dump):
    shell(BACKUP.replace("--format", "--exclude-schema=gakju --format")).check_returncode()

    assert shell(RESTORE).returncode != 0
    assert stored() == {"before", "after"}


class TestAUserWhoIsNoSuperuser:
    @pytest.fixture
    def url(self, empty_database, set_env):
        with psycopg.connect(empty_database, autocommit=True) as connection:
            name = connection.info.dbname
            connection.execute(f"CREATE ROLE {name}; CREATE EXTENSION vector; CREATE SCHEMA gakju AUTHORIZATION {name}")
            connection.execute(f"GRANT CREATE ON DATABASE {name} TO {name}")
        set_env(DATABASE_URL=(url := f"{empty_database}&options=-c%20role%3D{name}"))
        return url

    def test_can_restore(self, shell, dump):
        restored = shell(RESTORE)

        assert restored.returncode == 0, restored.stderr
        assert stored() == {"before"}
