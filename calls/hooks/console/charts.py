"""The last seven days of calls. A demo's times and costs stand in only until a call records any."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import TruncDate
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone

from calls.admin.calls import STAGES, Stage, Timings, stage_times
from calls.conversation.costs import minutes_begun
from calls.models import Call, Turn
from tenants.console import registry
from tenants.console.charts import Bar, chart
from tenants.console.registry import Panel
from tenants.console.week import midnight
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


DAYS = 7
TIMED_CALLS = 200
MOST_REFUSALS = 2000
OTHER = "Other"
OUTCOMES = {
    "Booked or agreed": ("booked", "moved", "agreed"),
    "To a person": ("transferred", "escalated", "wants_person"),
    "Message": ("message",),
    "Emergency": ("emergency",),
    OTHER: (),
}
SIMULATED = Q(channel=Call.Channel.SIMULATED)


def _days() -> list[date]:
    return [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]


def _this_week() -> QuerySet[Call]:
    since = midnight(_days()[0], timezone.get_current_timezone())
    return Call.objects.filter(started_at__gte=since, ended_at__isnull=False, is_test=False)


def _by_day() -> QuerySet[Any]:
    return _this_week().order_by().annotate(day=TruncDate("started_at"))


@registry.panel
def outcomes(request: HttpRequest) -> Panel:
    group_of = {each: group for group, members in OUTCOMES.items() for each in members}
    counts: defaultdict[date, Counter[str]] = defaultdict(Counter)
    simulated = 0
    rows = _by_day().values_list("day", "disposition")
    for day, disposition, calls, made_up in rows.annotate(
        Count("pk"), n=Count("pk", filter=SIMULATED)
    ):
        counts[day][group_of.get(disposition, OTHER)] += calls
        simulated += made_up
    total = sum(each.total() for each in counts.values())
    return chart(
        "Outcomes",
        [Bar(f"{day:%a}", f"{counts[day].total():,}", counts[day]) for day in _days()],
        order=60,
        headline=f"{total:,} call{pluralize(total)}",
        note="The last seven days." + (f" {simulated:,} of them simulated." if simulated else ""),
        if_empty="No calls in the last seven days.",
        series=list(OUTCOMES),
        upright=True,
    )


@registry.panel
def latency(request: HttpRequest) -> Panel:
    spoken = _this_week().filter(channel__in=[Call.Channel.PHONE, Call.Channel.BROWSER])
    timed = Turn.objects.filter(call__in=list(spoken.values_list("pk", flat=True)[:TIMED_CALLS]))
    times = stage_times(timed)
    note = f"Medians of {times.turns:,} turn{pluralize(times.turns)} on the latest spoken calls."
    is_demo = not times.turns and demo_calls(_this_week()).exists()
    if is_demo:
        times, note = TIMES, "Demo data: made-up times, until a spoken call is timed."
    return chart(
        "Time to reply, by stage",
        [
            Bar(stage.name, f"{stage.median:,} ms (p95 {stage.p95:,})", {"": stage.median})
            for stage in times.stages
        ],
        order=61,
        headline=f"{times.median:,} ms",
        note=note,
        simulated=is_demo,
        if_empty="Only spoken calls are timed, and there have been none in the last seven days.",
    )


@registry.panel
def cost(request: HttpRequest) -> Panel:
    priced = _by_day().filter(cost__isnull=False)
    rows = list(priced.values_list("day").annotate(Sum("cost"), Count("pk")))
    is_demo = not any(dollars for _, dollars, _ in rows)
    if is_demo:
        rows = [(day, dollars, 1) for day, dollars in line_costs(_this_week())]
    spent: defaultdict[date, float] = defaultdict(float)
    for day, dollars, _ in rows:
        spent[day] += float(dollars)
    calls, total = sum(count for *_, count in rows), sum(spent.values())
    average = f"US${total / max(calls, 1):.3f} a call over {calls:,}"
    return chart(
        "Cost of calls",
        [Bar(f"{day:%a}", f"${spent[day]:,.2f}", {"": spent[day]}) for day in _days()],
        order=62,
        headline=f"US${total:,.2f}",
        note=f"Demo data: {average}, had they been phone calls. Nothing was spent."
        if is_demo
        else f"{average}, estimated from your prices.",
        simulated=is_demo,
        if_empty="No call has cost anything in the last seven days. Simulated ones never do.",
        upright=True,
    )


@registry.panel
def refusals(request: HttpRequest) -> Panel:
    since = midnight(_days()[0], timezone.get_current_timezone())
    refused = Turn.objects.filter(~Q(refusals=[]), at__gte=since, call__is_test=False)
    turns = list(
        refused.order_by("-at").values_list("refusals", "call__lying_model")[:MOST_REFUSALS]
    )
    rules = Counter(each["rule"] for lines, _ in turns for each in lines)
    staged = sum(len(lines) for lines, lying in turns if lying)
    span = (
        f"The latest {MOST_REFUSALS:,} turns"
        if len(turns) == MOST_REFUSALS
        else "The last seven days"
    )
    return chart(
        "Gate refusals",
        [
            Bar(rule.replace("_", " ").capitalize(), f"{count:,}", {"": count})
            for rule, count in rules.most_common(6)
        ],
        order=63,
        headline=f"{rules.total():,} line{pluralize(rules.total())} stopped",
        note=f"{span}, by rule."
        + (f" {staged:,} came from the demo's lying model." if staged else ""),
        if_empty="The gate has had no model's line to stop in the last seven days.",
    )
