"""Starts and stops the PostgreSQL of one data folder. It listens on a private socket and on no TCP port."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psutil
from filelock import FileLock
from psycopg import pq

from tools.core.errors import DatabaseError
from tools.core.folders import make_shared_folder
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.workers.pools import usable_memory
from tools.store.database.private.account import Account, account_for
from tools.store.database.private.programs import USE_ANOTHER, install_programs

PORT = 5432  # only names the socket; stated so that a PGPORT in the environment changes nothing
SOCKET_NAME = f".s.PGSQL.{PORT}"
LONGEST_SOCKET_PATH = 100  # bytes
WAIT_SECONDS = 120  # recovery after a crash included
POLL_SECONDS = 0.02
LARGEST_LOG = 5_000_000  # bytes
# Megabytes of PostgreSQL's own cache, taken only as it fills. The most holds the keyword index of 100,000 passages.
LEAST_BUFFERS, MOST_BUFFERS = 128, 512
BUFFERS_SHARE = 1 / 16  # of the memory
OPTIONS = {
    "listen_addresses": "",
    "port": PORT,
    "jit": "off",
    "io_method": "sync",  # workers double the CPU of reading pages that the system has cached
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",  # statements hold the text of documents and questions
    "maintenance_work_mem": "256MB",
    "max_parallel_maintenance_workers": 0,  # a parallel index build needs more shared memory than containers have
}


@dataclass(frozen=True, slots=True)
class PrivateServer:
    home: Path
    cache: Path

    @property
    def data(self) -> Path:
        return self.home.resolve() / "postgres"

    @property
    def log(self) -> Path:
        return self.home / "postgres.log"

    @property
    def socket_folder(self) -> Path:
        """Always the same for one data folder, so that the URL outlives a restart."""
        folder = self.data.with_name("socket")
        path = os.fsencode(folder / SOCKET_NAME)
        # Clients and the server read commas and quotes as the syntax of a list of folders.
        if len(path) <= LONGEST_SOCKET_PATH and path.isascii() and not set(path) & set(b',":'):
            return folder
        return Path("/tmp") / f"gakju-{hashlib.sha256(path).hexdigest()[:16]}"

    @property
    def url(self) -> str:
        return f"postgresql://postgres@/postgres?host={quote(str(self.socket_folder))}&port={PORT}"

    def start(self, progress: OnProgress = ignore_progress) -> None:
        """Return once it accepts connections, having installed, created or recovered whatever that takes."""
        if sys.platform == "win32":
            raise DatabaseError(f"gakju cannot run its own PostgreSQL on Windows. Use WSL, or {USE_ANOTHER}.")
        try:
            if self.is_ready():
                return
            make_shared_folder(self.home)
            with FileLock(self.home / "postgres.lock"):
                self._start_alone(progress)
        except OSError as error:
            raise DatabaseError(
                f"Cannot use {error.filename or self.home}: {error.strerror}. "
                "Set GAKJU_HOME and GAKJU_CACHE to folders that you may write to."
            ) from error

    def stop(self) -> bool:
        """Roll back open transactions and shut down. False if it was not running."""
        if not self.process():
            return False
        with FileLock(self.home / "postgres.lock"):
            if process := self.process():
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGINT)
            deadline = time.monotonic() + WAIT_SECONDS
            while self.process():
                self._pause(deadline, "stop")
            with suppress(OSError):
                self.socket_folder.rmdir()
        return True

    def is_ready(self) -> bool:
        return self._socket_is_ours() and self._ping() == pq.Ping.OK

    def process(self) -> psutil.Process | None:
        """After a crash the lock file's number may be a zombie's, or by now another program's."""
        try:
            process = psutil.Process(int((self.data / "postmaster.pid").read_bytes().partition(b"\n")[0]))
            command = process.cmdline()
        except (FileNotFoundError, NotADirectoryError, ValueError, psutil.Error):
            return None
        except PermissionError:
            raise DatabaseError(f"{self.data} belongs to another user. Run as that user, or set GAKJU_HOME.") from None
        return process if command[1:3] == ["-D", str(self.data)] else None

    def _socket_is_ours(self) -> bool:
        """Anyone could have made a folder of that name in /tmp."""
        try:
            return self.socket_folder.lstat().st_uid == self.data.stat().st_uid
        except (FileNotFoundError, NotADirectoryError):
            return False

    def _ping(self) -> int:
        return pq.PGconn.ping(f"{self.url}&connect_timeout=5".encode())

    def _start_alone(self, progress: OnProgress) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.is_ready():
            if self.process() or (self._socket_is_ours() and self._ping() == pq.Ping.REJECT):
                self._pause(deadline, "start")  # it is starting, recovering or shutting down
                continue
            server = self._launch(progress)
            while server.poll() is None and not self.is_ready():
                self._pause(deadline, "start")
            if server.returncode is None:
                threading.Thread(target=server.wait, daemon=True).start()  # or it would end as a zombie
            elif "still in use" in (complaint := _complaint(self.log.read_bytes())):
                self._pause(deadline, "start", 0.5)  # a crashed server's workers have yet to notice
            else:
                raise DatabaseError(f"PostgreSQL did not start: {complaint}. See {self.log}.")

    def _launch(self, progress: OnProgress) -> subprocess.Popen[bytes]:
        account = account_for(self.data)
        account.require_way_to(self.data.parent, "GAKJU_HOME")
        programs = install_programs(self.cache, progress)
        account.require_way_to(programs, "GAKJU_CACHE")
        if not self.data.exists():
            progress(Progress("Creating the database"))
            self._create(account, programs)
        account.make_private_folder(self.socket_folder)
        for stale in (self.data / "postmaster.pid", self.socket_folder / f"{SOCKET_NAME}.lock"):
            stale.unlink(missing_ok=True)
        if self.log.exists() and self.log.stat().st_size > LARGEST_LOG:
            self.log.replace(self.log.with_suffix(".log.old"))
        options = {**OPTIONS, "unix_socket_directories": f'"{self.socket_folder}"'}
        self.log.touch(mode=0o600)
        with self.log.open("ab") as log:
            flags = (f"--{name}={value}" for name, value in options.items())
            return account.launch(programs / "postgres", "-D", self.data, *flags, output=log)

    def _create(self, account: Account, programs: Path) -> None:
        """Built aside and renamed, so that an interrupted first run leaves nothing half made."""
        for abandoned in self.home.glob("postgres.new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = self.data.with_name(f"postgres.new-{uuid.uuid4().hex[:8]}")
        account.make_private_folder(draft)
        # The built-in locale knows Unicode's cases whichever locales the machine has.
        locale = "--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"
        access = "--username=postgres", "--auth-local=trust", "--auth-host=reject"
        # Into postgresql.conf, where a user can change it.
        megabytes = min(max(int(BUFFERS_SHARE * usable_memory() / 2**20), LEAST_BUFFERS), MOST_BUFFERS)
        buffers = f"--set=shared_buffers={megabytes}MB"
        initdb = account.launch(programs / "initdb", "-D", draft, *locale, *access, buffers, output=subprocess.PIPE)
        output, _ = initdb.communicate()
        if initdb.returncode:
            raise DatabaseError(
                f"Cannot create a database in {self.home}: {_complaint(output)}. "
                f"Set another GAKJU_HOME, or {USE_ANOTHER}."
            )
        draft.rename(self.data)

    def _pause(self, deadline: float, action: str, seconds: float = POLL_SECONDS) -> None:
        if time.monotonic() > deadline:
            raise DatabaseError(f"PostgreSQL did not {action} in {WAIT_SECONDS} s. See {self.log}.")
        time.sleep(seconds)


def _complaint(output: bytes) -> str:
    """The last line that gives a reason."""
    lines = output.decode(errors="replace").strip().splitlines()[-6:] or ["it gave no reason"]
    for line in reversed(lines):
        for mark in ("FATAL:", "PANIC:", "error:"):
            if mark in line:
                return line.partition(mark)[2].strip()
    return lines[-1].rstrip(".")
