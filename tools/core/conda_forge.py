"""Packages from conda-forge, installed into a folder with no conda and no root."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.core.errors import DownloadError

DOWNLOAD_SECONDS = 900


def install_packages(prefix: Path, specs: Sequence[str], *, what: str, dependencies: bool = True) -> None:
    """Install `specs` into `prefix`. The error names `what` and the cause, and the caller adds the remedy."""
    script = Path(__file__).with_name("conda_script.py")
    with tempfile.TemporaryDirectory(dir=prefix.parent, prefix="download-") as scratch:
        command = [sys.executable, "-P", str(script), str(prefix), scratch, "all" if dependencies else "named", *specs]
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, errors="replace", umask=0o022, timeout=DOWNLOAD_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise _failure(what, "timed out") from None
    if done.returncode:
        raise _failure(what, done.stderr.strip().rpartition("\n")[2].strip() or f"exit status {done.returncode}")


def _failure(what: str, cause: str) -> DownloadError:
    return DownloadError(f"Cannot download {what} from conda-forge ({cause[:200]}).")
