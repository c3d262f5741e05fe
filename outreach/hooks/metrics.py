from collections.abc import Iterator

from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import Metric

from ori.ops.metrics import RECENT, gauges
from outreach.models import Message
from tenants.scope import across_tenants


def collect() -> Iterator[Metric]:
    with across_tenants():
        recent = Message.objects.filter(created_at__gt=timezone.now() - RECENT, is_test=False)
        counts = list(recent.order_by().values_list("status").annotate(Count("pk")))
    yield gauges("recent_texts", "Texts in either direction.", "status", counts)
