"""A home and a backup made by the first release, opened by today's code."""

import json
import re
import subprocess
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.conf import settings
from werkzeug import Response

from calls.benchmarks.harness import stack as rig
from ori.ops.embedded.daemon import wait_for
from tests.stack import Stack
from tests.standins.loopback import Loopback
from tests.standins.twilio_lookup import TwilioLookup
from tests.standins.twilio_rest import TwilioRest

pytestmark = pytest.mark.slow

RELEASE = "d0a4362"
VOICEMAIL = "RE" + "7" * 32
PATIENCE_S = 600

# Columns that a migration rewrites, and the rows in which it may.
MIGRATED = {
    "calls_call": ({"disposition"}, lambda row: row["voicemail_sid"] or row["voicemail"]),
    "django_q_ormq": ({"payload"}, lambda row: row["key"] == "ori"),
    "outreach_thread": ({"state"}, lambda row: row["state"]),
}
# And those that a restore settles, so that nothing is sent twice.
SETTLED = {
    "calls_call": (
        {"ended_at", "disposition", "cost", "result"},
        lambda row: not row["ended_at"] or row["voicemail_sid"],
    ),
    "calls_emergency": ({"next_ring_at"}, lambda row: row["next_ring_at"]),
    "calls_negotiation": ({"in_round", "next_call_at", "note"}, lambda row: row["in_round"]),
    "outreach_email": ({"status", "reason"}, lambda row: row["status"] == "queued"),
    "outreach_lead": ({"sheet"}, lambda row: row["sheet"] == "pending"),
    "outreach_message": (
        {"status", "reason", "claimed_at"},
        lambda row: row["status"] in ("queued", "waiting"),
    ),
    "outreach_thread": ({"state", "attention"}, lambda row: row["state"] or not row["attention"]),
    "tenants_appointment": ({"reminded_at"}, lambda row: not row["reminded_at"]),
    "tenants_dailyspend": ({"total"}, bool),  # The open call is priced as it is ended.
    "tenants_event": ({"delivered_at", "last_error"}, lambda row: not row["delivered_at"]),
    "tenants_webhookdelivery": (
        {"status", "outcome", "due_at"},
        lambda row: row["status"] == "waiting",
    ),
}
# Either release runs this.
OPEN_EVERYTHING = """
from hashlib import sha256
from django.apps import apps
from django.db.models import FileField
from knowledge.models.privacy import across_owners
result = {}
with across_owners():
    for model in apps.get_models():
        for field in model._meta.fields:
            if isinstance(field, FileField) or type(field).__name__ == "EncryptedTextField":
                for row in model._base_manager.all():
                    if value := getattr(row, field.name):
                        opened = value if type(value) is str else sha256(value.read()).hexdigest()
                        result[f"{field} {row.pk}"] = opened
"""
DONE_BY_THE_TEXT_WORKER = [
    "outreach_message WHERE key = 'waiting' AND status = 'sent'",
    "outreach_message WHERE \"to\" = '+14165550172' AND kind = 'reply'",
    "outreach_email WHERE subject = 'Queued' AND attempts > 0",
    "tenants_event WHERE kind = 'queued' AND delivered_at IS NOT NULL",
    "tenants_webhookdelivery WHERE topic = 'test' AND status = 'delivered'",
    f"calls_call WHERE voicemail_sid = '{VOICEMAIL}' AND voicemail <> ''",
    "calls_call WHERE caller_number = '+14165550174' AND ended_at IS NOT NULL",
]
DONE_BY_THE_SCHEDULE_WORKER = [
    "knowledge_source WHERE location = 'warranty.md' AND status = 'done'",
    "outreach_pitch WHERE stage = 'ready'",
    "outreach_placesearch WHERE finished_at IS NOT NULL",
    "calls_comparison WHERE finished_at IS NOT NULL",
    "referee_paper WHERE stage = 'done'",
]


class Receiver(Loopback):
    def _serve(self, request):
        return Response()


class Checkout(Stack):
    """It runs whichever code PYTHONPATH names."""

    ori = rig.Stack.ori


@dataclass
class Released:
    stack: Stack
    rows: dict
    opened: dict
    credentials: dict


@pytest.fixture(scope="module")
def services():
    with TwilioRest() as twilio, TwilioLookup() as lookup, Receiver() as receiver:
        twilio.recordings[VOICEMAIL] = b"RIFF a voicemail"
        yield twilio.environ | {
            "TWILIO_LOOKUP_URL": lookup.url,
            "RECEIVER_URL": receiver.url,
            "VOICEMAIL": VOICEMAIL,
            "ORI_ALLOW_PRIVATE_URLS": 1,
            "EMAIL_HOST": "127.0.0.1",
            "EMAIL_PORT": settings.GOOGLE_PLACES_URL.rpartition(":")[2],  # Nothing listens there.
            "PYTHONPATH": settings.BASE_DIR,
        }


