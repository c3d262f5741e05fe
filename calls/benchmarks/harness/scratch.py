"""An Ori for benchmarks, which shares nothing with the operator's but the downloaded models."""

import json
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.rows import DictRow, dict_row

from calls.benchmarks.harness.account import LoopbackAccount
from calls.benchmarks.harness.carrier import Carrier
from calls.benchmarks.harness.stack import Stack
from ori.config import home

# Whatever could lead to real data, or to a real service.
_DROPPED = ("ORI_", "DATABASE_", "REDIS_", "TWILIO_", "EXOTEL_", "EMAIL_", "GOOGLE_", "AWS_")
_KEPT = {"ORI_WHISPER_MODEL", "ORI_CONDA_CHANNEL"}


class EmptyStack(Stack):
    up = ("up", "--no-demo")


@dataclass(frozen=True)
class Scratch:
    stack: Stack
    carrier: Carrier
    database: psycopg.Connection[DictRow]

    def rows(self, query: str, *params: object) -> list[DictRow]:
        return self.database.execute(query, params).fetchall()

    def command(self, function: str, *arguments: object) -> list[str]:
        """The arguments of an `ori` command that calls a function, and prints what it returns."""
        module = function.rpartition(".")[0]
        script = f"import json, {module}; print(json.dumps({function}(*{arguments!r})))"
        return ["shell", "--no-imports", "--command", script]

    def call(self, function: str, *arguments: object) -> Any:
        """Run a function, given by its dotted path, with this Ori's settings and database."""
        return json.loads(self.stack.run(*self.command(function, *arguments)).stdout)


def harmless(environment: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in environment.items()
        if name in _KEPT or not name.startswith(_DROPPED)
    }


@contextmanager
def scratch_ori(*, capacity: int, **env: object) -> Iterator[Scratch]:
    # A benchmark that is told to stop must still stop what it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    progress("Starting a scratch Ori")
    env |= {"ORI_CACHE": home.cache_dir(), "ORI_VOICE_CAPACITY": capacity}
    with (
        LoopbackAccount() as account,
        EmptyStack(harmless(os.environ), **account.environ, **env) as stack,
        psycopg.connect(stack.database_url, autocommit=True, row_factory=dict_row) as database,
    ):
        scratch = Scratch(stack, Carrier(stack.url, account), database)
        scratch.call("calls.benchmarks.harness.business.open_up", capacity)
        quiet_until = len(stack.output)
        yield scratch
        print(stack.output[quiet_until:], end="", file=sys.stderr)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
