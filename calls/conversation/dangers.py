"""A turn has raised. If it held a danger, that is acted on without the dialogue."""

import logging
from datetime import datetime

from django.db import transaction

from calls.conversation import records
from calls.conversation.emergencies import raise_emergency
from calls.models import Call, Turn
from ori.dialogue import lines
from ori.dialogue.commands import Danger, Reader
from ori.dialogue.events import Said
from ori.dialogue.meanings import Urgency
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import Phase
from tenants.business.lessons import Alarm, alarm_in

log = logging.getLogger(__name__)


def alarm_on(call: Call, text: str) -> Alarm | None:
    call.refresh_from_db(fields=["state"])
    return None if call.is_freight else alarm_in(call.tenant, text, call.state)


def sound(call: Call, text: str, alarm: Alarm, now: datetime, *, aloud: bool = True) -> Turn:
    log.exception("A turn of call %s failed, and only its danger was acted on", call.pk)
    return alert(call, text, alarm, now, aloud=aloud)


@transaction.atomic
def alert(call: Call, text: str, alarm: Alarm, now: datetime, *, aloud: bool = True) -> Turn:
    """Alert dispatch and end the dialogue. Returns the turn that gives the advice."""
    call.refresh_from_db(from_queryset=Call.objects.select_for_update(no_key=True))
    danger = Danger(alarm.hazard, reader=Reader.PARSER, words=text)
    advice = f"{lines.advice(alarm.hazard)} {lines.ALERTED}" if aloud else ""
    is_spoken = call.channel in (Call.Channel.PHONE, Call.Channel.BROWSER)
    turn = Turn(
        tenant=call.tenant,
        call=call,
        at=now,
        event=records.dump(Said(text, commands=(danger,))),
        rule="danger",
        asking="other",
        heard=text,
        said=advice.replace("911", lines.NINE_ONE_ONE["emergency"]) if is_spoken else advice,
    )
    if call.state and call.state["urgency"] == Urgency.DANGER:  # The fault came after the alert.
        return call.turns.filter(heard=text).exclude(said="").last() or turn
    summary = f'DANGER, {"told" if aloud else "not yet told"} to call 911: "{alarm.said}"'
    raise_emergency(call, summary=f"{summary} {call.caller_number or 'Number withheld'}.", now=now)
    if call.state:
        ended = {"phase": Phase.ENDED, "put_to_caller": "", "suspected": None}
        call.state |= ended | {"urgency": Urgency.DANGER, "alarm": summary}
        turn.save()
    call.disposition = Disposition.EMERGENCY
    call.save(update_fields=["state", "disposition"])
    return turn
