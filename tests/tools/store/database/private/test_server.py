import os
import socket
import stat
import subprocess
import sys

import pytest

from tests.support.database import open_folder
from tests.support.ingest import column, wait_until
from tools.core.errors import DatabaseError
from tools.core.settings import get_settings, running_as_root
from tools.store.database.connection import close_connections, open_database, transaction
from tools.store.database.private.programs import install_programs
from tools.store.database.private.server import PrivateServer
from tools.store.database.status import database_status, stop_database

START = "import sys, pathlib, tools.store.database.private.server as s; s.PrivateServer(*map(pathlib.Path, sys.argv[1:])).start()"


@pytest.fixture(scope="module")
def started():
    """By two processes at once, under a long and odd path, a missing locale and a strict umask."""
    with open_folder() as folder:
        server = PrivateServer(folder / ("약관 '$x', " + "long" * 25) / "home", get_settings().gakju_cache)
        command = [sys.executable, "-c", START, server.home, server.cache]
        environment = {**os.environ, "LC_ALL": "xx_XX.UTF-8", "PGPORT": "1", "PYTHONUTF8": "1"}
        processes = [subprocess.Popen(command, env=environment, umask=0o077) for _ in range(2)]
        try:
            yield server, [process.wait() for process in processes]
        finally:
            close_connections()
            server.stop()


@pytest.fixture
def server(started, set_env):
    set_env(DATABASE_URL=None, GAKJU_HOME=started[0].home)
    return started[0]


def test_two_starts_at_once_give_one_server(started):
    server, exit_codes = started
    assert exit_codes == [0, 0]
    assert server.log.read_text(errors="replace").count("starting PostgreSQL") == 1


def test_it_listens_only_on_a_private_socket_and_not_as_root(server):
    assert column("SHOW listen_addresses") == [""]
    assert stat.S_IMODE(server.socket_folder.stat().st_mode) == 0o700
    assert server.process().uids().effective != 0


def test_it_stops_when_asked_and_starts_on_demand(server):
    column("SELECT 1")
    assert [stop_database(), stop_database(), database_status().running] == [True, False, False]
    open_database()
    assert database_status().documents == 0


@pytest.mark.parametrize("number_reused", [False, True])
def test_after_a_crash_the_next_call_restarts_it_with_its_data(server, number_reused):
    with transaction() as connection:
        connection.execute(f"CREATE TABLE kept_{number_reused} AS SELECT 7")
    workers = server.process().children()
    server.process().kill()
    wait_until(lambda: not server.process())
    if number_reused:
        lock = server.data / "postmaster.pid"
        lock.write_bytes(b"%d\n" % os.getpid() + lock.read_bytes().partition(b"\n")[2])
    wait_until(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in workers))
    assert column(f"TABLE kept_{number_reused}") == [7]


def test_a_server_that_cannot_start_says_why(server):
    column("SELECT 1")
    stop_database()
    settings = server.data / "postgresql.auto.conf"
    settings.write_text("nonsense = on")
    with pytest.raises(DatabaseError, match=r"did not start: configuration file .* contains errors"):
        column("SELECT 1")
    settings.write_text("")


@pytest.mark.skipif(not running_as_root(), reason="only root runs PostgreSQL as another user")
def test_a_closed_folder_is_reported_and_not_opened():
    with open_folder() as folder:
        folder.chmod(0o700)
        with pytest.raises(DatabaseError, match=f"may not enter {folder}. Set GAKJU_HOME"):
            PrivateServer(folder / "home", get_settings().gakju_cache).start()
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_file_in_the_place_of_the_data_folder_is_reported(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(DatabaseError, match="Set GAKJU_HOME"):
        PrivateServer(tmp_path / "home", get_settings().gakju_cache).start()


def test_offline_the_error_says_what_to_set(tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in "HTTPS_PROXY", "https_proxy":
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        for name in "NO_PROXY", "no_proxy":
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(DatabaseError, match=r"Cannot download PostgreSQL.*set DATABASE_URL"):
            install_programs(tmp_path)
