"""A call as people see it: the same three panels in the studio and in the console."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import dateformat, timezone

from calls.conversation.costs import texts_caused_by
from calls.models import Call, Turn
from outreach.models import Message

PANELS = ["transcript", "fields", "texts"]
# Always shown, so that it is plain what Ori still needs.
EXPECTED = ["job", "name", "phone", "address", "starts_at", "urgency"]
EXPECTED_OF_FREIGHT = ["rate", "saving", "advance", "tolls", "gst", "truck"]
TEXTS_FOLLOW_WITHIN = timedelta(minutes=5)
LABELS = {
    "starts_at": "Time",
    "gst": "GST",
    "callback_at": "Callback",
    # Nothing is saved until the load is awarded, which may be at another price.
    "saving": "Below the ceiling by",
}
GATE_VERDICTS = {"model_wording": "gate passed", "gate_refused": "gate refused"}


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    value: str


@dataclass(frozen=True)
class Exchange:
    """What the caller said and Ori's reply, with any silent turns between them."""

    turns: list[Turn]

    @property
    def reply(self) -> Turn:
        return self.turns[-1]

    @property
    def verdict(self) -> str:
        """On a freight call: whose words these are."""
        return GATE_VERDICTS.get(self.reply.rule, "written line")


def exchanges(turns: Iterable[Turn]) -> Iterator[Exchange]:
    run: list[Turn] = []
    for turn in turns:
        if run and (run[-1].said or turn.heard):
            yield Exchange(run)
            run = []
        run.append(turn)
    if run:
        yield Exchange(run)


def panel_context(call: Call) -> dict[str, Any]:
    return {
        "call": call,
        "exchanges": list(exchanges(call.turns.defer("event"))),
        "collected": collected(call),
        "texts": texts_of(call),
    }


def live_update(call: Call, *, may_teach: bool = False) -> dict[str, Any]:
    context = panel_context(call)
    context["may_teach"] = may_teach
    questions = [each.reply.asking for each in context["exchanges"] if each.reply.said]
    with timezone.override(call.tenant.zone):
        panels = {name: render_to_string(f"studio/{name}.html", context) for name in PANELS}
    return {
        "type": "update",
        "panels": panels,
        "asking": questions[-1] if questions else "",
        "ended": call.ended_at is not None,
        "disposition": call.get_disposition_display(),
        "url": reverse("admin:calls_call_change", args=[call.pk]),
    }


def collected(call: Call) -> list[Field]:
    expected = EXPECTED_OF_FREIGHT if call.is_freight else EXPECTED
    extras = [
        key
        for key, value in call.result.items()
        if value and key not in expected and not key.endswith("_id")
    ]
    return [
        Field(key, LABELS.get(key, key.replace("_", " ").capitalize()), shown(call, key))
        for key in expected + extras
    ]


def shown(call: Call, key: str) -> str:
    value = call.result.get(key)
    if not value:
        return ""
    if key.endswith("_at"):
        moment = datetime.fromisoformat(value).astimezone(call.tenant.zone)
        return dateformat.format(moment, "D j M, g:i A")
    return "Yes" if value is True else str(value)


def texts_of(call: Call) -> list[Message]:
    """An appointment goes on to have texts of its own, which are not this call's."""
    until = (call.ended_at or timezone.now()) + TEXTS_FOLLOW_WITHIN
    return list(texts_caused_by(call).filter(created_at__lte=until))
