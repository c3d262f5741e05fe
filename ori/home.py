"""Where Ori keeps its state, and the addresses of the services that hold it."""

import os
from pathlib import Path


def state_dir() -> Path:
    return Path(os.environ.get("ORI_HOME", "~/.ori")).expanduser()


def cache_dir() -> Path:
    """Downloads that every ORI_HOME on this machine can share."""
    return Path(os.environ.get("ORI_CACHE", "~/.cache/ori")).expanduser()


def secret_key() -> str:
    return os.environ.get("ORI_SECRET_KEY", "")


def database_url() -> str:
    return os.environ.get("DATABASE_URL", "postgres:///ori")


def redis_url() -> str:
    return os.environ.get("REDIS_URL", "redis://localhost")
