"""Commands run as a user runs them, each in an empty home."""

import json
import os
import shutil
import signal
import socket
import stat
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from ori.config import home
from ori.ops.embedded.daemon import wait_for
from tests.stack import processes_in


def test_help_starts_nothing(new_stack):
    stack = new_stack()

    assert "usage: ori demo" in stack.run("demo", "--help").stdout
    assert [path.name for path in stack.home.iterdir()] == ["secrets"]


def test_a_misspelt_parser_is_not_benchmarked_in_silence():
    with pytest.raises(CommandError, match="no parser called xslx"):
        call_command("bench", "limits", "xslx")


def test_a_taken_port_is_named_before_anything_starts(new_stack):
    stack = new_stack()

    with socket.create_server(("127.0.0.1", stack.port)):
        up = stack.run("up", check=False)

    assert up.returncode == 1
    assert up.stderr.startswith(f"ori: Port {stack.port} is already in use.")
    assert not (stack.home / "postgres").exists()


@pytest.fixture
def empty_cache():
    # Not tmp_path, which is closed to other users and so would send root to the shared cache.
    with tempfile.TemporaryDirectory() as cache:
        Path(cache).chmod(0o755)
        yield cache


@pytest.mark.slow
def test_a_failed_program_download_is_named(new_stack, httpserver, empty_cache):
    httpserver.no_handler_status_code = 404
    stack = new_stack(ORI_CACHE=empty_cache, ORI_CONDA_CHANNEL=httpserver.url_for("/mirror"))

    up = stack.run("up", check=False)

    assert up.returncode == 1
    assert f"ori: Could not download postgresql from {httpserver.url_for('/mirror')}: " in up.stderr
    assert "Traceback" not in up.stderr


@pytest.mark.slow
def test_a_failed_model_download_is_named_and_leaves_nothing_running(
    new_stack, httpserver, tmp_path
):
    httpserver.no_handler_status_code = 403
    (tmp_path / "programs").symlink_to(home.cache_dir() / "programs")
    stack = new_stack(ORI_CACHE=tmp_path, HF_ENDPOINT=httpserver.url_for("").rstrip("/"))

    up = stack.run("up", check=False)

    assert up.returncode == 1
    assert "Could not download" in up.stderr
    assert "403" in up.stderr
    assert "Traceback" not in up.stderr
    assert wait_for(lambda: not processes_in(stack.folder), 10)


@pytest.mark.slow
def test_racing_commands_share_one_database_in_an_awkward_home(new_stack):
    stack = new_stack(ORI_HOME=f"my files/{'long' * 40}")
    script = "from django.db import connection as c; print(len(c.introspection.table_names()))"

    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: stack.run("shell", "--no-imports", "-c", script), range(3)))

    [table_count] = {json.loads(run.stdout) for run in runs}
    assert table_count > 10
    assert "".join(run.stderr for run in runs).count("Migrating") == 1
    assert stat.S_IMODE(stack.folder.stat().st_mode) == 0o700
    assert stack.rows("SHOW listen_addresses") == [{"listen_addresses": ""}]
    stack.run("down")
    assert wait_for(lambda: not processes_in(stack.folder), 10)


@pytest.mark.slow
def test_data_survives_a_crash_and_a_move(new_stack):
    stack = new_stack()
    stack.evaluate("User.objects.create(username='dana')")
    for name in ("postgres", "redis"):
        os.kill(stack.pid(name), signal.SIGKILL)

    assert stack.evaluate("result = User.objects.get().username") == "dana"

    stack.run("down")
    restored = new_stack()
    shutil.copytree(stack.home, restored.home)
    assert restored.evaluate("result = User.objects.get().username") == "dana"


@pytest.mark.slow
def test_the_operators_own_services_replace_the_embedded_ones(new_stack):
    other = new_stack()
    other.evaluate("User.objects.create(username='dana')")
    stack = new_stack(DATABASE_URL=other.database_url, REDIS_URL=settings.REDIS_URL)

    assert stack.evaluate("result = User.objects.get().username") == "dana"
    assert not processes_in(stack.folder)

    other.run("down")
    failed = stack.run("demo", check=False)
    assert failed.stderr.startswith("ori: Cannot reach PostgreSQL (check DATABASE_URL)")
