from collections.abc import Iterator

from prometheus_client.core import Metric

from ori.ops.metrics import gauge
from tenants.models import Event
from tenants.scope import across_tenants


def collect() -> Iterator[Metric]:
    with across_tenants():
        waiting = Event.objects.filter(delivered_at=None).count()
    yield gauge("undelivered_events", "Events in the outbox, such as a booking's texts.", waiting)
