"""Makes a request, notes all that came of it, and undoes it."""

import re
import socket
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from io import BytesIO
from unittest.mock import patch

import lxml.html
import openpyxl
from celery.app.task import Task
from django.core.cache import cache as redis
from django.db import connection, transaction
from django.test import Client

from tenants.models import Tenant, User
from tests.isolation.routes import Visit
from tests.isolation.rows import MODELS

WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')


@dataclass
class Outcome:
    visit: Visit
    response: object = None
    body: bytes = b""
    queries: list = field(default_factory=list)
    written: set = field(default_factory=set)
    sent: list = field(default_factory=list)
    # Tables in which the watched business's rows changed, or others came to point at them.
    touched: set = field(default_factory=set)

    @property
    def status(self):
        return self.response.status_code

    @property
    def kind(self):
        return self.response.get("Content-Type", "")

    @cached_property
    def page(self):
        return lxml.html.fromstring(self.body) if "html" in self.kind and self.body else None

    @cached_property
    def cells(self):
        book = openpyxl.load_workbook(BytesIO(self.body))
        return [cell for sheet in book for row in sheet.iter_rows() for cell in row]

    @cached_property
    def text(self):
        """The headers and the body, and any message left for the next page."""
        is_workbook = "spreadsheetml" in self.kind
        body = [c.value for c in self.cells] if is_workbook else self.body.decode(errors="replace")
        notes = getattr(self.response.wsgi_request, "_messages", None)
        return f"{self.response.headers} {body} {notes and notes._queued_messages}"


def client_of(user, **options):
    client = Client(raise_request_exception=False, **options)
    if user:
        client.force_login(user)
    return client


def make(visit, client, watching=None):
    outcome, cookies = Outcome(visit), client.cookies.copy()

    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        outcome.queries.append(str(sql))
        if (write := WRITE.match(str(sql))) and context["cursor"].rowcount:
            outcome.written |= {write[1]} - {"django_session"}
        return result

    with transaction.atomic():
        waiting = len(connection.run_on_commit)
        with _offline(outcome.sent), connection.execute_wrapper(note):
            send = client.post if visit.method == "POST" else client.get
            response = outcome.response = send(visit.url, visit.data)
            response.context = response.templates = None  # Large, and outcomes are kept.
            if not response.streaming:
                outcome.body = response.content
            elif visit.method == "GET":
                outcome.body = b"".join(response.streaming_content)
        outcome.sent += [repr(work) for _, work, _ in connection.run_on_commit[waiting:]]
        after = outcome.written and watching and not connection.needs_rollback and rows_of(watching)
        transaction.set_rollback(True)
    if after:
        outcome.touched = {table for table, _ in after ^ rows_of(watching)}
    # Even signing out is undone.
    client.cookies = type(client.cookies)({name: each.value for name, each in cookies.items()})
    if visit.method == "POST":
        redis.clear()
    return outcome


@contextmanager
def _offline(sent):
    """No task is queued and no host is looked up, but each attempt is noted."""

    def look_up(host, *args, **kwargs):
        sent.append(f"a request to {host}")
        raise socket.gaierror

    with (
        patch.object(socket, "getaddrinfo", look_up),
        patch.object(Task, "apply_async", lambda task, *args, **kwargs: sent.append(task.name)),
    ):
        yield


def rows_of(business):
    with connection.cursor() as cursor:
        cursor.execute(_rows_sql(), {"id": business.tenant.pk, "marked": f"%{business.marker}%"})
        return set(cursor.fetchall())


@cache
def _rows_sql():
    """Rows that are the business's, hold its marker or point at one of its rows."""
    users = "SELECT user_id FROM tenants_membership WHERE tenant_id = %(id)s"
    selects = [f"SELECT 'users', t::text FROM {User._meta.db_table} t WHERE id IN ({users})"]
    throughs = [f.remote_field.through for m in MODELS for f in m._meta.many_to_many]
    for model in [*MODELS, *throughs]:
        tests = ["t::text LIKE %(marked)s", *(["id = %(id)s"] if model is Tenant else [])]
        for link in model._meta.fields:
            if (parent := link.related_model) in MODELS:
                theirs = f"FROM {parent._meta.db_table} p WHERE p.{parent.tenant_column} = %(id)s"
                tests.append(f"{link.column} IN (SELECT p.id {theirs})")
        table = model._meta.db_table
        selects.append(f"SELECT '{table}', t::text FROM {table} t WHERE {' OR '.join(tests)}")
    return " UNION ALL ".join(selects)
