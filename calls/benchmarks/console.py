"""Queries and time for the console's busiest pages, with few calls stored and with many.

The rows are made up, in a transaction that is rolled back.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from statistics import median
from time import perf_counter, process_time
from typing import Any
from uuid import uuid4

import psutil
from django.conf import settings
from django.db import connection, models, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from calls.models import Call, Turn
from outreach.hooks.demo_history import simulated_customer, simulated_text
from tenants.models import Membership, Tenant, User
from tenants.scope import across_tenants

NEEDS_DATABASE = True

FEW, REPEATS = 100, 5
NUMBER = "+12895550100"
# A thousand calls a day, counting back from now. `n` numbers the copies.
AT = "now() - n * interval '86.4 seconds'"
CALL_ID = "md5('console' || n)::uuid"
CALLER = "'+1289' || (5550100 + n %% 5000)"
OUTCOME = "(ARRAY['booked', 'booked', 'booked', 'message', 'abandoned'])[1 + n %% 5]"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--calls", type=int, default=100_000, help="each with a turn and a text")


def run(options: Namespace) -> Iterator[dict[str, object]]:
    with across_tenants(), transaction.atomic():
        name, now = f"benchmark-{uuid4().hex}", timezone.now()
        tenant = Tenant.objects.create(name="Benchmark", slug=name)
        owner = User.objects.create_user(name)
        Membership.objects.create(tenant=tenant, user=owner, role=Membership.Role.OWNER)
        client = Client(HTTP_HOST=settings.ALLOWED_HOSTS[0])
        client.force_login(owner)
        contact = simulated_customer(tenant, NUMBER, at=now, name="Dana Whitfield")
        pages = {
            "first page": "/admin/",
            "calls": "/admin/calls/call/",
            "calls, messages only": "/admin/calls/call/?show=messages",
            "send log": "/admin/outreach/message/",
            "week": "/admin/week/",
            "timeline": f"/admin/tenants/contact/{contact.pk}/timeline/",
            "search, no match": "/admin/search/?q=zebra",
        }
        connection.cursor().execute("SET LOCAL max_parallel_workers_per_gather = 0")
        _fill(tenant, 1, FEW)
        few = {page: _measure(client, url) for page, url in pages.items()}
        _fill(tenant, FEW + 1, options.calls)
        many = {page: _measure(client, url) for page, url in pages.items()}
        transaction.set_rollback(True)
    for page in pages:
        yield {
            "page": page,
            "calls": [FEW, options.calls],
            "queries": [few[page][0], many[page][0]],
            "median_ms": [round(few[page][1]), round(many[page][1])],
            "cpu_ms": [round(few[page][2]), round(many[page][2])],
        }


def _measure(client: Client, url: str) -> tuple[int, float, float]:
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url, secure=True).status_code == 200, url
    count, taken, cpu_before = len(queries), [], _cpu_s()
    for _ in range(REPEATS):
        started = perf_counter()
        client.get(url, secure=True)
        taken.append((perf_counter() - started) * 1000)
    return count, median(taken), (_cpu_s() - cpu_before) * 1000 / REPEATS


def _cpu_s() -> float:
    """This process and, if it is the embedded one, its PostgreSQL. A busy machine moves it less."""
    if os.environ.get("DATABASE_URL"):
        return process_time()
    backend = psutil.Process(connection.connection.info.backend_pid).cpu_times()
    return process_time() + backend.user + backend.system


def _fill(tenant: Tenant, first: int, last: int) -> None:
    now, span = timezone.now(), (first, last)
    result = {"name": "Dana Whitfield", "job": "The sink leaks", "address": "42 Maple Avenue"}
    call = Call.objects.create(
        tenant=tenant, channel=Call.Channel.PHONE, result=result, ended_at=now, cost="0.03"
    )
    turn = Turn.objects.create(tenant=tenant, call=call, at=now, event={}, stage_ms={"dialogue": 1})
    text = simulated_text(tenant, at=now, to=NUMBER, recipient="caller", body="You're booked.")
    _copy(
        call,
        span,
        id=CALL_ID,
        started_at=AT,
        ended_at=AT,
        caller_number=CALLER,
        disposition=OUTCOME,
    )
    _copy(turn, span, call_id=CALL_ID, at=AT)
    _copy(text, span, key="n::text", reference="gen_random_uuid()", created_at=AT, to=CALLER)


def _copy(row: models.Model, span: tuple[int, int], **varying: str) -> None:
    """In SQL, since making a hundred thousand instances would take longer than the benchmark."""
    table = row._meta.db_table
    names = [str(field.column) for field in row._meta.fields if not field.primary_key]
    columns = {name: f'"{name}"' for name in names} | varying
    listed = ", ".join(f'"{name}"' for name in columns)
    arguments: list[Any] = [*span, row.pk]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({listed}) SELECT {', '.join(columns.values())} "
            f"FROM {table}, generate_series(%s::int, %s::int) AS n WHERE id = %s",
            arguments,
        )
        cursor.execute(f"ANALYZE {table}")
