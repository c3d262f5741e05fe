"""PostgreSQL with pgvector, reachable only through a socket inside ORI_HOME."""

import os
import pwd
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from ori.config import home
from ori.config.home import SetupError
from ori.ops.embedded import programs
from ori.ops.embedded.daemon import Daemon

# A data folder can be read only by the major version that made it.
PACKAGES = ["postgresql 17.*", "pgvector 0.8.*"]

# SIGINT is PostgreSQL's fast shutdown, which does not wait for clients to leave.
daemon = Daemon("postgres", stop_signal=signal.SIGINT)


def ensure_running() -> None:
    if not daemon.comes_up(_answers):
        _start()
    with _connect() as connection:
        name = home.POSTGRES_DATABASE
        if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))


def binaries() -> Path:
    return programs.install("postgresql", PACKAGES, for_any_user=_is_root())


def _start() -> None:
    data = home.private_dir("postgres") / "data"
    if not data.exists():
        _initialise(data)
    # Nothing holds the daemon's lock, so these are left from a crash, and their pid may be reused.
    for stale in (data / "postmaster.pid", *data.glob(".s.PGSQL.*")):
        stale.unlink(missing_ok=True)
    settings = {
        "listen_addresses": "",
        "unix_socket_directories": ".",
        "port": home.POSTGRES_PORT,
        "max_connections": 200,
        # Room to build and hold a corpus's vector index, on a disk that seeks freely.
        "shared_buffers": "512MB",
        "maintenance_work_mem": "512MB",
        "random_page_cost": 1.1,
        "jit": "off",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    daemon.serve([binaries() / "postgres", *flags], answers=_answers, **_running_in(data))


def _initialise(data: Path) -> None:
    # Built aside and renamed, so that an interrupted first start leaves no half-made database.
    draft = data.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    flags = [f"--username={home.POSTGRES_USER}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
    unicode_aware = ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    initdb = subprocess.run(
        [binaries() / "initdb", *flags, *unicode_aware],
        capture_output=True,
        text=True,
        **_running_in(draft),
    )
    if initdb.returncode:
        raise SetupError(f"Could not create the database in {data}:\n{initdb.stderr.strip()}")
    draft.rename(data)


def _running_in(data: Path) -> dict[str, Any]:
    """Process options for running one of PostgreSQL's programs on this data folder.

    PostgreSQL refuses to run as root, so root runs it as `nobody`. That account cannot walk down
    to the folder, and need not: it starts inside, and knows the folder as its working directory.
    """
    environment = {"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC", "PGDATA": str(data)}
    if not _is_root():
        return {"cwd": data, "env": environment}
    nobody = pwd.getpwnam("nobody")
    if data.stat().st_uid != nobody.pw_uid:
        for path in (*data.rglob("*"), data):
            os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
    return {
        "cwd": data,
        "env": environment | {"PGDATA": "/proc/self/cwd"},
        "user": nobody.pw_uid,
        "group": nobody.pw_gid,
        "extra_groups": [],
    }


def _is_root() -> bool:
    return os.geteuid() == 0


def _connect() -> psycopg.Connection[Any]:
    return psycopg.connect(
        host=str(home.postgres_socket_dir()),
        port=home.POSTGRES_PORT,
        user=home.POSTGRES_USER,
        dbname="postgres",
        autocommit=True,
        connect_timeout=5,
    )


def _answers() -> bool:
    try:
        _connect().close()
    except psycopg.OperationalError:
        return False
    return True
