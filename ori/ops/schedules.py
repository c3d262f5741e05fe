"""Recurring work is declared in code, and copied into Django Q's table on each start.

An app declares its own in `hooks/schedules.py`: `SCHEDULES = {"dotted.function": every_n_minutes}`.
Any other task is queued as `APP.tasks.NAME`, so that its code can move while it waits.
"""

from collections.abc import Mapping

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django_q.models import OrmQ, Schedule

from ori.config.hooks import hook_modules

# Marks the rows that mirror code, so that those an operator adds are left alone.
PREFIX = "ori: "
# A queue with workers of its own, or two long crawls would keep the on-call list from being rung.
QUEUE = "sweeps"
# A run that fails is not delivered again, since the next is already due.
OPTIONS = {"cluster": QUEUE, "ack_failure": True}


def declared() -> dict[str, int]:
    return {
        function: minutes
        for module in hook_modules("schedules")
        for function, minutes in module.SCHEDULES.items()
    }


@transaction.atomic
def sync(schedules: Mapping[str, int]) -> None:
    mirrored = Schedule.objects.filter(name__startswith=PREFIX)
    mirrored.exclude(func__in=list(schedules)).delete()
    waiting = OrmQ.objects.filter(key=QUEUE)
    waiting.filter(pk__in=[run.pk for run in waiting if run.func() not in schedules]).delete()
    for function, minutes in schedules.items():
        mirrored.update_or_create(
            name=f"{PREFIX}{function}"[:100],
            defaults={
                "func": function,
                "kwargs": repr({"q_options": OPTIONS}),
                "schedule_type": Schedule.MINUTES,
                "minutes": minutes,
            },
        )


def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
