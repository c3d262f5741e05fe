"""A Monday morning at the plumber's, and short ways to book in it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import connection

from tenants.scheduling import booking
from tenants.scope import tenant_scope

TORONTO = ZoneInfo("America/Toronto")
CALLER = "+14165550142"


def at(day, hour, minute=0):
    """A time in March 2027, whose first day is a Monday."""
    return datetime(2027, 3, day, hour, minute, tzinfo=TORONTO)


NOW = at(1, 9, 30)
DETAILS = {
    "name": "Priya Raman",
    "phone": "+16475550177",
    "address": "9 Alder Lane, Toronto",
    "job": "Dripping tap",
}


def book(tenant, starts_at, **changes):
    usual = {"key": f"call:{starts_at}", "now": NOW, "caller_number": CALLER, **DETAILS}
    return booking.book(tenant, starts_at=starts_at, **usual | changes)


def hours_open(tenant, day, **options):
    slots = booking.open_slots(tenant, NOW, **options)
    return [slot.hour for slot in slots if slot.day == day]


def race(tenant, count, attempt):
    """Each racer's result or exception. They start together, on connections of their own."""
    gate = threading.Barrier(count)

    def run(number):
        try:
            with tenant_scope(tenant):
                connection.ensure_connection()
                gate.wait(60)
                return attempt(number)
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
