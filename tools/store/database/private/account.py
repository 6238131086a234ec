"""Who runs PostgreSQL, which refuses to run as root, and the folders that this user needs."""

import os
import stat
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tools.core.errors import DatabaseError
from tools.core.settings import running_as_root

UNPRIVILEGED_USERS = ("gakju", "nobody")


@dataclass(frozen=True, slots=True)
class Account:
    uid: int
    gid: int

    def launch(self, *command: str | Path, output: IO[bytes] | int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        """In a session of its own, out of reach of Ctrl-C, and with none of the caller's keys, locale or PG*."""
        switch = running_as_root()
        return subprocess.Popen(
            command,
            user=self.uid if switch else None,
            group=self.gid if switch else None,
            extra_groups=[] if switch else None,
            env={"LC_ALL": "C", "PATH": os.defpath},
            cwd="/",
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def require_way_to(self, folder: Path, setting: str) -> None:
        """A closed folder on the way is its owner's choice: report it, and never open it."""
        if not running_as_root() or self._can_enter(folder):
            return
        closed = next(step for step in [*reversed(folder.parents), folder] if not self._can_enter(step))
        raise DatabaseError(
            f"PostgreSQL cannot run as root, and other users may not enter {closed}. "
            f"Set {setting} to a folder outside it, or allow entry with: chmod o+x {closed}"
        )

    def make_private_folder(self, folder: Path) -> None:
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (self.uid, os.geteuid()) or found.st_mode & 0o077:
            raise DatabaseError(f"{folder} must be a folder that only PostgreSQL's user can enter. Move it away.")
        if found.st_uid != self.uid:
            os.chown(folder, self.uid, self.gid, follow_symlinks=False)

    def _can_enter(self, folder: Path) -> bool:
        return self.launch("test", "-x", folder).wait() == 0


def account_for(data: Path) -> Account:
    """The current user; under root, the owner of the data, or an unprivileged user when there is none yet."""
    import pwd  # Windows has no such module, and must still reach a database given by DATABASE_URL

    if not running_as_root():
        return Account(os.geteuid(), os.getegid())
    if data.exists() and data.stat().st_uid != 0:
        return Account(data.stat().st_uid, data.stat().st_gid)
    for name in UNPRIVILEGED_USERS:
        with suppress(KeyError):
            user = pwd.getpwnam(name)
            return Account(user.pw_uid, user.pw_gid)
    raise DatabaseError("PostgreSQL cannot run as root. Create a user for it with: useradd --system gakju")
