"""Which texts a call set off, for its page and for its bill."""

from django.db.models import Q, QuerySet

from calls.host import records
from calls.models import Call
from outreach.models import Message


def texts_caused_by(call: Call) -> QuerySet[Message]:
    """A visit's texts carry the key of the call that booked it, whichever call changes it."""
    caused = Q(key__startswith=f"call:{call.pk}:") | Q(appointment__in=_visits_changed(call))
    texts = Message.objects.filter(caused, tenant=call.tenant_id, created_at__gte=call.started_at)
    return texts.exclude(kind=Message.Kind.REMINDER)


def _visits_changed(call: Call) -> list[int]:
    if call.is_freight or not call.state:
        return []
    state = records.load_state(call.state)
    return [visit.id for visit in state.caller.visits if visit not in state.visits]
