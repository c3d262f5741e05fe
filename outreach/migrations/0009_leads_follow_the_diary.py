from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def follow_the_diary(apps: Any, schema_editor: Any) -> None:
    """A lead kept the time of a booking that had since been moved or cancelled."""
    leads = apps.get_model("outreach", "Lead")._base_manager
    booked = apps.get_model("tenants", "Appointment")._base_manager.filter(status="booked")
    dated = leads.filter(thread__is_test=False).exclude(booked_for=None)
    for lead in dated.select_related("thread").iterator():
        made = Q(caller_number=lead.thread.address) | Q(key__startswith=f"thread:{lead.thread_id}:")
        theirs = booked.filter(made, tenant=lead.tenant_id, starts_at__gt=lead.created_at)
        starts = theirs.order_by("starts_at").values_list("starts_at", flat=True)
        booked_for = starts.filter(starts_at__gt=timezone.now()).first() or starts.last()
        leads.filter(pk=lead.pk).update(booked_for=booked_for)


class Migration(migrations.Migration):
    dependencies = [("outreach", "0008_attachments")]

    operations = [migrations.RunPython(follow_the_diary, migrations.RunPython.noop)]
