"""What a business has taught the learned reader."""

from ori.dialogue.readers import classifier
from tenants.models import Lesson, Tenant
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
