"""The time to find open slots, for a crew with a year of made-up bookings."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from statistics import median

from django.db import connection, transaction
from django.utils import timezone

from ori.booking.business import Work
from tenants.business.setup import apply_trade
from tenants.business.trades import TRADES
from tenants.models import Appointment, Technician, Tenant
from tenants.scheduling.booking import open_slots
from tenants.scope import across_tenants

NEEDS_DATABASE = True
TRIES = 40
SHARE_BOOKED = 0.8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--technicians", type=int, default=20)


def run(options: Namespace) -> Iterator[dict[str, object]]:
    with across_tenants(), transaction.atomic():
        tenant = Tenant.objects.create(slug="benchmark-slots", is_demo=True, travel_minutes=15)
        apply_trade(tenant, TRADES["plumbing"])
        now = timezone.now().astimezone(tenant.zone)
        for days in (0, 365):
            visits = _fill(tenant, options.technicians, now, days_past=days)
            spent = [_timed(tenant, now) for _ in range(TRIES)]
            yield {
                "days_of_history": days,
                "appointments": visits,
                "p50_ms": round(median(spent), 1),
                "most_ms": round(max(spent), 1),
            }
        transaction.set_rollback(True)


def _fill(tenant: Tenant, technicians: int, now: datetime, *, days_past: int) -> int:
    tenant.appointment_set.all().delete()
    tenant.technician_set.all().delete()
    random = Random(0)
    crew = Technician.objects.bulk_create(
        Technician(tenant=tenant, skills=["gas"] * (n % 2), hours="Tue-Fri 8-16" * (n % 3 == 0))
        for n in range(technicians)
    )
    days = (now + timedelta(days=ahead) for ahead in range(-days_past, tenant.horizon_days + 1))
    starts = [
        x.replace(hour=hour, minute=0) for x in days if x.weekday() < 5 for hour in (8, 10, 12, 14)
    ]
    visits = Appointment.objects.bulk_create(
        Appointment(
            tenant=tenant,
            key=f"{who.pk} {start}",
            technician=who,
            starts_at=start,
            ends_at=start + timedelta(minutes=random.choice([45, 60, 90])),
        )
        for who in crew
        for start in starts
        if random.random() < SHARE_BOOKED
    )
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {Appointment._meta.db_table}")
    return len(visits)


def _timed(tenant: Tenant, now: datetime) -> float:
    began = time.perf_counter()
    open_slots(tenant, now, work=Work(90, ("gas",)))
    return 1000 * (time.perf_counter() - began)
