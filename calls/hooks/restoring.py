"""The calls that a restore must finish, and those that it must not place again."""

from calls.conversation.daily_summary import DAY, day_due
from calls.conversation.turns import honour_yes
from calls.models import Call, Emergency, Negotiation
from calls.voice.watchdog import end_call
from tenants.models import Summary
from tenants.restoring import registry
from tenants.restoring.registry import Restored

NOT_RUNG_AGAIN = "A backup was restored, and they may have been rung since. Start another round."


def _end_open_calls(it: Restored) -> None:
    for call in Call.objects.exclude(agreed_at=None):
        honour_yes(call, now=it.now)
    for call in Call.objects.filter(ended_at=None):
        end_call(call, now=max(it.made_at, call.started_at))


def _stop_ringing(it: Restored) -> None:
    """An emergency stays on the first page until someone acknowledges it."""
    Emergency.objects.exclude(next_ring_at=None).update(next_ring_at=None)
    due = Negotiation.objects.filter(in_round=True).exclude(next_call_at__gt=it.now)
    due.update(in_round=False, next_call_at=None, note=NOT_RUNG_AGAIN)


def _skip_the_summary(it: Restored) -> None:
    at, last = it.tenant.summary_at, it.tenant.summary_set.last()
    if at is not None and (day := day_due(at, it.tenant.zone, it.now)):
        until = last.until if last else it.now - DAY
        Summary.objects.get_or_create(tenant=it.tenant, day=day, defaults={"until": until})


registry.catching_up.append(_end_open_calls)
registry.settling += [_stop_ringing, _skip_the_summary]
