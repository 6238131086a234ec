"""PostgreSQL's programs, installed once into the cache folder that all data folders share."""

import shutil
from pathlib import Path

from filelock import FileLock

from tools.core.conda_forge import install_packages
from tools.core.errors import DatabaseError, DownloadError
from tools.core.folders import make_shared_folder
from tools.core.progress import OnProgress, Progress, ignore_progress

MAJOR_VERSION = "18"  # a data folder can be read only by the major version that made it
PACKAGES = (f"postgresql {MAJOR_VERSION}.*", "pgvector >=0.8")
USE_ANOTHER = "set DATABASE_URL to a PostgreSQL that has pgvector 0.8 or later"


def programs_folder(cache: Path) -> Path:
    return cache / f"postgresql-{MAJOR_VERSION}" / "bin"


def install_programs(cache: Path, progress: OnProgress = ignore_progress) -> Path:
    """Returns the folder that holds `postgres`, `initdb` and `pg_dump`."""
    programs = programs_folder(cache)
    # The programs have their own path compiled in, so they cannot be installed aside and moved when complete.
    complete = programs.with_name("complete")
    if complete.exists():
        return programs
    make_shared_folder(cache)
    with FileLock(cache / "install.lock"):
        if not complete.exists():
            progress(Progress("Downloading PostgreSQL (first run only)"))
            shutil.rmtree(programs.parent, ignore_errors=True)
            _download(programs.parent)
            complete.touch()
    return programs


def _download(prefix: Path) -> None:
    try:
        install_packages(prefix, PACKAGES, what="PostgreSQL")
    except DownloadError as error:
        raise DatabaseError(f"{error} Go online for the first run, or {USE_ANOTHER}.") from None
