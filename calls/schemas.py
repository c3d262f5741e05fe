"""Calls as others see them."""

from datetime import datetime
from typing import Any, Literal, Self
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from calls.models import Call
from tenants.api.inputs import narrowed
from tenants.api.outputs import Choice, LocalTime, Record


class CallOut(Record):
    id: UUID
    channel: Choice[Call.Channel] = Field(
        description="A `simulated` call is a scenario or demo history."
    )
    outbound: bool
    caller_number: str = Field(description="The other party. Empty when withheld.")
    dialled_number: str
    started_at: LocalTime
    ended_at: LocalTime | None
    disposition: str = Field(description="How it ended, such as `booked` or `message`.")
    trouble: str = Field(description="Why Ori could not take or finish it. Empty if it could.")
    result: dict[str, Any] = Field(description="What the call collected.")
    load_id: int | None
    cost: float | None = Field(description="US dollars.")


class Utterance(Record):
    at: LocalTime
    speaker: Literal["caller", "agent"]
    text: str


class CallWithTranscript(CallOut):
    transcript: list[Utterance]

    @classmethod
    def of(cls, call: Call) -> Self:
        transcript = [
            {"at": at, "speaker": speaker, "text": text}
            for at, heard, said in call.turns.values_list("at", "heard", "said")
            for speaker, text in (("caller", heard), ("agent", said))
            if text
        ]
        return cls.model_validate({**dict(CallOut.model_validate(call)), "transcript": transcript})


def calls(
    *,
    since: datetime | None = None,
    until: datetime | None = None,
    number: str | None = None,
    disposition: str | None = None,
) -> QuerySet[Call]:
    return narrowed(
        Call.objects.filter(is_test=False).defer("state", "instructions"),
        started_at__gte=since,
        started_at__lt=until,
        caller_number=number,
        disposition=disposition,
    )
