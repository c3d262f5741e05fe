"""A business's own lessons for the learned reader, and danger read with them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from ori.dialogue.meanings import Hazard
from ori.dialogue.readers import classifier
from ori.dialogue.readers.urgency import hear_concern, plain_hazard
from tenants.accounts.access import Visitor
from tenants.accounts.audit import name_of
from tenants.models import Lesson, Tenant, TenantOwned
from tenants.scope import tenant_scope

# Every sentence is compared with each of them.
MOST = 300


def lessons_of(tenant: Tenant) -> tuple[classifier.Lesson, ...]:
    """The newest first. A sandbox reads as the business that it is a copy of."""
    with tenant_scope(tenant.copy_of_id or tenant.pk):
        rows = Lesson.objects.values_list("topic", "text", "label")[:MOST]
        return tuple(
            classifier.Lesson(classifier.Topic(topic), text, label) for topic, text, label in rows
        )


def teach(said: TenantOwned, lesson: classifier.Lesson, *, by: Visitor) -> Lesson:
    """Correct the reading of a turn or a text, in place of any lesson for the same words."""
    taught = {"label": lesson.label, "taught_by": str(by), "taught_at": timezone.now()}
    row, _ = Lesson.objects.update_or_create(
        taught | {"source": name_of(type(said), said.pk)},
        tenant_id=said.tenant_id,
        topic=lesson.topic,
        text=lesson.text,
    )
    return row


class Alarm(NamedTuple):
    hazard: Hazard
    said: str


def alarm_in(tenant: Tenant, text: str, state: Mapping[str, Any] | None) -> Alarm | None:
    """`state` is the dialogue's, as stored. Nothing can be asked now, so a doubt counts."""
    if state and state.get("suspected"):
        return Alarm(Hazard(state["suspected"]), f"{state['unplaced']} ... {text}")
    hazard = _hazard_in(tenant, text.replace("’", "'"))
    return Alarm(hazard, text) if hazard else None


def _hazard_in(tenant: Tenant, text: str) -> Hazard | None:
    with suppress(Exception), transaction.atomic():
        return hear_concern(text, lessons_of(tenant)).hazard
    with suppress(Exception):
        return hear_concern(text).hazard
    return plain_hazard(text)
