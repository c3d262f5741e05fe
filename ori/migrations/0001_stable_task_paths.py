"""Queued tasks that name the module holding their code come to name their app's `tasks.py`."""

from contextlib import suppress

from django.core.signing import BadSignature
from django.db import migrations
from django.db.migrations.state import StateApps
from django_q.signing import SignedPackage

PATHS = {
    "calls.evaluation.background.compare_models": "calls.tasks.compare_models",
    "calls.evaluation.background.play_test_run": "calls.tasks.play_test_run",
    "knowledge.website.readings.read": "knowledge.tasks.read_website",
    "outreach.campaigns.pitches.drafting_task": "outreach.tasks.drafting_task",
    "outreach.campaigns.prospecting.search_task": "outreach.tasks.search_task",
    "tenants.address_list.uploads.read_upload": "tenants.tasks.read_upload",
}


def rename(apps: StateApps, editor: object) -> None:
    for queued in apps.get_model("django_q", "OrmQ").objects.all():
        with suppress(BadSignature):  # Signed under another key, so no worker would run it.
            task = SignedPackage.loads(queued.payload)
            if task["func"] in PATHS:
                queued.payload = SignedPackage.dumps(task | {"func": PATHS[task["func"]]})
                queued.save(update_fields=["payload"])


class Migration(migrations.Migration):
    dependencies = [("django_q", "0018_task_success_index")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