@pytest.fixture(scope="module")
def released(services, tmp_path_factory):
    code = tmp_path_factory.mktemp(RELEASE)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=settings.BASE_DIR)
    subprocess.run(["tar", "--extract"], input=archive, cwd=code, check=True)
    with closing(Checkout(**services | {"PYTHONPATH": code})) as stack:
        assert stack.evaluate("import ori; result = ori.__file__").startswith(str(code))
        stack.run("demo")
        credentials = stack.evaluate(Path(__file__).with_name("released_life.py.txt").read_text())
        stack.run("backup", "released.zip")
        made = Released(stack, every_row(stack), stack.evaluate(OPEN_EVERYTHING), credentials)
        stack.run("down")
        stack.env["PYTHONPATH"] = str(settings.BASE_DIR)
        yield made


def every_row(stack):
    """By table, and then by primary key."""
    keys = stack.rows(
        "SELECT table_name, column_name FROM information_schema.table_constraints "
        "NATURAL JOIN information_schema.key_column_usage "
        "WHERE constraint_type = 'PRIMARY KEY' AND table_schema = current_schema()"
    )
    query = "SELECT {column_name} AS key, to_jsonb(t) AS row FROM {table_name} t"
    return {
        each["table_name"]: {str(r["key"]): r["row"] for r in stack.rows(query.format(**each))}
        for each in keys
    }


def unaccounted(before, after, allowed):
    """Each column in which a value has gone, or changed with nothing to account for it."""
    found = set()
    for table, rows in before.items():
        columns, may_change = allowed.get(table, (set(), bool))
        for key, row in rows.items():
            now, excused = after[table].get(key, {}), columns if may_change(row) else set()
            found |= {f"{table}.{n}" for n in row.keys() - excused if now.get(n, ...) != row[n]}
    return found


def assert_whole(released, stack, allowed):
    assert unaccounted(released.rows, every_row(stack), allowed) == set()
    assert stack.evaluate(OPEN_EVERYTHING) == released.opened
    look = "from tests.upgrade import looking; result = looking."
    faults = stack.evaluate(f"{look}faults(**{released.credentials})")
    assert not faults, "\n".join(faults)
    details = stack.evaluate(f"{look}carry_on('+14165550171', '42 Juniper Avenue, Toronto')")
    assert all(words in str(details) for words in ("kitchen sink", "Dana Okafor", "Juniper")), (
        details
    )
    # Its made-up values are no work for a worker.
    stack.evaluate("Tenant.objects.get(slug='every-row').delete()")


@contextmanager
def running(stack, role):
    """Returns once it has stopped, having printed no error."""
    with ExitStack() as cleanup:
        log = cleanup.enter_context((stack.folder / role).open("w+"))
        worker = cleanup.enter_context(
            subprocess.Popen([*stack.ori, "run", role], env=stack.env, cwd=stack.folder, stderr=log)
        )
        cleanup.callback(lambda: print((stack.folder / role).read_text()))
        cleanup.callback(worker.terminate)
        yield
    assert not re.search("ERROR|CRITICAL", (stack.folder / role).read_text())


def assert_slow_work_is_done(released, stack):
    """A task that fails stays in the queue."""
    queued = [row["id"] for row in released.rows["django_q_ormq"].values()]
    left = "SELECT FROM django_q_ormq WHERE id = ANY(%s)"
    failed = "SELECT func, result FROM django_q_task WHERE NOT success"
    with running(stack, "schedule"):
        wait_for(lambda: stack.rows(failed) or not stack.rows(left, queued), PATIENCE_S)
        assert stack.rows(failed) == [] and stack.rows(left, queued) == []
        for rows in DONE_BY_THE_SCHEDULE_WORKER:
            stack.eventually(f"SELECT 1 FROM {rows}", seconds=PATIENCE_S)


def test_it_holds_every_kind_of_record_and_none_names_a_module(released):
    ours = {t: rows for t, rows in released.rows.items() if t.startswith(tuple(settings.ORI_APPS))}
    empty = {table for table, rows in ours.items() if not rows}
    path = re.compile(rf"\b(?:{'|'.join(settings.ORI_APPS)})(?:\.[a-z_]+){{2,}}")

    assert empty == {"tenants_user_groups", "tenants_user_user_permissions"}
    assert path.findall(json.dumps(ours)) == []


def test_its_home_is_backed_up_and_opens_whole_and_its_queued_work_is_done(released):
    stack = released.stack
    assert f"Backing up to {stack.home}/backups/" in stack.run("migrate").stderr

    assert_whole(released, stack, MIGRATED)

    # Before any sweep, which would queue afresh what had been lost.
    with running(stack, "text"):
        for rows in DONE_BY_THE_TEXT_WORKER:
            stack.eventually(f"SELECT 1 FROM {rows}", seconds=120)
    assert_slow_work_is_done(released, stack)


def test_its_backup_opens_whole_on_another_machine_and_its_slow_work_is_done(released, services):
    with closing(Checkout(**services)) as stack:
        assert "on hold" in stack.run("restore", released.stack.folder / "released.zip").stderr

        assert_whole(released, stack, MIGRATED | SETTLED)
        assert_slow_work_is_done(released, stack)
        assert stack.rows("SELECT status FROM outreach_message WHERE key = 'waiting'") == [
            {"status": "uncertain"}
        ]
