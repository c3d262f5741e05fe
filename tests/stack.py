"""The real `ori up`, in a home and on a port of its own, for end-to-end tests.

    def test_it(start_stack):
        stack = start_stack(TWILIO_API_URL=twilio.url)
        requests.get(f"{stack.url}/healthz")
        stack.eventually("SELECT * FROM calls_call WHERE ended_at IS NOT NULL")

For one stack shared by a module, write `with Stack(**env) as stack: yield stack` in a fixture.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

import psycopg
import pytest
from psycopg.rows import dict_row

from ori.embedded.daemon import wait_for

ORI = str(Path(sys.executable).with_name("ori"))
# The first start on a machine downloads the speech models.
START_PATIENCE_S = 900


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def processes_in(folder):
    """The command of each live process that works in this folder, as all of a stack's do."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
    return found


class Stack:
    def __init__(self, **env):
        self.folder = Path(tempfile.mkdtemp(prefix="ori-stack-"))
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "ori.settings",
            "ORI_HOME": self.folder / "home",
            "ORI_PORT": free_port(),
            **env,
        }
        self.env = {name: str(value) for name, value in self.env.items()}
        self.home = self.folder / self.env["ORI_HOME"]
        self.port = int(self.env["ORI_PORT"])
        self.url = f"http://localhost:{self.port}"
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()

    def launch(self):
        """Run `ori up` as a terminal would, in a process group of its own, and do not wait."""
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [ORI, "up"],
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def start(self):
        """Return once `ori up` prints its login, which it does when /healthz is 200."""
        self.launch()
        self.await_output("Password:")
        self.username = re.search(r"Username: +(.+)", self.output)[1]
        self.password = re.search(r"Password: +(.+)", self.output)[1]
        return self

    def await_output(self, text, seconds=START_PATIENCE_S):
        wait_for(lambda: text in self.output or self.process.poll() is not None, seconds)
        assert text in self.output, self.output

    def close(self):
        if self.process:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(60)
            print(self.output)  # pytest shows this when a test has failed.
        if (self.home / "run").exists():
            self.run("down", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def output(self):
        """All that `ori up` and its processes have printed."""
        return (self.folder / "output").read_text(errors="replace")

    def pid(self, name):
        """The pid of web, voice, text, qcluster, postgres or redis."""
        return int((self.home / "run" / f"{name}.pid").read_text() or 0)

    def run(self, *arguments, input=None, check=True):
        """Run an `ori` command against this stack."""
        return self._run([ORI, *arguments], input=input, check=check)

    def evaluate(self, code):
        """Run Python in this stack, across tenants and with every model imported.

        Returns whatever the code assigns to `result`, through JSON.
        """
        script = (
            "import json\n"
            "from django.apps import apps\n"
            "from tenants.scope import across_tenants\n"
            "names = {model.__name__: model for model in apps.get_models()}\n"
            f"with across_tenants(): exec({textwrap.dedent(code)!r}, names)\n"
            "print(json.dumps(names.get('result'), default=str))"
        )
        return json.loads(self.run("shell", "--no-imports", "-c", script).stdout.splitlines()[-1])

    def rows(self, query, *params):
        """Run one SQL statement, and return its rows as dicts."""
        with psycopg.connect(self.database_url, row_factory=dict_row) as connection:
            cursor = connection.execute(query, params or None)
            return cursor.fetchall() if cursor.description else []

    def eventually(self, query, *params, count=1, seconds=60):
        """The query's rows, once it has at least `count`."""
        wait_for(lambda: len(self.rows(query, *params)) >= count, seconds)
        rows = self.rows(query, *params)
        assert len(rows) >= count, f"{query} gave only {rows}"
        return rows

    @cached_property
    def database_url(self):
        return self._address("database_url")

    @cached_property
    def redis_url(self):
        return self._address("redis_url")

    def _address(self, name):
        script = f"from ori import home; print(home.{name}())"
        return self._run([sys.executable, "-c", script]).stdout.strip()

    def _run(self, command, *, input=None, check=True):
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, input=input, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done


@pytest.fixture
def new_stack():
    """Make stacks that have started nothing yet. Whatever they start is stopped after the test."""
    with ExitStack() as cleanup:

        def make(**env):
            stack = Stack(**env)
            cleanup.callback(stack.close)
            return stack

        yield make


@pytest.fixture
def start_stack(new_stack):
    return lambda **env: new_stack(**env).start()
