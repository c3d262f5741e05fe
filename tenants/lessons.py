"""What a business has taught the learned reader."""

from django.utils import timezone

from ori.dialogue.readers import classifier
from tenants.access import Visitor
from tenants.audit import name_of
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
