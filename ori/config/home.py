"""Where Ori keeps its state, and the addresses of the services that hold it."""

import hashlib
import os
import re
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

POSTGRES_USER = "ori"
POSTGRES_DATABASE = "ori"
# PostgreSQL listens on no port, but names its socket after one.
POSTGRES_PORT = 5432

SECRET_KEY_FILE, PASSWORD_FILE = "secret-key", "admin-password"
GENERATED_SECRETS = {SECRET_KEY_FILE, PASSWORD_FILE}

# A socket's path is limited to about 100 bytes, and not every client unquotes its URL.
_FIT_FOR_SOCKETS = re.compile(r"[\w./-]{1,70}", re.ASCII)


class SetupError(Exception):
    """Ori cannot start, for a reason that its operator can act on."""


def whole_number(variable: str, default: int) -> int:
    """A count or a port, from the environment."""
    if not (text := os.environ.get(variable, "").strip()):
        return default
    if not text.isdecimal() or not int(text):
        raise SetupError(f"{variable} is {text!r}, but must be a whole number above zero.")
    return int(text)


def state_dir() -> Path:
    return Path(os.environ.get("ORI_HOME") or "~/.ori").expanduser().resolve()


def cache_dir() -> Path:
    """Downloads that every ORI_HOME on this machine can share."""
    return Path(os.environ.get("ORI_CACHE") or "~/.cache/ori").expanduser().resolve()


def private_dir(name: str) -> Path:
    """A folder of ORI_HOME that only its owner can enter, made on first use."""
    folder = state_dir() / name
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot keep state in {folder.parent}: {error.strerror}. "
            "Set ORI_HOME to a folder you can write to."
        ) from error
    return folder


def stored_secret(name: str, *, entropy_bytes: int) -> str:
    """A random secret, generated once however many processes ask at the same moment."""
    path = private_dir("secrets") / name
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(entropy_bytes))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()


def secret_key() -> str:
    return os.environ.get("ORI_SECRET_KEY") or stored_secret(SECRET_KEY_FILE, entropy_bytes=48)


def postgres_socket_dir() -> Path:
    return _short_state_dir() / "postgres" / "data"


def redis_socket() -> Path:
    return _short_state_dir() / "redis" / "redis.sock"


def database_url() -> str:
    if url := os.environ.get("DATABASE_URL"):
        return url
    host = quote(str(postgres_socket_dir()), safe="")
    return f"postgres://{POSTGRES_USER}@{host}:{POSTGRES_PORT}/{POSTGRES_DATABASE}"


def redis_url() -> str:
    return os.environ.get("REDIS_URL") or f"unix://{redis_socket()}"


def _short_state_dir() -> Path:
    """ORI_HOME, or a link to it when its own path would not do for a socket's address."""
    state = state_dir()
    if _FIT_FOR_SOCKETS.fullmatch(str(state)):
        return state
    links = Path(f"/tmp/ori-{os.geteuid()}")  # Not TMPDIR, which may be just as long.
    links.mkdir(mode=0o700, exist_ok=True)
    found = links.lstat()
    if found.st_uid != os.geteuid() or found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise SetupError(f"{links} is not private to you. Remove it, or use a shorter ORI_HOME.")
    link = links / hashlib.sha256(bytes(state)).hexdigest()[:16]
    with suppress(FileExistsError):
        link.symlink_to(state)
    return link
