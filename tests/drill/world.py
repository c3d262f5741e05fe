"""One real `ori up` with stand-ins all around it, and the means to break it."""

import itertools
import os
import shutil
import signal
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import psycopg
from django.conf import settings
from psycopg.rows import dict_row
from redis import Redis

from calls.benchmarks.harness.people import fictional_number
from tests.drill.carrier import RepeatingCarrier, direct
from tests.drill.website import Website
from tests.stack import Stack, free_port
from tests.standins.chat import ChatServer
from tests.standins.google_calendar import GoogleCalendar
from tests.standins.twilio_rest import TwilioRest

SEED = int(os.environ.get("ORI_TEST_DRILL_SEED") or 1)
CAPACITY = 2
# Nothing waits this long unless it is broken, or the machine is very busy.
PATIENCE_S = 300


def until(condition, what, seconds=PATIENCE_S):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.2)
    return found


class EmptyStack(Stack):
    up = ("up", "--no-demo")


class World(ExitStack):
    def open(self):
        self.twilio = self.enter_context(TwilioRest())
        self.google = self.enter_context(GoogleCalendar())
        self.chat = self.enter_context(ChatServer())
        self.website = self.enter_context(Website())
        self.google.page_size = 250
        port = free_port()
        # Not "localhost", at which Ori asks for no delivery reports.
        self.url = f"http://127.0.0.1:{port}"
        self.stack = self.enter_context(
            EmptyStack(
                **self.twilio.environ,
                TWILIO_LOOKUP_URL=self.twilio.url,
                GOOGLE_CALENDAR_URL=f"{self.google.url}/calendar/v3",
                GOOGLE_TOKEN_URL=f"{self.google.url}/token",
                ORI_PORT=port,
                ORI_PUBLIC_URL=self.url,
                ORI_SECRET_KEY=settings.SECRET_KEY,  # So that the drill can queue a sweep.
                ORI_VOICE_CAPACITY=CAPACITY,
                ORI_ALLOW_PRIVATE_URLS=1,
                PYTHONPATH=settings.BASE_DIR,
            )
        )
        self.tenant, session, key = self.stack.evaluate(f"""
            from tests.drill.business import open_up
            result = open_up(
                {self.google.calendar_id!r}, {self.google.key_file!r},
                {self.chat.url!r}, {self.website.url + "/news"!r},
            )
        """)
        self.owner = self.enter_context(direct())
        self.owner.cookies.set("sessionid", session, domain="127.0.0.1")
        self.owner.headers["Authorization"] = f"Bearer {key}"
        self.carrier = RepeatingCarrier(self.url, self.twilio, SEED)
        self.redis = Redis.from_url(self.stack.redis_url, decode_responses=True)
        self.customers = []
        self.shown = set()  # Each (queue, id) that the console's first page has listed.
        self._numbers = itertools.count(SEED)
        return self

    def new_number(self):
        return fictional_number(next(self._numbers))

    def rows(self, query, *params):
        """One SQL statement, in which `ours` is the drill's business. It waits out a restart."""

        def run():
            with (
                suppress(psycopg.OperationalError),
                psycopg.connect(self.stack.database_url, row_factory=dict_row) as database,
            ):
                scoped = query.replace(" ours", f" tenant_id = {self.tenant}")
                cursor = database.execute(scoped, params or None)
                return [cursor.fetchall() if cursor.description else []]

        return until(run, "PostgreSQL")[0]

    def kill(self, name, how=signal.SIGKILL):
        """Returns once it is dead. `ori up` then starts another."""
        process = psutil.Process(self.stack.pid(name))
        process.send_signal(how)
        with suppress(psutil.NoSuchProcess):
            until(lambda: process.status() == psutil.STATUS_ZOMBIE, f"{name} to die")

    @contextmanager
    def frozen(self, name):
        process = psutil.Process(self.stack.pid(name))
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    @contextmanager
    def without(self, name):
        """Kill it, and keep `ori up` from noticing until the block ends."""
        with self.frozen("up"):
            self.kill(name)
            yield

    def wipe_redis(self):
        shutil.rmtree(self.stack.home / "redis" / "appendonlydir")
