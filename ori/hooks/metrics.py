"""Metrics of the deployment as a whole."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Min
from django.utils import timezone
from django_q.models import OrmQ, Schedule
from prometheus_client.core import Metric
from redis import Redis

from ori.ops import health
from ori.ops.metrics import (
    gauge,
    gauges,
)


def collect() -> Iterator[Metric]:
    yield gauges("check", "1 if a health check passes.", "name", health.run_checks().items())
    now = timezone.now()
    due = Schedule.objects.aggregate(first=Min("next_run"))["first"] or now
    late_s = max(0, (now - due).total_seconds())
    yield gauge("schedule_late_seconds", "How overdue the most overdue sweep is.", late_s)
    with Redis.from_url(settings.REDIS_URL, socket_timeout=3) as redis:
        waiting = {"text": redis.llen("text"), "schedule": OrmQ.objects.count()}
    yield gauges("queued_tasks", "Tasks waiting for a role.", "role", waiting.items())
