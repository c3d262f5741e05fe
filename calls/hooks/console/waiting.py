"""Calls that leave something for a person to do."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.text import format_lazy

from calls.admin.calls import KINDS
from calls.conversation.emergencies import acknowledge
from calls.hooks.console.entries import entry_for
from calls.models import Call, Emergency
from tenants.console import registry
from tenants.console.registry import Entry, Queue
from tenants.models import User

# Someone who hung up has found another firm by then. A message waits until it is dealt with.
LEADS_GO_COLD = timedelta(days=3)


def _emergency(emergency: Emergency) -> Entry:
    return replace(
        entry_for(emergency.call),
        detail=emergency.summary,
        at=emergency.raised_at,
        icon="emergency_home",
        tag="",
    )


def _open(kind: str) -> QuerySet[Call]:
    calls = Call.objects.filter(KINDS[kind][1], followed_up_at=None, ended_at__isnull=False)
    return calls.defer("state")


def _follow_up(call: Call, user: User) -> None:
    Call.objects.filter(pk=call.pk).update(followed_up_at=timezone.now())


registry.queue(
    Queue(
        name="emergencies",
        title="Emergencies",
        url=reverse_lazy("admin:calls_emergency_changelist"),
        rows=lambda: Emergency.objects.filter(acknowledged_at=None).select_related("call__tenant"),
        describe=_emergency,
        clear=lambda emergency, user: acknowledge(emergency, by=user.get_username()),
        button="Acknowledge",
        cleared="Acknowledged. Nobody else will be rung about it.",
        order=0,
        urgent=True,
    )
)
registry.queue(
    Queue(
        name="messages",
        title="Messages",
        url=format_lazy(
            "{}?show=messages&follow_up=due", reverse_lazy("admin:calls_call_changelist")
        ),
        rows=lambda: _open("messages"),
        describe=lambda call: replace(entry_for(call), icon="voicemail", tag=""),
        clear=_follow_up,
        button="Done",
        cleared="Marked as followed up.",
        order=20,
    )
)
registry.queue(
    Queue(
        name="leads",
        title="Leads who hung up",
        url=format_lazy("{}?show=leads&follow_up=due", reverse_lazy("admin:calls_call_changelist")),
        rows=lambda: _open("leads").filter(
            voicemail="", started_at__gt=timezone.now() - LEADS_GO_COLD
        ),
        describe=lambda call: replace(entry_for(call), icon="phone_missed", tag=""),
        clear=_follow_up,
        button="Done",
        cleared="Marked as followed up.",
        order=40,
    )
)
