"""Demo data for the charts of time and cost. It is never stored, so no total can take it in."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet
from django.utils import timezone

from calls.admin.timings import STAGES, Stage, Timings
from calls.costs.pricing import minutes_begun
from calls.models import Call
from tenants.models import PriceTable

# Made up: a median and a p95, in milliseconds.
STAGE_MS = {
    "waiting": (100, 500),
    "recognition": (200, 500),
    "dialogue": (50, 150),
    "speech": (50, 100),
}
TIMES = Timings(
    turns=0,
    median=sum(median for median, _ in STAGE_MS.values()),
    stages=[Stage(name, *STAGE_MS[key]) for key, name in STAGES.items()],
)


def demo_calls(calls: QuerySet[Call]) -> QuerySet[Call]:
    return calls.filter(channel=Call.Channel.SIMULATED, tenant__is_demo=True)


def line_costs(calls: QuerySet[Call]) -> Iterator[tuple[date, Decimal]]:
    """Each demo call's day, and what its minutes would have cost at the default prices."""
    prices = PriceTable()
    for began, ended, outbound in demo_calls(calls).values_list(
        "started_at", "ended_at", "outbound"
    ):
        minute = prices.outgoing_minute if outbound else prices.incoming_minute
        yield timezone.localdate(began), minute * minutes_begun((ended or began) - began)
