"""A script: `python conda_script.py PREFIX CACHE all|named SPEC...` installs conda-forge packages into PREFIX.

It has a process of its own, so that it needs nothing of its caller's event loop or umask.
"""

import asyncio
import sys
from pathlib import Path

import rattler


async def download(prefix: Path, cache: Path, specs: list[str], *, dependencies: bool) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    named = {spec.split()[0] for spec in specs}
    wanted = [record for record in records if dependencies or record.name.normalized in named]
    await rattler.install(wanted, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(download(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[4:], dependencies=sys.argv[3] == "all"))
