"""A script: `python download.py PREFIX CACHE SPEC...` installs conda-forge packages into PREFIX.

It has a process of its own, so that it needs nothing of its caller's event loop or umask.
"""

import asyncio
import sys
from pathlib import Path

import rattler


async def download(prefix: Path, cache: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(download(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
