from collections.abc import Iterator

import numpy as np
from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import Metric

from calls.models import Call, Emergency, Turn
from calls.voice import slots
from ori.ops.metrics import RECENT, gauge, gauges
from tenants.scope import across_tenants

QUANTILES = (0.5, 0.95)


def collect() -> Iterator[Metric]:
    with across_tenants():
        recent = Call.objects.filter(started_at__gt=timezone.now() - RECENT).order_by()
        recent = recent.filter(is_test=False).exclude(channel=Call.Channel.SIMULATED)
        ended = list(recent.exclude(ended_at=None).values_list("disposition").annotate(Count("pk")))
        troubled = list(recent.exclude(trouble="").values_list("trouble").annotate(Count("pk")))
        timed = Turn.objects.filter(call__in=recent).exclude(latency_ms=None)
        seconds = [(each or 0) / 1000 for each in timed.values_list("latency_ms", flat=True)]
        live = Call.objects.filter(ended_at=None, is_test=False).count()
        open_emergencies = Emergency.objects.filter(acknowledged_at=None)
        unheeded = open_emergencies.exclude(call__channel=Call.Channel.SIMULATED).count()
    yield gauge("live_calls", "Calls that have not ended.", live)
    yield gauge("unacknowledged_emergencies", "Emergencies that nobody has taken.", unheeded)
    yield gauges("recent_calls", "Calls that have ended.", "disposition", ended)
    yield gauges("recent_failed_calls", "Calls that Ori could not take.", "trouble", troubled)
    pauses = [(str(q), float(np.quantile(seconds, q))) for q in QUANTILES if seconds]
    yield gauges("recent_pause_seconds", "From a caller's last word to Ori's.", "quantile", pauses)
    workers = slots.occupancy()
    capacities = [(worker, capacity) for worker, (_, capacity) in workers.items()]
    taken = [(worker, in_use) for worker, (in_use, _) in workers.items()]
    yield gauges("voice_slots", "Calls that a worker can hold.", "worker", capacities)
    yield gauges("voice_slots_taken", "Calls that a worker holds.", "worker", taken)
