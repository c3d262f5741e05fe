"""Marks on the details of a booking that Ori heard, and that nothing has borne out."""

from collections.abc import Collection

from tenants.models import Appointment

# Each mark, in the order shown, and the field that it is about.
FIELDS = {"name": "name", "phone": "phone", "address": "address", "time": "starts_at"}


def in_order(marks: Collection[str]) -> list[str]:
    if unknown := set(marks) - set(FIELDS):
        raise ValueError(f"Not a detail that can be unverified: {', '.join(sorted(unknown))}")
    return [mark for mark in FIELDS if mark in marks]


def left_after(
    appointment: Appointment, changes: dict[str, object], doubted: Collection[str] = ()
) -> list[str]:
    """Whoever changes a detail vouches for it, unless it is `doubted`, and for no other."""
    changed = {x for x, field in FIELDS.items() if changes[field] != getattr(appointment, field)}
    return in_order({*appointment.unverified} - changed | changed.intersection(doubted))
