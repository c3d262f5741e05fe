"""Calls and their transcripts."""

from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from calls.api.schemas import CallOut, CallWithTranscript, calls
from calls.models import Call
from tenants.api.inputs import Moment, Phone, Search
from tenants.api.routes import Area, KeyedRequest, Routes

router = Routes(Area.CALLS)


@router.get("/calls", response=list[CallOut])
def list_calls(
    request: KeyedRequest,
    since: Moment | None = None,
    until: Moment | None = None,
    number: Phone | None = None,
    disposition: Search | None = None,
) -> QuerySet[Call]:
    """Newest first. To page through them while more arrive, give `until`."""
    return calls(since=since, until=until, number=number, disposition=disposition)


@router.get("/calls/{call_id}", response=CallWithTranscript)
def get_call(request: KeyedRequest, call_id: UUID) -> CallWithTranscript:
    return CallWithTranscript.of(get_object_or_404(calls(), pk=call_id))
