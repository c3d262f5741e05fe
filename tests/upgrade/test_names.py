"""What is stored under a name must still be found when its code has moved."""

import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.tasks import async_task

from ori.celery import app

# Add to these. A name may go only with a migration for the tasks that wait under it.
CELERY = {
    "calls.tasks.dial_transporters",
    "calls.tasks.end_hung_up_call",
    "calls.tasks.fetch_hindi_speech",
    "calls.tasks.fetch_missed",
    "calls.tasks.fetch_voicemail",
    "calls.tasks.hear_taped_answer",
    "calls.tasks.run_call",
    "outreach.answering.answer_thread",
    "outreach.emails.send_email",
    "outreach.tasks.fetch_attachment",
    "outreach.sending.send_message",
    "tenants.events.deliver_events",
    "tenants.webhooks.delivery.deliver_webhook",
}
DJANGO_Q = {
    "calls.tasks.compare_models",
    "calls.tasks.play_test_run",
    "knowledge.tasks.embed",
    "knowledge.tasks.read_website",
    "knowledge.tasks.sync_source",
    "outreach.tasks.drafting_task",
    "outreach.tasks.search_task",
    "referee.tasks.check_paper",
    "referee.tasks.read_uploads",
    "tenants.tasks.read_upload",
}


def test_every_task_that_may_be_waiting_is_found():
    app.loader.import_default_modules()

    assert CELERY - app.tasks.keys() == set()
    assert all(callable(import_string(path)) for path in DJANGO_Q)


def test_no_task_is_named_after_a_module_that_may_move():
    by_module = re.compile(r"@shared_task(?!\([^)]*name=)|async_task\W[^\n]*__name__")
    sources = (
        path for name in settings.ORI_APPS for path in Path(settings.BASE_DIR, name).rglob("*.py")
    )

    assert [p for p in sources if p.name != "tasks.py" and by_module.search(p.read_text())] == []


@pytest.mark.django_db
def test_tasks_queued_under_a_modules_path_are_renamed():
    migration = import_module("ori.migrations.0001_stable_task_paths")
    for path in migration.PATHS:
        async_task(path, 1, "two", timeout=3)
    OrmQ.objects.create(key="ori", payload="signed:under:another key")

    migration.rename(apps, None)

    *renamed, unreadable = (each.task for each in OrmQ.objects.order_by("pk"))
    assert {task["func"] for task in renamed} <= DJANGO_Q and "func" not in unreadable
    assert [(task["args"], task["timeout"]) for task in renamed] == [((1, "two"), 3)] * 6


def test_a_cached_value_whose_class_has_moved_is_a_miss(monkeypatch):
    module = ModuleType("old_place")
    module.Kept = type("Kept", (), {"__module__": module.__name__})
    with monkeypatch.context() as before:
        before.setitem(sys.modules, module.__name__, module)
        cache.set("kept", module.Kept())
        assert cache.get("kept")

    assert cache.get("kept") is None
