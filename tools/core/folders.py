"""Making GAKJU_HOME and GAKJU_CACHE, whichever part of gakju needs one first."""

from pathlib import Path

from tools.core.settings import running_as_root


def make_shared_folder(folder: Path) -> None:
    """Create `folder` and its missing parents so that PostgreSQL's user can enter them, whatever the umask."""
    for step in [*reversed(folder.parents), folder]:
        if not step.is_dir():
            step.mkdir(exist_ok=True)
            if running_as_root():
                step.chmod(0o755)
