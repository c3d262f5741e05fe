"""Finding the danger in a turn that failed, with as little as possible that could fail again."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction

from ori.dialogue.meanings import Hazard
from ori.dialogue.readers.urgency import hear_concern, plain_hazard
from tenants.lessons import lessons_of
from tenants.models import Tenant


class Alarm(NamedTuple):
    hazard: Hazard
    said: str


def alarm_in(tenant: Tenant, text: str, state: Mapping[str, Any] | None) -> Alarm | None:
    """`state` is the dialogue's, as stored. Nothing can be asked now, so a doubt counts."""
    if state and state.get("suspected"):
        return Alarm(Hazard(state["suspected"]), f"{state['unplaced']} ... {text}")
    hazard = _hazard_in(tenant, text.replace("’", "'"))
    return Alarm(hazard, text) if hazard else None


def _hazard_in(tenant: Tenant, text: str) -> Hazard | None:
    with suppress(Exception), transaction.atomic():
        return hear_concern(text, lessons_of(tenant)).hazard
    with suppress(Exception):
        return hear_concern(text).hazard
    return plain_hazard(text)
