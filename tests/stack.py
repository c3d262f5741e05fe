"""The real `ori up`, in a home and on a port of its own, for end-to-end tests.

    def test_it(start_stack):
        stack = start_stack(TWILIO_API_URL=twilio.url)
        requests.get(f"{stack.url}/healthz")
        stack.eventually("SELECT * FROM calls_call WHERE ended_at IS NOT NULL")

For one stack shared by a module, write `with Stack(**env) as stack: yield stack` in a fixture.
"""

import json
import re
import sys
import textwrap
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from psycopg.rows import dict_row

from calls.benchmarks.harness import stack
from calls.benchmarks.harness.stack import START_PATIENCE_S  # noqa: F401
from ori.ops.embedded.daemon import wait_for
from ori.ops.embedded.port import free_port  # noqa: F401

ORI = str(Path(sys.executable).with_name("ori"))


def processes_in(folder):
    """The command of each live process that works in this folder, as all of a stack's do."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
    return found


class Stack(stack.Stack):
    ori = [ORI]

    def start(self):
        super().start()
        self.username = re.search(r"Username: +(.+)", self.output)[1]
        self.password = re.search(r"Password: +(.+)", self.output)[1]
        return self

    def stop(self):
        super().stop()
        if self.process:
            print(self.output)  # pytest shows this when a test has failed.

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
