"""Install programs from conda-forge, once for each machine."""

import hashlib
import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from ori.config import home
from ori.config.home import SetupError

# Root's home is closed to the account that PostgreSQL has to run under.
OPEN_CACHE = Path("/var/cache/ori")


def install(name: str, specs: Sequence[str], *, for_any_user: bool = False) -> Path:
    """Return the `bin` folder that holds these packages, downloading them on first use.

    With `for_any_user` the programs go where an unprivileged account can run them.
    """
    cache = home.cache_dir()
    if for_any_user and not _open_to_all(cache):
        cache = OPEN_CACHE
    digest = hashlib.sha256(" ".join(sorted(specs)).encode()).hexdigest()[:8]
    prefix = cache / "programs" / f"{name}-{digest}"
    finished = prefix / ".installed"
    if not finished.exists():
        _make_cache(prefix.parent)
        with FileLock(prefix.parent / "install.lock"):
            if not finished.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                _download(name, specs, prefix, cache / "conda")
                finished.touch()
    return prefix / "bin"


def _open_to_all(path: Path) -> bool:
    existing = (folder for folder in (path, *path.parents) if folder.exists())
    return all(folder.stat().st_mode & stat.S_IXOTH for folder in existing)


def _make_cache(folder: Path) -> None:
    mask = os.umask(0o022)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot keep downloads in {folder}: {error.strerror}. "
            "Set ORI_CACHE to a folder you can write to."
        ) from error
    finally:
        os.umask(mask)


def _download(name: str, specs: Sequence[str], prefix: Path, packages: Path) -> None:
    channel = os.environ.get("ORI_CONDA_CHANNEL") or "conda-forge"
    print(f"Downloading {name} from {channel} (first use only)", file=sys.stderr)
    # In a process of its own, so that the installer's native threads end with the download.
    installer = subprocess.run(
        [sys.executable, "-P", "-m", "ori.ops.embedded.conda", channel, prefix, packages, *specs],
        stdout=subprocess.PIPE,
        text=True,
        umask=0o022,
    )
    if installer.returncode:
        cause = installer.stdout.strip() or f"the installer exited with {installer.returncode}"
        raise SetupError(
            f"Could not download {name} from {channel}: {cause}\n"
            "Check the network, or set ORI_CONDA_CHANNEL to a mirror, and try again."
        )
