"""Recurring work is declared in code, and copied into Django Q's table on each start.

An app declares its own in `schedules.py`: `SCHEDULES = {"dotted.function": every_n_minutes}`.
"""

from collections.abc import Mapping
from importlib import import_module

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils.module_loading import module_has_submodule
from django_q.models import Schedule

# Marks the rows that mirror code, so that those an operator adds are left alone.
PREFIX = "ori: "

SCHEDULES = {"ori.schedules.clear_expired_sessions": 24 * 60}


def declared() -> dict[str, int]:
    found: dict[str, int] = {}
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "schedules"):
            found |= getattr(import_module(f"{app.name}.schedules"), "SCHEDULES", {})
    return found


@transaction.atomic
def sync(schedules: Mapping[str, int]) -> None:
    mirrored = Schedule.objects.filter(name__startswith=PREFIX)
    mirrored.exclude(func__in=list(schedules)).delete()
    for function, minutes in schedules.items():
        mirrored.update_or_create(
            name=f"{PREFIX}{function}"[:100],
            defaults={"func": function, "schedule_type": Schedule.MINUTES, "minutes": minutes},
        )


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
