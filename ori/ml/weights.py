"""Model files from Hugging Face: downloaded once, and from then on read with no network."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from ori.config import home


class WeightsUnavailable(home.SetupError):
    """A model is neither on disk nor to be had from the hub."""


def is_fetched(repo: str, filename: str) -> bool:
    return isinstance(try_to_load_from_cache(repo, filename, home.cache_dir() / "hub"), str)


def fetch(repo: str, filename: str) -> Path:
    """Where one file of a model repository is on disk, downloading it first if need be."""
    hub = home.cache_dir() / "hub"
    cached = try_to_load_from_cache(repo, filename, cache_dir=hub)
    if isinstance(cached, str):
        return Path(cached)
    print(f"Downloading {repo}/{filename}", file=sys.stderr, flush=True)
    try:
        return Path(hf_hub_download(repo, filename, cache_dir=hub))
    except Exception as error:  # The hub's errors, its HTTP client's and the disk's share no base.
        cause = error.__cause__ or error
        reason = " ".join(str(cause).split()) or type(cause).__name__
        raise WeightsUnavailable(f"Could not download {repo}/{filename}: {reason}") from error


def converted(target: Path, write: Callable[[Path], object]) -> Path:
    """`target`, written by the first process to ask for it. It exists only once it is whole."""
    if target.exists():
        return target
    try:
        with FileLock(f"{target}.lock"):
            if not target.exists():
                print(f"Preparing {target.name} (first use only)", file=sys.stderr, flush=True)
                _write_whole(target, write)
    except OSError as error:
        raise WeightsUnavailable(f"Cannot prepare {target}: {error}") from error
    return target


def _write_whole(target: Path, write: Callable[[Path], object]) -> None:
    # The name is fixed, so that what a killed process left is cleared by the next attempt.
    drafts = Path(f"{target}.draft")
    drafts.mkdir(exist_ok=True)
    try:
        write(drafts / target.name)
        (drafts / target.name).replace(target)
    finally:
        shutil.rmtree(drafts)
